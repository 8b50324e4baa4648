object:
  apiVersion: logging.cnrm.cloud.google.com/v1beta1
  kind: LoggingLogBucket
  metadata: {name: audit}
  spec:
    location: global
    retentionDays: 45
cloud: logging.googleapis.com/v2/projects/${PROJECT}/locations/global/buckets/audit
created: {retentionDays: 45, lifecycleState: ACTIVE}
status: {lifecycleState: ACTIVE}
edit:
  patch: {spec: {retentionDays: 60}}
  want: {retentionDays: 60}
drift:
  method: PATCH
  body: {retentionDays: 1}
remains: {lifecycleState: DELETE_REQUESTED}
