needs:
  - apiVersion: compute.cnrm.cloud.google.com/v1beta1
    kind: ComputeNetwork
    metadata: {name: shop}
    spec:
      autoCreateSubnetworks: false
object:
  apiVersion: filestore.cnrm.cloud.google.com/v1beta1
  kind: FilestoreInstance
  metadata: {name: files}
  spec:
    description: First
    location: us-central1-a
    tier: BASIC_HDD
    fileShares: [{name: home, capacityGb: 1024}]
    networks: [{networkRef: {name: shop}, modes: [MODE_IPV4]}]
cloud: file.googleapis.com/v1beta1/projects/${PROJECT}/locations/us-central1-a/instances/files
created: {description: First, state: READY}
edit:
  patch: {spec: {description: Second}}
  want: {description: Second}
drift:
  method: PATCH
  body: {description: Tampered}
