apiVersion: v1
kind: ServiceAccount
metadata: {name: clusters}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: clusters}
rules:
  - apiGroups: [compute.cnrm.cloud.google.com]
    resources: [computenetworks, computesubnetworks, computerouters, computerouternats, computeinstances, computefirewalls]
    verbs: [get, list, create, patch, delete]
  - apiGroups: [container.cnrm.cloud.google.com]
    resources: [containerclusters, containernodepools]
    verbs: [get, list, create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: clusters}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: clusters}
subjects: [{kind: ServiceAccount, name: clusters}]
---
apiVersion: pontoon.dev/v1alpha1
kind: DesiredSet
metadata:
  name: staging
spec:
  serviceAccountName: clusters
  blueprint: cluster
  parameters:
    region: europe-west1
    bastion: {zone: europe-west1-b}
    pools:
      - name: apps
        autoscaling: {min: 1, max: 5}
        labels: {tier: web}
      - name: infra
        infra: true
      - name: batch
        machineType: e2-highmem-8
        nodes: 2
        taints: [{key: work, value: batch}]
