apiVersion: v1
kind: ServiceAccount
metadata: {name: databases}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: databases}
rules:
  - apiGroups: [sql.cnrm.cloud.google.com]
    resources: [sqlinstances, sqldatabases, sqlusers]
    verbs: [get, list, create, patch, delete]
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, list, create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: databases}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: databases}
subjects: [{kind: ServiceAccount, name: databases}]
---
apiVersion: pontoon.dev/v1alpha1
kind: DesiredSet
metadata:
  name: ledger
spec:
  serviceAccountName: databases
  blueprint: database
  parameters:
    region: europe-west1
    database: invoices
    user: invoicing
