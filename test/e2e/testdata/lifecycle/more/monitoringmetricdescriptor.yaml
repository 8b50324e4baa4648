object:
  apiVersion: monitoring.cnrm.cloud.google.com/v1beta1
  kind: MonitoringMetricDescriptor
  metadata: {name: orders}
  spec:
    type: custom.googleapis.com/shop/orders
    metricKind: GAUGE
    valueType: INT64
    launchStage: BETA
    labels: [{key: store, valueType: STRING}]
cloud: monitoring.googleapis.com/v3/projects/${PROJECT}/metricDescriptors/custom.googleapis.com/shop/orders
created: {metricKind: GAUGE, valueType: INT64}
