- kind: MonitoringNotificationChannel
  metadata: {name: hook, labels: {team: a}}
  spec: {type: webhook_basicauth, labels: {url: "https://example.com", username: u}, sensitiveLabels: {password: {value: one}}}
- kind: MonitoringNotificationChannel
  metadata: {name: hook, labels: {team: a}}
  spec: {type: webhook_basicauth, labels: {url: "https://example.com", username: u}, sensitiveLabels: {password: {value: two}}}
  changes: [spec.sensitiveLabels.password]
- kind: MonitoringAlertPolicy
  metadata: {name: busy, labels: {team: a}}
  spec:
    displayName: Busy
    combiner: OR
    conditions: [{displayName: CPU, conditionThreshold: {filter: 'metric.type="x"', comparison: COMPARISON_GT, duration: 60s, thresholdValue: 0.9}}]
- kind: MonitoringDashboard
  metadata: {name: home}
  spec:
    displayName: Home
    gridLayout: {columns: 2, widgets: [{alertChart: {alertPolicyRef: {name: busy}}}, {blank: {}}]}
- kind: MonitoringDashboard
  metadata: {name: home}
  spec:
    displayName: Home
    mosaicLayout: {columns: 12, tiles: [{xPos: 0, width: 4, height: 4, widget: {text: {content: Hello}}}]}
  changes: [spec]
- kind: MonitoringDashboard
  metadata: {name: home}
  spec:
    displayName: Home
    mosaicLayout: {columns: 12, tiles: [{xPos: 0, width: 4, height: 4, widget: {title: Added, text: {content: Hello}}}]}
  changes: [spec]
