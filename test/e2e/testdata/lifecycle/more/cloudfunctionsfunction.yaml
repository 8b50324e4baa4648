needs:
  - apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
    kind: PubSubTopic
    metadata: {name: uploads}
  - apiVersion: iam.cnrm.cloud.google.com/v1beta1
    kind: IAMServiceAccount
    metadata: {name: thumbnailer}
object:
  apiVersion: cloudfunctions.cnrm.cloud.google.com/v1beta1
  kind: CloudFunctionsFunction
  metadata: {name: thumbnail, labels: {team: shop}}
  spec:
    region: us-central1
    description: First
    runtime: go122
    entryPoint: Handle
    sourceArchiveUrl: gs://shop-sources/thumbnail.zip
    serviceAccountRef: {name: thumbnailer}
    eventTrigger:
      eventType: google.pubsub.topic.publish
      resourceRef: {kind: PubSubTopic, name: uploads}
cloud: cloudfunctions.googleapis.com/v1/projects/${PROJECT}/locations/us-central1/functions/thumbnail
created:
  serviceAccountEmail: thumbnailer@${PROJECT}.iam.gserviceaccount.com
  eventTrigger: {resource: "projects/${PROJECT}/topics/uploads"}
  labels: {team: shop, managed-by-cnrm: "true"}
status: {status: ACTIVE}
edit:
  patch: {spec: {description: Second}}
  want: {description: Second}
drift:
  method: PATCH
  body: {description: Tampered}
