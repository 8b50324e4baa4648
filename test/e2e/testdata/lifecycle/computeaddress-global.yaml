object:
  apiVersion: compute.cnrm.cloud.google.com/v1beta1
  kind: ComputeAddress
  metadata: {name: front, labels: {team: billing}}
  spec:
    location: global
    description: The front door
cloud: compute.googleapis.com/compute/v1/projects/${PROJECT}/global/addresses/front
created: {description: The front door, address: "${status.observedState.address}", labels: {team: billing}}
edit:
  patch: {metadata: {labels: {team: sales}}}
  want: {labels: {team: sales}}
drift:
  method: POST
  suffix: /setLabels
  body: {labels: {team: intruder}, labelFingerprint: "${live.labelFingerprint}"}
