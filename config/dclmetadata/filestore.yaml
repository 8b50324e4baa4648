apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: filestore
spec:
  dclVersion: beta
  resources:
    - kind: FilestoreBackup
      type: filestore/Backup
    - kind: FilestoreInstance
      type: filestore/Instance
