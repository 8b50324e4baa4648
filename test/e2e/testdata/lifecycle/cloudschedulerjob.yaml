needs:
  - apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
    kind: PubSubTopic
    metadata: {name: ticks}
object:
  apiVersion: cloudscheduler.cnrm.cloud.google.com/v1beta1
  kind: CloudSchedulerJob
  metadata: {name: nightly}
  spec:
    location: us-central1
    schedule: 0 3 * * *
    pubsubTarget: {topicRef: {name: ticks}, data: dGljaw==}
cloud: cloudscheduler.googleapis.com/v1/projects/${PROJECT}/locations/us-central1/jobs/nightly
created: {schedule: 0 3 * * *, pubsubTarget: {topicName: "projects/${PROJECT}/topics/ticks"}}
status: {state: ENABLED}
edit:
  patch: {spec: {schedule: 0 4 * * *}}
  want: {schedule: 0 4 * * *}
drift:
  method: PATCH
  body: {schedule: 0 5 * * *}
