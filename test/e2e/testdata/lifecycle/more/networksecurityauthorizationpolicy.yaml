object:
  apiVersion: networksecurity.cnrm.cloud.google.com/v1beta1
  kind: NetworkSecurityAuthorizationPolicy
  metadata: {name: internal, labels: {team: shop}}
  spec:
    location: global
    description: First
    action: ALLOW
    rules: [{sources: [{ipBlocks: [10.0.0.0/8]}]}]
cloud: networksecurity.googleapis.com/v1beta1/projects/${PROJECT}/locations/global/authorizationPolicies/internal
created: {action: ALLOW, labels: {team: shop, managed-by-cnrm: "true"}}
edit:
  patch: {spec: {description: Second}}
  want: {description: Second}
drift:
  method: PATCH
  body: {description: Tampered}
