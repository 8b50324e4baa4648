apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
kind: PubSubTopic
metadata:
  name: orders
  labels: {tier: gold}
  annotations: {cnrm.cloud.google.com/project-id: demo-project}
spec:
  messageRetentionDuration: 604800s
