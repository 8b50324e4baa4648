{{- define "pontoon.monitoringMetadata" -}}
name: pontoon
namespace: {{ quote .Release.Namespace }}
labels:
  {{- include "pontoon.labels" . | nindent 2 }}
  {{- with .Values.monitoring.labels }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{- if .Values.monitoring.prometheusOperator }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "pontoon.monitoringMetadata" . | nindent 2 }}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: pontoon, app.kubernetes.io/component: controller}
  podMetricsEndpoints:
    - port: metrics
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "pontoon.monitoringMetadata" . | nindent 2 }}
spec:
  {{- .Files.Get "files/alerts.yaml" | nindent 2 }}
{{- end }}
{{- if .Values.monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "pontoon.monitoringMetadata" . | nindent 2 }}
    grafana_dashboard: "1"
data:
  pontoon.json: |
    {{- .Files.Get "files/dashboard.json" | nindent 4 }}
{{- end }}
