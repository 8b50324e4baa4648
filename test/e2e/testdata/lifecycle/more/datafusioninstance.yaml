object:
  apiVersion: datafusion.cnrm.cloud.google.com/v1beta1
  kind: DataFusionInstance
  metadata: {name: pipelines, labels: {team: shop}}
  spec:
    location: us-central1
    type: BASIC
cloud: datafusion.googleapis.com/v1beta1/projects/${PROJECT}/locations/us-central1/instances/pipelines
created: {type: BASIC, labels: {team: shop, managed-by-cnrm: "true"}}
edit:
  patch: {spec: {enableStackdriverLogging: true}}
  want: {enableStackdriverLogging: true}
drift:
  method: PATCH
  body: {enableStackdriverLogging: false}
