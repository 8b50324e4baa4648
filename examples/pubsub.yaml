# A topic, and a subscription that waits for it. With no project-id annotation
# here or on the namespace, the namespace's name is taken as the project.
apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
kind: PubSubTopic
metadata:
  name: orders
  labels:
    team: billing
  annotations:
    cnrm.cloud.google.com/project-id: demo-project
    # Look for drift every 2 to 6 seconds. The default is every 5 to 15 minutes.
    cnrm.cloud.google.com/reconcile-interval-in-seconds: "4"
spec:
  messageRetentionDuration: 86400s
---
apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
kind: PubSubSubscription
metadata:
  name: orders-to-invoicing
  annotations:
    cnrm.cloud.google.com/project-id: demo-project
spec:
  topicRef:
    name: orders
  ackDeadlineSeconds: 30
