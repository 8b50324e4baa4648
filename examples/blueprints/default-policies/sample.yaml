apiVersion: v1
kind: ServiceAccount
metadata: {name: policies, namespace: pontoon-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: pontoon-policies}
rules:
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingadmissionpolicies, validatingadmissionpolicybindings]
    verbs: [get, list, create, patch, delete]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [get, list, create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: pontoon-policies}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: pontoon-policies}
subjects: [{kind: ServiceAccount, name: policies, namespace: pontoon-system}]
---
apiVersion: pontoon.dev/v1alpha1
kind: DesiredSet
metadata: {name: baseline, namespace: pontoon-system}
spec:
  serviceAccountName: policies
  blueprint: default-policies
  parameters:
    exclude: [no-host-ports]
    isolatedNamespaces: [default]
