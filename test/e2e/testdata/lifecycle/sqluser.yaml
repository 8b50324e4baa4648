needs:
  - apiVersion: v1
    kind: Secret
    metadata: {name: login}
    stringData: {password: open-sesame}
  - apiVersion: sql.cnrm.cloud.google.com/v1beta1
    kind: SQLInstance
    metadata: {name: ledger}
    spec:
      databaseVersion: MYSQL_8_0
      region: europe-west1
      settings: {tier: db-custom-1-3840}
object:
  apiVersion: sql.cnrm.cloud.google.com/v1beta1
  kind: SQLUser
  metadata: {name: invoicing}
  spec:
    instanceRef: {name: ledger}
    host: "%"
    password: {valueFrom: {secretKeyRef: {name: login, key: password}}}
cloud: sqladmin.googleapis.com/sql/v1beta4/projects/${PROJECT}/instances/ledger/users/invoicing?host=%25
created: {name: invoicing, host: "%"}
# Only the password can be changed, and it cannot be read back. The user is removed instead.
drift:
  method: DELETE
  address: sqladmin.googleapis.com/sql/v1beta4/projects/${PROJECT}/instances/ledger/users?name=invoicing&host=%25
adopt: {resends: true}
