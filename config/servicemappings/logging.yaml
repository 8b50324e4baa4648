apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: logging
spec:
  provider: {name: google}
  resources:
    - kind: LoggingLogSink
      containers:
        project: {ref: true}
        folder: {ref: true}
        organization: {ref: true}
      fields:
        destination:
          oneOf:
            bigQueryDatasetRef: {ref: {kind: BigQueryDataset, attribute: externalRef, format: "bigquery.googleapis.com/{{value}}"}}
            loggingLogBucketRef: {refs: [{kind: LoggingLogBucket, attribute: externalRef, format: "logging.googleapis.com/{{value}}"}]}
            pubSubTopicRef: {ref: {kind: PubSubTopic, attribute: externalRef, format: "pubsub.googleapis.com/{{value}}"}}
            storageBucketRef: {ref: {kind: StorageBucket, format: "storage.googleapis.com/{{value}}"}}
      variants:
        - when: {container: project}
          type: google_logging_project_sink
          id: projects/{{project}}/sinks/{{name}}
          list:
            url: https://logging.googleapis.com/v2/projects/{{project}}/sinks
            madeByGoogle: _Default|_Required
            sweep: true
          fields:
            unique_writer_identity: {default: false}
            custom_writer_identity: {unreadable: true}
          inert: {includeChildren: false}
        - when: {container: folder}
          type: google_logging_folder_sink
          id: folders/{{folder}}/sinks/{{name}}
          list:
            url: https://logging.googleapis.com/v2/folders/{{folder}}/sinks
            madeByGoogle: _Default|_Required
            sweep: true
          # Above a project, a sink always has a writer of its own.
          ignored: &unique {uniqueWriterIdentity: boolean}
        - when: {container: organization}
          type: google_logging_organization_sink
          id: organizations/{{org_id}}/sinks/{{name}}
          list:
            url: https://logging.googleapis.com/v2/organizations/{{org_id}}/sinks
            madeByGoogle: _Default|_Required
            sweep: true
          ignored: *unique

    - kind: LoggingLogMetric
      type: google_logging_metric
      id: projects/{{project}}/metrics/{{+name}}
      import: "{{project}} {{+name}}"
      list:
        url: https://logging.googleapis.com/v2/projects/{{project}}/metrics
        names: {name: name}
        sweep: true
      containers:
        project: {ref: true}
      fields:
        bucket_name: &bucket
          {name: loggingLogBucketRef, refs: [{kind: LoggingLogBucket, attribute: externalRef}], required: false}
        bucket_options.explicit_buckets.bounds: &number {type: number, required: false}
        bucket_options.exponential_buckets.growth_factor: *number
        bucket_options.exponential_buckets.num_finite_buckets: {required: false}
        bucket_options.exponential_buckets.scale: *number
        bucket_options.linear_buckets.num_finite_buckets: {required: false}
        bucket_options.linear_buckets.offset: {type: number, default: 0}
        bucket_options.linear_buckets.width: *number
        metric_descriptor.labels.key: {required: false}
        metric_descriptor.metric_kind: {default: DELTA}
        metric_descriptor.value_type: {default: INT64}
      unsupported:
        metricDescriptor.launchStage: string
        metricDescriptor.metadata: {ingestDelay: string, samplePeriod: string}
      status:
        metricDescriptor.description: {from: description}
        metricDescriptor.name: {template: "projects/{{project}}/metricDescriptors/logging.googleapis.com/user/{{+name}}"}
        metricDescriptor.type: {template: "logging.googleapis.com/user/{{+name}}"}
        metricDescriptor.monitoredResourceTypes: {from: metricDescriptor.monitoredResourceTypes, shape: [string]}
        createTime: {from: createTime, shape: string}
        updateTime: {from: updateTime, shape: string}

    - kind: LoggingLink
      type: google_logging_linked_dataset
      alsoServed: [v1alpha1]
      observedState: true
      id: "{{+parent}}/locations/{{location}}/buckets/{{bucket}}/links/{{link_id}}"
      list:
        url: https://logging.googleapis.com/v2/{{+parent}}/locations/{{location}}/buckets/{{bucket}}/links
      fields:
        bucket: *bucket
        parent: {omit: true}
        location: {omit: true}
        bigquery_dataset: {omit: true}
      status:
        observedState.bigQueryDataset.datasetID: {from: bigqueryDataset.datasetId, shape: string}
      health: {state: "self.?lifecycle_state", pending: [CREATING], failed: [FAILED]}
