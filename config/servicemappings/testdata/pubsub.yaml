- {kind: PubSubSchema, metadata: {name: order}, spec: {type: AVRO, definition: '{"type": "record", "name": "Order", "fields": []}'}}
- {kind: PubSubSchema, metadata: {name: order}, spec: {type: AVRO, definition: '{"fields":[],"name":"Order","type":"record"}'}}
- kind: PubSubTopic
  metadata: {name: orders, labels: {team: a, old: b}}
  spec: {messageRetentionDuration: 600s, schemaSettings: {encoding: JSON, schemaRef: {name: order}}}
- kind: PubSubTopic
  metadata: {name: orders, labels: {team: b}, annotations: {pontoon.dev/removed-fields: reset}}
  spec: {schemaSettings: {encoding: JSON, schemaRef: {name: order}}}
  changes: [metadata.labels.old, metadata.labels.team, spec.messageRetentionDuration]
- {kind: StorageBucket, metadata: {name: order-archive}}
- {kind: PubSubSubscription, metadata: {name: orders}, spec: {topicRef: {name: orders}, pushConfig: {pushEndpoint: "https://example.com"}}}
- kind: PubSubSubscription
  metadata: {name: orders}
  spec: {topicRef: {name: orders}, cloudStorageConfig: {bucketRef: {name: order-archive}}}
  changes: [spec.cloudStorageConfig.bucketRef, spec.pushConfig]
- kind: PubSubSubscription
  metadata: {name: billing}
  spec:
    topicRef: {name: orders}
    ackDeadlineSeconds: 60
    filter: attributes.type = "paid"
    enableExactlyOnceDelivery: true
    expirationPolicy: {ttl: ""}
    retryPolicy: {minimumBackoff: 10s}
    deadLetterPolicy: {deadLetterTopicRef: {name: orders}, maxDeliveryAttempts: 10}
  cloud: {&billing pubsub.googleapis.com/v1/projects/PROJECT-ID/subscriptions/billing: {expirationPolicy: {ttl: null}}}
# A subscription that never expires stays so when it is adopted.
- kind: PubSubSubscription
  metadata: {name: billing}
  adopt: true
  spec: {topicRef: {name: orders}, ackDeadlineSeconds: 30}
  changes: [spec.ackDeadlineSeconds]
  cloud: {*billing : {expirationPolicy: {ttl: null}, enableExactlyOnceDelivery: true}}
