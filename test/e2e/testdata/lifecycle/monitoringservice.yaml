object:
  apiVersion: monitoring.cnrm.cloud.google.com/v1beta1
  kind: MonitoringService
  metadata: {name: checkout, labels: {team: shop}}
  spec:
    displayName: First
cloud: monitoring.googleapis.com/v3/projects/${PROJECT}/services/checkout
created: {displayName: First, userLabels: {team: shop}}
edit:
  patch: {spec: {displayName: Second}}
  want: {displayName: Second}
drift:
  method: PATCH
  body: {displayName: Tampered}
