object:
  apiVersion: dlp.cnrm.cloud.google.com/v1beta1
  kind: DLPDeidentifyTemplate
  metadata: {name: mask}
  spec:
    location: us-central1
    displayName: First
    deidentifyConfig:
      infoTypeTransformations:
        transformations: [{primitiveTransformation: {characterMaskConfig: {maskingCharacter: "x"}}}]
cloud: dlp.googleapis.com/v2/projects/${PROJECT}/locations/us-central1/deidentifyTemplates/${status.externalRef|last}
created: {displayName: First}
edit:
  patch: {spec: {displayName: Second}}
  want: {displayName: Second}
drift:
  method: PATCH
  body: {displayName: Tampered}
adopt:
  patch: {spec: {resourceID: "${status.externalRef|last}"}}
