{{- range $role, $verbs := dict "view" "get, list, watch" "edit" "get, list, watch, create, update, patch, delete, deletecollection" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pontoon-{{ $role }}
  labels:
    {{- include "pontoon.labels" $ | nindent 4 }}
    {{- if $.Values.aggregateRoles }}
    rbac.authorization.k8s.io/aggregate-to-{{ $role }}: "true"
    {{- end }}
rules:
  - apiGroups: [pontoon.dev]
    resources: [desiredsets]
    verbs: [{{ $verbs }}]
  - apiGroups: [pontoon.dev]
    resources: [blueprints]
    verbs: [get, list, watch]
  - apiGroups: [core.cnrm.cloud.google.com]
    resources: [configconnectorcontexts]
    verbs: [{{ $verbs }}]
  {{- include "pontoon.kindRules" (dict "root" $ "verbs" $verbs) | trim | nindent 2 }}
{{- end }}
