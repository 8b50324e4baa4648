- kind: MonitoringNotificationChannel
  metadata: {name: hook, labels: {team: a}}
  spec: {type: webhook_basicauth, labels: {url: "https://example.com", username: u}, sensitiveLabels: {password: {value: one}}}
- kind: MonitoringNotificationChannel
  metadata: {name: hook, labels: {team: a}}
  spec: {type: webhook_basicauth, labels: {url: "https://example.com", username: u}, sensitiveLabels: {password: {value: two}}}
  changes: [spec.sensitiveLabels.password]
