object:
  apiVersion: networkservices.cnrm.cloud.google.com/v1beta1
  kind: NetworkServicesGateway
  metadata: {name: front}
  spec:
    location: global
    description: First
    type: OPEN_MESH
    scope: shop
    ports: [443]
cloud: networkservices.googleapis.com/v1beta1/projects/${PROJECT}/locations/global/gateways/front
created: {ports: [443]}
edit:
  patch: {spec: {ports: [443, 8443]}}
  want: {ports: [443, 8443]}
drift:
  method: PATCH
  body: {ports: [80]}
