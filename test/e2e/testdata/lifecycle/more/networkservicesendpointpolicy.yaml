needs:
  - apiVersion: networksecurity.cnrm.cloud.google.com/v1beta1
    kind: NetworkSecurityServerTLSPolicy
    metadata: {name: inbound}
    spec:
      location: global
      allowOpen: true
object:
  apiVersion: networkservices.cnrm.cloud.google.com/v1beta1
  kind: NetworkServicesEndpointPolicy
  metadata: {name: sidecars}
  spec:
    location: global
    description: First
    type: SIDECAR_PROXY
    serverTlsPolicyRef: {name: inbound}
    endpointMatcher: {metadataLabelMatcher: {metadataLabelMatchCriteria: MATCH_ANY}}
cloud: networkservices.googleapis.com/v1beta1/projects/${PROJECT}/locations/global/endpointPolicies/sidecars
created: {serverTlsPolicy: "projects/${PROJECT}/locations/global/serverTlsPolicies/inbound"}
edit:
  patch: {spec: {description: Second}}
  want: {description: Second}
drift:
  method: PATCH
  body: {description: Tampered}
