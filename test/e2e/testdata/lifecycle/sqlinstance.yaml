object:
  apiVersion: sql.cnrm.cloud.google.com/v1beta1
  kind: SQLInstance
  metadata: {name: ledger, labels: {team: billing}}
  spec:
    databaseVersion: MYSQL_8_0
    region: europe-west1
    settings: {tier: db-custom-1-3840}
cloud: sqladmin.googleapis.com/sql/v1beta4/projects/${PROJECT}/instances/ledger
created: {databaseVersion: MYSQL_8_0, settings: {tier: db-custom-1-3840, userLabels: {team: billing}}}
status: {connectionName: "${PROJECT}:europe-west1:ledger"}
edit:
  patch: {spec: {settings: {tier: db-custom-2-7680}}}
  want: {settings: {tier: db-custom-2-7680}}
drift:
  method: PATCH
  body: {settings: {tier: db-f1-micro}}
