- {kind: LoggingLogSink, metadata: {name: audit}, spec: {includeChildren: false, destination: &to {storageBucketRef: {external: storage.googleapis.com/logs}}}}
- {kind: LoggingLogSink, metadata: {name: all}, spec: {organizationRef: {external: "123456789012"}, includeChildren: true, destination: *to}}
- {kind: LoggingLogMetric, metadata: {name: errors}, spec: {resourceID: web/errors, filter: severity>=ERROR}}
- {kind: LoggingLink, metadata: {name: logs}, spec: {loggingLogBucketRef: {external: projects/demo/locations/global/buckets/_Default}}}
- kind: LoggingLogSink
  metadata: {name: warehouse}
  spec:
    uniqueWriterIdentity: true
    destination: {bigQueryDatasetRef: {external: bigquery.googleapis.com/projects/demo/datasets/logs}}
    bigqueryOptions: {usePartitionedTables: true}
    filter: |
      severity >= WARNING
    exclusions: [{name: probes, filter: 'httpRequest.userAgent:"kube-probe"'}]
# A sink that is adopted keeps its own writer, which holds its grants.
- kind: LoggingLogSink
  metadata: {name: warehouse}
  adopt: true
  edit: {uniqueWriterIdentity: null, disabled: true}
  changes: [spec.disabled]
- {kind: LoggingLogSink, metadata: {name: audit}, edit: {uniqueWriterIdentity: false}}
- {kind: LoggingLogSink, metadata: {name: audit}, edit: {uniqueWriterIdentity: true}, changes: [spec.uniqueWriterIdentity]}
- kind: LoggingLogMetric
  metadata: {name: latency}
  spec:
    filter: resource.type="http_load_balancer"
    valueExtractor: EXTRACT(httpRequest.latency)
    labelExtractors: {status: EXTRACT(httpRequest.status)}
    metricDescriptor: {metricKind: DELTA, valueType: DISTRIBUTION, unit: s, labels: [{key: status, valueType: INT64}]}
    bucketOptions: {exponentialBuckets: {numFiniteBuckets: 64, growthFactor: 1.4, scale: 0.01}}
- {kind: LoggingLogMetric, metadata: {name: latency}, edit: {disabled: true}, changes: [spec.disabled]}
