apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: storagetransfer
spec:
  provider: {name: google}
  resources:
    - kind: StorageTransferJob
      type: google_storage_transfer_job
      id: projects/{{project}}/transferJobs/{{name}}
      import: "{{project}}/{{name}}"
      serverNamed: true
      absentWhen: {status: DELETED}
      fields:
        notification_config.pubsub_topic: {name: topicRef, ref: {kind: PubSubTopic, attribute: externalRef}}
        transfer_spec.gcs_data_sink.bucket_name: &bucket {name: bucketRef, ref: {kind: StorageBucket}}
        transfer_spec.gcs_data_source.bucket_name: *bucket
        replication_spec.gcs_data_sink.bucket_name: *bucket
        replication_spec.gcs_data_source.bucket_name: *bucket
        transfer_spec.aws_s3_data_source.aws_access_key: {unreadable: true}
        transfer_spec.azure_blob_storage_data_source.azure_credentials: {unreadable: true}
      status:
        name: {from: name}
