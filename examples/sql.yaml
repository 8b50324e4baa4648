# A PostgreSQL server with a database, and a user whose password is in a Secret.
apiVersion: sql.cnrm.cloud.google.com/v1beta1
kind: SQLInstance
metadata:
  name: ledger
  annotations:
    cnrm.cloud.google.com/project-id: demo-project
spec:
  databaseVersion: POSTGRES_15
  region: europe-west1
  settings:
    tier: db-custom-1-3840
---
apiVersion: sql.cnrm.cloud.google.com/v1beta1
kind: SQLDatabase
metadata:
  name: invoices
  annotations:
    cnrm.cloud.google.com/project-id: demo-project
spec:
  instanceRef:
    name: ledger
---
apiVersion: v1
kind: Secret
metadata:
  name: invoicing-login
stringData:
  password: change-me
---
apiVersion: sql.cnrm.cloud.google.com/v1beta1
kind: SQLUser
metadata:
  name: invoicing
  annotations:
    cnrm.cloud.google.com/project-id: demo-project
spec:
  instanceRef:
    name: ledger
  password:
    valueFrom:
      secretKeyRef:
        name: invoicing-login
        key: password
