object:
  apiVersion: dlp.cnrm.cloud.google.com/v1beta1
  kind: DLPStoredInfoType
  metadata: {name: orders}
  spec:
    displayName: First
    regex: {pattern: "ORD-[0-9]+"}
cloud: dlp.googleapis.com/v2/projects/${PROJECT}/storedInfoTypes/${status.externalRef|last}
created: {currentVersion: {config: {displayName: First}}}
edit:
  patch: {spec: {displayName: Second}}
  want: {currentVersion: {config: {displayName: Second}}}
adopt:
  patch: {spec: {resourceID: "${status.externalRef|last}"}}
