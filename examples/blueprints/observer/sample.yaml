# The ProviderConfig staging and the Secret staging-kubeconfig reach the target
# cluster, and the controller runs with --allow-remote-sets.
apiVersion: v1
kind: ServiceAccount
metadata: {name: observers}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: observers}
rules:
  - apiGroups: [helm.pontoon.dev]
    resources: [helmreleases]
    verbs: [get, list, create, patch, delete]
  - apiGroups: [pontoon.dev]
    resources: [desiredsets]
    verbs: [get, list, create, patch, delete]
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [staging-kubeconfig]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: observers}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: observers}
subjects: [{kind: ServiceAccount, name: observers}]
---
apiVersion: pontoon.dev/v1alpha1
kind: DesiredSet
metadata:
  name: staging-observer
spec:
  serviceAccountName: observers
  blueprint: observer
  parameters:
    providerConfig: staging
    kubeconfigSecret: staging-kubeconfig
    infraNodes: true
    charts:
      prometheus: {repository: "https://charts.example.com/stable", version: 1.0.0}
      eck: {repository: "https://charts.example.com/stable", version: 1.0.0}
      fluentBit: {repository: "https://charts.example.com/stable", version: 1.0.0}
    elasticsearch: {version: 8.15.0}
