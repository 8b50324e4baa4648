object:
  apiVersion: networksecurity.cnrm.cloud.google.com/v1beta1
  kind: NetworkSecurityServerTLSPolicy
  metadata: {name: inbound}
  spec:
    location: global
    description: First
    allowOpen: true
cloud: networksecurity.googleapis.com/v1beta1/projects/${PROJECT}/locations/global/serverTlsPolicies/inbound
created: {allowOpen: true}
edit:
  patch: {spec: {description: Second}}
  want: {description: Second}
drift:
  method: PATCH
  body: {description: Tampered}
