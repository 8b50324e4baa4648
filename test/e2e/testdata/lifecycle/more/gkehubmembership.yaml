object:
  apiVersion: gkehub.cnrm.cloud.google.com/v1beta1
  kind: GKEHubMembership
  metadata: {name: edge, labels: {team: shop}}
  spec:
    location: global
    description: First
    externalId: edge-1
cloud: gkehub.googleapis.com/v1beta1/projects/${PROJECT}/locations/global/memberships/edge
created: {description: First, labels: {team: shop, managed-by-cnrm: "true"}}
edit:
  patch: {spec: {description: Second}}
  want: {description: Second}
drift:
  method: PATCH
  body: {description: Tampered}
