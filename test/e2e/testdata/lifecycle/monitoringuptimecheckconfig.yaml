needs:
  - apiVersion: v1
    kind: Secret
    metadata: {name: probe}
    stringData: {password: open-sesame}
object:
  apiVersion: monitoring.cnrm.cloud.google.com/v1beta1
  kind: MonitoringUptimeCheckConfig
  metadata: {name: front-page}
  spec:
    displayName: First
    timeout: 10s
    httpCheck:
      path: /health
      authInfo: {username: probe, password: {valueFrom: {secretKeyRef: {name: probe, key: password}}}}
    monitoredResource: {type: uptime_url, filterLabels: {host: shop.example.com, project_id: "${PROJECT}"}}
cloud: monitoring.googleapis.com/v3/projects/${PROJECT}/uptimeCheckConfigs/${status.externalRef|last}
created: {displayName: First, httpCheck: {path: /health, authInfo: {username: probe}}}
edit:
  patch: {spec: {displayName: Second}}
  want: {displayName: Second}
drift:
  method: PATCH
  body: {displayName: Tampered}
adopt:
  patch: {spec: {resourceID: "${status.externalRef|last}"}}
