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
      list:
        url: https://serviceusage.googleapis.com/v1/projects/{{project}}/services?filter=state:ENABLED&pageSize=200
        madeByGoogle: (cloudapis|logging|monitoring|servicemanagement|serviceusage|storage-.*)\.googleapis\.com
      intervalSeconds: 3600
      containers:
        project: {ref: true}
      fields:
        disable_on_destroy: {directive: true, default: true}
        disable_dependent_services: {directive: true}

    # Google can neither read nor delete a service's agent. Generating it again gives the same one.
    - kind: ServiceIdentity
      type: serviceusage/v1beta1/services
      id: projects/{{project}}/services/{{service}}
      rest:
        get: "-"
        create: {method: services.generateServiceIdentity}
        read: [email, uniqueId]
      storedState: true
      skipImport: true
      intervalSeconds: 0
      containers: {project: {ref: true}}
