object:
  apiVersion: dlp.cnrm.cloud.google.com/v1beta1
  kind: DLPInspectTemplate
  metadata: {name: emails}
  spec:
    displayName: First
    inspectConfig: {infoTypes: [{name: EMAIL_ADDRESS}]}
cloud: dlp.googleapis.com/v2/projects/${PROJECT}/inspectTemplates/${status.externalRef|last}
created: {displayName: First}
edit:
  patch: {spec: {displayName: Second}}
  want: {displayName: Second}
drift:
  method: PATCH
  body: {displayName: Tampered}
adopt:
  patch: {spec: {resourceID: "${status.externalRef|last}"}}
