apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
kind: PubSubSubscription
metadata:
  name: Orders
  lables: {a: b}
  annotations:
    cnrm.cloud.google.com/reconcile-interval-in-seconds: 30
    cnrm.cloud.google.com/deletion-polcy: abandon
    cnrm.cloud.google.com/deletion-policy: keep
    pontoon.dev/mode: obsrve
    pontoon.dev/ignore-fields: spec.nothing
    pontoon.dev/removed-fields: what
spec:
  topic: orders
  ack_deadline_seconds: 30
  retainAckedMessages: "yes"
  pushEndpoint: x
  deadLetterPolicy:
    deadLetterTopicRef: {name: a, external: b}
---
apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
kind: PubsubTopik
metadata: {name: a}
---
apiVersion: sql.cnrm.cloud.google.com/v1
kind: SQLUser
metadata: {name: a, labels: {Team: x}}
spec:
  instanceRef: {nme: x}
  password: hunter2
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: x}
---
apiVersion: v1
kind: Secret
metadata: {name: x}
data: {a: "not base64!"}
---
apiVersion: resourcemanager.cnrm.cloud.google.com/v1beta1
kind: Folder
metadata: {name: x}
spec: {displayName: x}
