# A versioned bucket that keeps three old versions of each object.
apiVersion: storage.cnrm.cloud.google.com/v1beta1
kind: StorageBucket
metadata:
  name: demo-project-invoices
  annotations:
    cnrm.cloud.google.com/project-id: demo-project
spec:
  location: EU
  uniformBucketLevelAccess: true
  versioning:
    enabled: true
  lifecycleRule:
    - action:
        type: Delete
      condition:
        numNewerVersions: 4
