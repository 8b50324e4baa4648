- {kind: RunService, metadata: {name: web}, spec: {location: us-east1, template: {containers: [{image: "web:1", ports: [{containerPort: 80}]}]}}}
- kind: RunService
  metadata: {name: web}
  spec: {location: us-east1, template: {containers: [{image: "web:2", ports: [{containerPort: 80}]}]}}
  changes: [spec.template.containers]
