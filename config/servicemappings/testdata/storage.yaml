- kind: StorageBucket
  metadata: {name: logs}
  spec:
    location: europe-west1
    bucketPolicyOnly: true
    retentionPolicy: {retentionPeriod: 60}
    lifecycleRule: &rules
      - {action: {type: Delete}, condition: {age: 0}}
      - {action: {type: SetStorageClass, storageClass: COLDLINE}, condition: {numNewerVersions: 2}}
- kind: StorageBucket
  metadata: {name: logs, annotations: {cnrm.cloud.google.com/force-destroy: "true"}}
  spec: {uniformBucketLevelAccess: true, retentionPolicy: {retentionPeriod: 60}, lifecycleRule: *rules}
- kind: StorageBucket
  metadata: {name: logs}
  spec: {uniformBucketLevelAccess: false, retentionPolicy: {retentionPeriod: 90}}
  changes: [spec.retentionPolicy.retentionPeriod, spec.uniformBucketLevelAccess]
