object:
  apiVersion: dataproc.cnrm.cloud.google.com/v1beta1
  kind: DataprocAutoscalingPolicy
  metadata: {name: gentle}
  spec:
    location: us-central1
    workerConfig: {maxInstances: 4}
    basicAlgorithm:
      yarnConfig: {gracefulDecommissionTimeout: 60s, scaleUpFactor: 1, scaleDownFactor: 0.5}
cloud: dataproc.googleapis.com/v1/projects/${PROJECT}/locations/us-central1/autoscalingPolicies/gentle
created: {workerConfig: {maxInstances: 4}}
edit:
  patch: {spec: {workerConfig: {maxInstances: 8}}}
  want: {workerConfig: {maxInstances: 8}}
drift:
  method: PATCH
  body: {workerConfig: {maxInstances: 2}}
