object:
  apiVersion: networksecurity.cnrm.cloud.google.com/v1beta1
  kind: NetworkSecurityClientTLSPolicy
  metadata: {name: outbound}
  spec:
    location: global
    description: First
    sni: shop.example.com
cloud: networksecurity.googleapis.com/v1beta1/projects/${PROJECT}/locations/global/clientTlsPolicies/outbound
created: {sni: shop.example.com}
edit:
  patch: {spec: {description: Second}}
  want: {description: Second}
drift:
  method: PATCH
  body: {description: Tampered}
