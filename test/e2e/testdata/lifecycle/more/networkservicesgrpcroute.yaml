needs:
  - apiVersion: networkservices.cnrm.cloud.google.com/v1beta1
    kind: NetworkServicesMesh
    metadata: {name: shop}
    spec:
      location: global
object:
  apiVersion: networkservices.cnrm.cloud.google.com/v1beta1
  kind: NetworkServicesGRPCRoute
  metadata: {name: checkout}
  spec:
    location: global
    description: First
    meshes: [{name: shop}]
    hostnames: [checkout]
    rules:
      - action: {destinations: [{serviceRef: {external: "projects/${PROJECT}/locations/global/backendServices/checkout"}}]}
cloud: networkservices.googleapis.com/v1beta1/projects/${PROJECT}/locations/global/grpcRoutes/checkout
created: {meshes: ["projects/${PROJECT}/locations/global/meshes/shop"]}
edit:
  patch: {spec: {description: Second}}
  want: {description: Second}
drift:
  method: PATCH
  body: {description: Tampered}
