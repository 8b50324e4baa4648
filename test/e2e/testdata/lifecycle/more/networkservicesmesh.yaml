object:
  apiVersion: networkservices.cnrm.cloud.google.com/v1beta1
  kind: NetworkServicesMesh
  metadata: {name: shop, labels: {team: shop}}
  spec:
    location: global
    description: First
    interceptionPort: 15001
cloud: networkservices.googleapis.com/v1beta1/projects/${PROJECT}/locations/global/meshes/shop
created: {interceptionPort: 15001, labels: {team: shop, managed-by-cnrm: "true"}}
edit:
  patch: {spec: {description: Second}}
  want: {description: Second}
drift:
  method: PATCH
  body: {description: Tampered}
