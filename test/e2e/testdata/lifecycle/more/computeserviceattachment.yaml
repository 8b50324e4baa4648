needs:
  - apiVersion: compute.cnrm.cloud.google.com/v1beta1
    kind: ComputeNetwork
    metadata: {name: shop}
    spec:
      autoCreateSubnetworks: false
  - apiVersion: compute.cnrm.cloud.google.com/v1beta1
    kind: ComputeSubnetwork
    metadata: {name: nat}
    spec:
      region: us-central1
      networkRef: {name: shop}
      ipCidrRange: 10.9.0.0/24
      purpose: PRIVATE_SERVICE_CONNECT
object:
  apiVersion: compute.cnrm.cloud.google.com/v1beta1
  kind: ComputeServiceAttachment
  metadata: {name: checkout}
  spec:
    location: us-central1
    description: First
    connectionPreference: ACCEPT_AUTOMATIC
    natSubnets: [{name: nat}]
    targetServiceRef: {external: "projects/${PROJECT}/regions/us-central1/forwardingRules/ilb"}
cloud: compute.googleapis.com/compute/beta/projects/${PROJECT}/regions/us-central1/serviceAttachments/checkout
created: {connectionPreference: ACCEPT_AUTOMATIC}
edit:
  patch: {spec: {description: Second}}
  want: {description: Second}
drift:
  method: PATCH
  body: {description: Tampered}
