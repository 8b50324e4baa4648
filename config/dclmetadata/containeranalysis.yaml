apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: containeranalysis
spec:
  dclVersion: ga
  resources:
    - kind: ContainerAnalysisNote
      type: containeranalysis/Note
