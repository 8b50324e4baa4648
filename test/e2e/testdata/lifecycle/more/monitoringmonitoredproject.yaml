object:
  apiVersion: monitoring.cnrm.cloud.google.com/v1beta1
  kind: MonitoringMonitoredProject
  metadata: {name: watched}
  spec:
    resourceID: ${PROJECT}
    metricsScope: locations/global/metricsScopes/${PROJECT}
cloud: monitoring.googleapis.com/v1/locations/global/metricsScopes/${PROJECT}
created: {monitoredProjects: [{}]}
remains: {monitoredProjects: []}
