object:
  apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
  kind: PubSubTopic
  metadata: {name: orders, labels: {team: billing}}
  spec:
    messageRetentionDuration: 86400s
cloud: pubsub.googleapis.com/v1/projects/${PROJECT}/topics/orders
created: {messageRetentionDuration: 86400s, labels: {team: billing, managed-by-cnrm: "true"}}
edit:
  patch: {metadata: {labels: {team: sales}}, spec: {messageRetentionDuration: 7200s}}
  want: {messageRetentionDuration: 7200s, labels: {team: sales}}
drift:
  method: PATCH
  body: {topic: {labels: {team: intruder}}, updateMask: labels}
