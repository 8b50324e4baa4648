object:
  apiVersion: compute.cnrm.cloud.google.com/v1beta1
  kind: ComputeNetwork
  metadata: {name: office}
  spec:
    autoCreateSubnetworks: false
    routingMode: REGIONAL
cloud: compute.googleapis.com/compute/v1/projects/${PROJECT}/global/networks/office
created: {autoCreateSubnetworks: false, routingConfig: {routingMode: REGIONAL}}
status: {selfLink: "https://www.googleapis.com/compute/v1/projects/${PROJECT}/global/networks/office"}
edit:
  patch: {spec: {routingMode: GLOBAL}}
  want: {routingConfig: {routingMode: GLOBAL}}
drift:
  method: PATCH
  body: {routingConfig: {routingMode: REGIONAL}}
