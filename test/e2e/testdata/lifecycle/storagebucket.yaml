object:
  apiVersion: storage.cnrm.cloud.google.com/v1beta1
  kind: StorageBucket
  metadata: {name: "${PROJECT}-invoices", labels: {team: billing}}
  spec:
    location: EU
    uniformBucketLevelAccess: true
    lifecycleRule:
      - action: {type: Delete}
        condition: {age: 30}
cloud: storage.googleapis.com/storage/v1/b/${PROJECT}-invoices
created:
  location: EU
  labels: {team: billing}
  iamConfiguration: {uniformBucketLevelAccess: {enabled: true}}
  lifecycle: {rule: [{action: {type: Delete}, condition: {age: 30}}]}
status: {url: "gs://${PROJECT}-invoices"}
edit:
  patch: {spec: {versioning: {enabled: true}}}
  want: {versioning: {enabled: true}, lifecycle: {rule: [{condition: {age: 30}}]}}
drift:
  method: PATCH
  body: {versioning: {enabled: false}}
