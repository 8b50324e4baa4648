apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: eventarc
spec:
  dclVersion: ga
  resources:
    - kind: EventarcTrigger
      type: eventarc/Trigger
      fields:
        conditions: {name: resourceConditions}
