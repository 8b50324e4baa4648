object:
  apiVersion: gkehub.cnrm.cloud.google.com/v1beta1
  kind: GKEHubFeature
  metadata: {name: servicemesh, labels: {team: shop}}
  spec:
    location: global
cloud: gkehub.googleapis.com/v1beta/projects/${PROJECT}/locations/global/features/servicemesh
created: {labels: {team: shop, managed-by-cnrm: "true"}}
edit:
  patch: {metadata: {labels: {team: platform}}}
  want: {labels: {team: platform}}
drift:
  method: PATCH
  body: {labels: {team: intruder}}
