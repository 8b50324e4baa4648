object:
  apiVersion: dlp.cnrm.cloud.google.com/v1beta1
  kind: DLPJobTrigger
  metadata: {name: daily}
  spec:
    displayName: First
    status: HEALTHY
    triggers: [{schedule: {recurrencePeriodDuration: 86400s}}]
    inspectJob:
      storageConfig: {cloudStorageOptions: {fileSet: {url: "gs://shop-uploads/*"}}}
cloud: dlp.googleapis.com/v2/projects/${PROJECT}/jobTriggers/${status.externalRef|last}
created: {displayName: First}
edit:
  patch: {spec: {displayName: Second}}
  want: {displayName: Second}
drift:
  method: PATCH
  body: {displayName: Tampered}
adopt:
  patch: {spec: {resourceID: "${status.externalRef|last}"}}
