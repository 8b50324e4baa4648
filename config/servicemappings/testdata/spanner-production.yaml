- {kind: SpannerInstance, metadata: {name: bank}, spec: {config: regional-us-east1, displayName: Bank, processingUnits: 500}}
- {kind: SpannerInstance, metadata: {name: bank}, edit: {processingUnits: null, numNodes: 2}, changes: [spec.numNodes]}
- kind: SpannerInstance
  metadata: {name: bank}
  edit:
    numNodes: null
    edition: ENTERPRISE
    autoscalingConfig:
      autoscalingLimits: {minNodes: 1, maxNodes: 5}
      autoscalingTargets: {highPriorityCpuUtilizationPercent: 65, storageUtilizationPercent: 90}
  changes:
    - spec.autoscalingConfig.autoscalingLimits.maxNodes
    - spec.autoscalingConfig.autoscalingLimits.minNodes
    - spec.autoscalingConfig.autoscalingTargets.highPriorityCpuUtilizationPercent
    - spec.autoscalingConfig.autoscalingTargets.storageUtilizationPercent
    - spec.edition
# The size is the autoscaler's, even if the manifest still has one.
- {kind: SpannerInstance, metadata: {name: bank}, edit: {numNodes: 1}, adopt: true}
- kind: SpannerInstance
  metadata: {name: bank, annotations: {pontoon.dev/removed-fields: reset}}
  edit: {autoscalingConfig: null, numNodes: null, processingUnits: 3000}
  changes: [spec.autoscalingConfig, spec.processingUnits]
- kind: SpannerDatabase
  metadata: {name: accounts}
  spec: {instanceRef: {name: bank}, versionRetentionPeriod: 3d, enableDropProtection: true, ddl: [&a CREATE TABLE a (id INT64) PRIMARY KEY (id)]}
- {kind: SpannerDatabase, metadata: {name: accounts}, edit: {}, adopt: true}
- {kind: SpannerDatabase, metadata: {name: accounts}, edit: {ddl: [CREATE TABLE b (id INT64) PRIMARY KEY (id)]}, refused: "needs a new resource: spec.ddl"}
- {kind: SpannerDatabase, metadata: {name: accounts}, delete: true, refused: drop protection}
- {kind: SpannerDatabase, metadata: {name: accounts}, edit: {enableDropProtection: false}, changes: [spec.enableDropProtection]}
