apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: monitoring
spec:
  dclVersion: ga
  resources:
    - kind: MonitoringGroup
      type: monitoring/Group
    - kind: MonitoringMetricDescriptor
      type: monitoring/MetricDescriptor
      id: projects/{{project}}/metricDescriptors/{{+type}}
    - kind: MonitoringMonitoredProject
      type: monitoring/MonitoredProject
      fields:
        metricsScope: {forms: ["{{scope}}", "{{+parent}}/metricsScopes/{{scope}}"]}
    - kind: MonitoringService
      type: monitoring/Service
    - kind: MonitoringServiceLevelObjective
      type: monitoring/ServiceLevelObjective
    - kind: MonitoringUptimeCheckConfig
      type: monitoring/UptimeCheckConfig
