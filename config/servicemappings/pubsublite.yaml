apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: pubsublite
spec:
  provider: {name: google}
  resources:
    - kind: PubSubLiteReservation
      type: google_pubsub_lite_reservation
      id: projects/{{project}}/locations/{{region}}/reservations/{{name}}
      containers:
        project: {ref: true}
      fields:
        region: {required: true}
