needs:
  - apiVersion: filestore.cnrm.cloud.google.com/v1beta1
    kind: FilestoreInstance
    metadata: {name: files}
    spec:
      location: us-central1-a
      tier: BASIC_HDD
      fileShares: [{name: home, capacityGb: 1024}]
      networks: [{networkRef: {external: default}, modes: [MODE_IPV4]}]
object:
  apiVersion: filestore.cnrm.cloud.google.com/v1beta1
  kind: FilestoreBackup
  metadata: {name: friday}
  spec:
    description: First
    location: us-central1
    sourceFileShare: home
    sourceInstanceRef: {name: files}
cloud: file.googleapis.com/v1beta1/projects/${PROJECT}/locations/us-central1/backups/friday
created: {sourceInstance: "projects/${PROJECT}/locations/us-central1-a/instances/files"}
edit:
  patch: {spec: {description: Second}}
  want: {description: Second}
drift:
  method: PATCH
  body: {description: Tampered}
