# The ProviderConfig staging and the Secret staging-kubeconfig reach the target
# cluster, and the controller runs with --allow-remote-sets.
apiVersion: v1
kind: ServiceAccount
metadata: {name: logins}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: logins}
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
metadata: {name: logins}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: logins}
subjects: [{kind: ServiceAccount, name: logins}]
---
apiVersion: pontoon.dev/v1alpha1
kind: DesiredSet
metadata:
  name: staging-login
spec:
  serviceAccountName: logins
  blueprint: identity
  parameters:
    providerConfig: staging
    kubeconfigSecret: staging-kubeconfig
    chart:
      repository: https://charts.example.com/stable
      version: 1.0.0
    issuer: https://login.example.com
    audience: staging-7f3a
    upstream:
      issuer: https://sso.example.com
      clientSecret: sso-client
