needs:
  - apiVersion: sql.cnrm.cloud.google.com/v1beta1
    kind: SQLInstance
    metadata: {name: ledger}
    spec:
      databaseVersion: MYSQL_8_0
      region: europe-west1
      settings: {tier: db-custom-1-3840}
object:
  apiVersion: sql.cnrm.cloud.google.com/v1beta1
  kind: SQLDatabase
  metadata: {name: invoices}
  spec:
    instanceRef: {name: ledger}
    charset: utf8mb4
    collation: utf8mb4_bin
cloud: sqladmin.googleapis.com/sql/v1beta4/projects/${PROJECT}/instances/ledger/databases/invoices
created: {charset: utf8mb4, collation: utf8mb4_bin}
edit:
  patch: {spec: {collation: utf8mb4_unicode_ci}}
  want: {charset: utf8mb4, collation: utf8mb4_unicode_ci}
drift:
  method: PATCH
  body: {collation: utf8mb4_general_ci}
