given:
  address: metastore.googleapis.com/v1/projects/${PROJECT}/locations/us-east1/services?serviceId=hive
  body: {port: 9083}
object:
  apiVersion: metastore.cnrm.cloud.google.com/v1beta1
  kind: MetastoreBackup
  metadata: {name: nightly}
  spec: {description: Nightly, serviceRef: {external: "projects/${PROJECT}/locations/us-east1/services/hive"}}
cloud: metastore.googleapis.com/v1/projects/${PROJECT}/locations/us-east1/services/hive/backups/nightly
created: {description: Nightly}
drift:
  method: DELETE
