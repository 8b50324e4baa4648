- kind: StorageTransferJob
  metadata: {name: nightly}
  spec: &job
    description: Nightly copy
    schedule: {scheduleStartDate: {year: 2030, month: 1, day: 1}}
    transferSpec:
      awsS3DataSource: {bucketName: source, awsAccessKey: {accessKeyId: {value: example-id}, secretAccessKey: {value: example-secret}}}
      gcsDataSink: {bucketRef: {external: sink}}
- {kind: StorageTransferJob, metadata: {name: nightly}, spec: {<<: *job, status: DISABLED}, changes: [spec.status]}
