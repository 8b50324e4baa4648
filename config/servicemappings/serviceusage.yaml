apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: serviceusage
spec:
  provider: {name: google}
  resources:
    - kind: Service
      type: google_project_service
      id: projects/{{project}}/services/{{service}}
      import: "{{project}}/{{service}}"
      intervalSeconds: 3600
      containers:
        project: {ref: true}
      fields:
        disable_on_destroy: {directive: true, default: true}
        disable_dependent_services: {directive: true}
