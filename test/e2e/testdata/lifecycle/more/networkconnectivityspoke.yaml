needs:
  - apiVersion: networkconnectivity.cnrm.cloud.google.com/v1beta1
    kind: NetworkConnectivityHub
    metadata: {name: backbone}
    spec:
      description: Backbone
  - apiVersion: compute.cnrm.cloud.google.com/v1beta1
    kind: ComputeNetwork
    metadata: {name: shop}
    spec:
      autoCreateSubnetworks: false
object:
  apiVersion: networkconnectivity.cnrm.cloud.google.com/v1beta1
  kind: NetworkConnectivitySpoke
  metadata: {name: shop}
  spec:
    location: global
    description: First
    hubRef: {name: backbone}
    linkedVPCNetwork: {uriRef: {name: shop}}
cloud: networkconnectivity.googleapis.com/v1/projects/${PROJECT}/locations/global/spokes/shop
created: {hub: "projects/${PROJECT}/locations/global/hubs/backbone"}
edit:
  patch: {spec: {description: Second}}
  want: {description: Second}
drift:
  method: PATCH
  body: {description: Tampered}
