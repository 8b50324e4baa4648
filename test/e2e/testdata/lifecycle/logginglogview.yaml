needs:
  - apiVersion: logging.cnrm.cloud.google.com/v1beta1
    kind: LoggingLogBucket
    metadata: {name: audit}
    spec:
      location: global
object:
  apiVersion: logging.cnrm.cloud.google.com/v1beta1
  kind: LoggingLogView
  metadata: {name: machines}
  spec:
    bucketRef: {kind: LoggingLogBucket, name: audit}
    description: First
    filter: resource.type="gce_instance"
cloud: logging.googleapis.com/v2/projects/${PROJECT}/locations/global/buckets/audit/views/machines
created: {description: First}
edit:
  patch: {spec: {description: Second}}
  want: {description: Second}
drift:
  method: PATCH
  body: {description: Tampered}
