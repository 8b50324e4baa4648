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
- {kind: StorageBucket, metadata: {name: models}, spec: {location: US-EAST1}}
- {kind: StorageAnywhereCache, metadata: {name: near}, spec: {bucketRef: {name: models}, zone: us-east1-b, desiredState: running}}
- {kind: PubSubTopic, metadata: {name: uploads}}
- {kind: StorageNotification, metadata: {name: uploads}, spec: {bucketRef: {name: models}, topicRef: {name: uploads}, payloadFormat: JSON_API_V1}}
- kind: StorageBucket
  metadata: {name: site}
  spec:
    location: US
    autoclass: {enabled: true}
    customPlacementConfig: {dataLocations: [US-EAST1, US-WEST1]}
    encryption: {kmsKeyRef: {external: projects/demo/locations/us/keyRings/gcs/cryptoKeys/site}}
    website: {mainPageSuffix: index.html}
    retentionPolicy: {retentionPeriod: 3600, isLocked: true}
    versioning: {enabled: false}
    requesterPays: false
- {kind: StorageBucket, metadata: {name: site}, edit: {retentionPolicy: {isLocked: false}}, refused: "needs a new resource: spec.retentionPolicy.isLocked"}
- {kind: StorageNotification, metadata: {name: done}, spec: {bucketRef: {name: site}, topicRef: {name: uploads}, payloadFormat: NONE, eventTypes: [OBJECT_FINALIZE], objectNamePrefix: in/, customAttributes: {a: b}}}
