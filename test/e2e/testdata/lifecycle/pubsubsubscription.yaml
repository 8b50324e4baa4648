needs:
  - apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
    kind: PubSubTopic
    metadata: {name: orders}
object:
  apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
  kind: PubSubSubscription
  metadata: {name: invoicing}
  spec:
    topicRef: {name: orders}
    ackDeadlineSeconds: 30
    retryPolicy: {minimumBackoff: 5s, maximumBackoff: 60s}
cloud: pubsub.googleapis.com/v1/projects/${PROJECT}/subscriptions/invoicing
created: {topic: "projects/${PROJECT}/topics/orders", ackDeadlineSeconds: 30, retryPolicy: {minimumBackoff: 5s}}
edit:
  patch: {spec: {ackDeadlineSeconds: 45}}
  want: {ackDeadlineSeconds: 45, retryPolicy: {minimumBackoff: 5s}}
drift:
  method: PATCH
  body: {subscription: {ackDeadlineSeconds: 11}, updateMask: ackDeadlineSeconds}
