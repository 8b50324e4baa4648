# A topic whose kind has an interval short enough to watch.
apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: hasty
spec:
  provider: {name: google}
  resources:
    - kind: HastyTopic
      type: google_pubsub_topic
      id: projects/{{project}}/topics/{{name}}
      intervalSeconds: 1
