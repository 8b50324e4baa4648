- kind: RunService
  metadata: {name: api, labels: {env: prod}}
  spec:
    location: europe-west1
    ingress: INGRESS_TRAFFIC_INTERNAL_LOAD_BALANCER
    annotations: {owner: web}
    template:
      serviceAccountRef: {external: api@PROJECT-ID.iam.gserviceaccount.com}
      scaling: {minInstanceCount: 1, maxInstanceCount: 50}
      timeout: 60s
      vpcAccess: {egress: PRIVATE_RANGES_ONLY, networkInterfaces: [{networkRef: {external: default}}]}
      volumes: [{name: cloudsql, cloudSqlInstance: {instances: [{external: "demo:europe-west1:orders"}]}}]
      containers:
        - image: api:1
          env:
            - {name: MODE, value: prod}
            - {name: TOKEN, valueSource: {secretKeyRef: {secretRef: {external: token}, versionRef: {external: latest}}}}
          resources: {limits: {cpu: "2", memory: 1Gi}, cpuIdle: true}
          volumeMounts: [{name: cloudsql, mountPath: /cloudsql}]
          livenessProbe: {httpGet: {path: /healthz}}
    traffic: [{type: TRAFFIC_TARGET_ALLOCATION_TYPE_LATEST, percent: 100}]
- {kind: RunService, metadata: {name: api}, edit: {}, adopt: true}
# A deployment from elsewhere names its revision. That name cannot be used for the next one.
- kind: RunService
  metadata: {name: api}
  given:
    - method: PATCH
      url: &api run.googleapis.com/v2/projects/PROJECT-ID/locations/europe-west1/services/api
      body: {client: gcloud, template: {revision: api-00007-abc}}
  edit: {}
- kind: RunService
  metadata: {name: api}
  edit: {template: {scaling: {minInstanceCount: 0}}}
  changes: [spec.template.scaling.minInstanceCount]
  cloud: {*api : {template: {revision: null}}}
- kind: RunService
  metadata: {name: api}
  edit: {traffic: [{type: TRAFFIC_TARGET_ALLOCATION_TYPE_REVISION, revision: api-1, percent: 100}, {type: TRAFFIC_TARGET_ALLOCATION_TYPE_LATEST, percent: 0, tag: next}]}
  changes: [spec.traffic]
- kind: RunJob
  metadata: {name: migrate}
  spec: {location: europe-west1, template: {template: {maxRetries: 0, containers: [{image: "api:1", args: [migrate]}]}}}
  cloud: {run.googleapis.com/v2/projects/PROJECT-ID/locations/europe-west1/jobs/migrate: {template: {template: {maxRetries: 0}}}}
