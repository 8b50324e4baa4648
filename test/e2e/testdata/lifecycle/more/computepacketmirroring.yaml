needs:
  - apiVersion: compute.cnrm.cloud.google.com/v1beta1
    kind: ComputeNetwork
    metadata: {name: shop}
    spec:
      autoCreateSubnetworks: false
object:
  apiVersion: compute.cnrm.cloud.google.com/v1beta1
  kind: ComputePacketMirroring
  metadata: {name: tap}
  spec:
    location: us-central1
    description: First
    network: {urlRef: {name: shop}}
    collectorIlb: {urlRef: {external: "projects/${PROJECT}/regions/us-central1/forwardingRules/ilb"}}
    mirroredResources: {tags: [web]}
cloud: compute.googleapis.com/compute/beta/projects/${PROJECT}/regions/us-central1/packetMirrorings/tap
created: {mirroredResources: {tags: [web]}}
edit:
  patch: {spec: {priority: 500}}
  want: {priority: 500}
drift:
  method: PATCH
  body: {priority: 1}
