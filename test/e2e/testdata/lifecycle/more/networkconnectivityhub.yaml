object:
  apiVersion: networkconnectivity.cnrm.cloud.google.com/v1beta1
  kind: NetworkConnectivityHub
  metadata: {name: backbone, labels: {team: shop}}
  spec:
    description: First
cloud: networkconnectivity.googleapis.com/v1/projects/${PROJECT}/locations/global/hubs/backbone
created: {description: First, labels: {team: shop, managed-by-cnrm: "true"}}
status: {state: ACTIVE}
edit:
  patch: {spec: {description: Second}}
  want: {description: Second}
drift:
  method: PATCH
  body: {description: Tampered}
