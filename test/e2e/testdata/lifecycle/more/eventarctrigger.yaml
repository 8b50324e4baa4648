needs:
  - apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
    kind: PubSubTopic
    metadata: {name: uploads}
object:
  apiVersion: eventarc.cnrm.cloud.google.com/v1beta1
  kind: EventarcTrigger
  metadata: {name: uploads}
  spec:
    location: us-central1
    matchingCriteria: [{attribute: type, value: google.cloud.pubsub.topic.v1.messagePublished}]
    transport: {pubsub: {topicRef: {name: uploads}}}
    destination:
      cloudRunService: {serviceRef: {external: thumbnail}, region: us-central1, path: /first}
cloud: eventarc.googleapis.com/v1/projects/${PROJECT}/locations/us-central1/triggers/uploads
created: {transport: {pubsub: {topic: "projects/${PROJECT}/topics/uploads"}}}
edit:
  patch: {spec: {destination: {cloudRunService: {path: /second}}}}
  want: {destination: {cloudRun: {path: /second}}}
drift:
  method: PATCH
  body: {destination: {cloudRun: {path: /tampered}}}
