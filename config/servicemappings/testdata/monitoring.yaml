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
  changes: [spec.gridLayout, spec.mosaicLayout]
- kind: MonitoringDashboard
  metadata: {name: home}
  spec:
    displayName: Home
    mosaicLayout: {columns: 12, tiles: [{xPos: 0, width: 4, height: 4, widget: {title: Added, text: {content: Hello}}}]}
  changes: [spec.mosaicLayout]
- {kind: MonitoringNotificationChannel, metadata: {name: team}, spec: {type: email, labels: {email_address: team@example.com}}}
- kind: MonitoringAlertPolicy
  metadata: {name: errors, labels: {env: prod}}
  spec:
    displayName: Errors
    combiner: OR
    severity: CRITICAL
    notificationChannels: [{name: team}]
    alertStrategy: {autoClose: 1800s}
    documentation: {content: Look at the logs.}
    conditions:
      - displayName: Any error
        conditionThreshold: {filter: metric.type="a", comparison: COMPARISON_GT, thresholdValue: 0, duration: 0s, trigger: {count: 1}, aggregations: [{alignmentPeriod: 60s, perSeriesAligner: ALIGN_RATE}]}
      - &silent {displayName: Silent, conditionAbsent: {filter: metric.type="a", duration: 300s}}
- {kind: MonitoringAlertPolicy, metadata: {name: errors}, edit: {conditions: [*silent], enabled: false, notificationChannels: []}, changes: [spec.conditions, spec.enabled, spec.notificationChannels]}
