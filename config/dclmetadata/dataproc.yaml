apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: dataproc
spec:
  dclVersion: ga
  resources:
    - kind: DataprocAutoscalingPolicy
      type: dataproc/AutoscalingPolicy
    - kind: DataprocCluster
      type: dataproc/Cluster
      unsupported:
        config.secondaryWorkerConfig.instanceFlexibilityPolicy:
          instanceSelectionList: [{machineTypes: [string], rank: integer}]
          provisioningModelMix: {standardCapacityBase: integer, standardCapacityPercentAboveBase: integer}
    - kind: DataprocWorkflowTemplate
      type: dataproc/WorkflowTemplate
