needs:
  - apiVersion: monitoring.cnrm.cloud.google.com/v1beta1
    kind: MonitoringService
    metadata: {name: checkout}
    spec:
      displayName: Checkout
object:
  apiVersion: monitoring.cnrm.cloud.google.com/v1beta1
  kind: MonitoringServiceLevelObjective
  metadata: {name: availability}
  spec:
    serviceRef: {name: checkout}
    goal: 0.99
    rollingPeriod: 86400s
    serviceLevelIndicator:
      requestBased:
        goodTotalRatio:
          goodServiceFilter: metric.type="custom.googleapis.com/good"
          totalServiceFilter: metric.type="custom.googleapis.com/all"
cloud: monitoring.googleapis.com/v3/projects/${PROJECT}/services/checkout/serviceLevelObjectives/availability
created: {goal: 0.99}
edit:
  patch: {spec: {goal: 0.995}}
  want: {goal: 0.995}
drift:
  method: PATCH
  body: {goal: 0.5}
