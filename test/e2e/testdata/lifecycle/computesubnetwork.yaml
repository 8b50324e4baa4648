needs:
  - apiVersion: compute.cnrm.cloud.google.com/v1beta1
    kind: ComputeNetwork
    metadata: {name: office}
    spec:
      autoCreateSubnetworks: false
object:
  apiVersion: compute.cnrm.cloud.google.com/v1beta1
  kind: ComputeSubnetwork
  metadata: {name: desks}
  spec:
    networkRef: {name: office}
    region: europe-west1
    ipCidrRange: 10.1.0.0/24
cloud: compute.googleapis.com/compute/v1/projects/${PROJECT}/regions/europe-west1/subnetworks/desks
created: {ipCidrRange: 10.1.0.0/24, network: "https://www.googleapis.com/compute/v1/projects/${PROJECT}/global/networks/office"}
edit:
  patch: {spec: {privateIpGoogleAccess: true}}
  want: {privateIpGoogleAccess: true}
drift:
  method: POST
  suffix: /setPrivateIpGoogleAccess
  body: {privateIpGoogleAccess: false}
