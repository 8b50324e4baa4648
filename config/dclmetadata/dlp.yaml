apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: dlp
spec:
  dclVersion: ga
  resources:
    - kind: DLPDeidentifyTemplate
      type: dlp/DeidentifyTemplate
      id: "{{+parent}}[/locations/{{location}}]/deidentifyTemplates/{{name}}"
    - kind: DLPInspectTemplate
      type: dlp/InspectTemplate
      id: "{{+parent}}[/locations/{{location}}]/inspectTemplates/{{name}}"
    - kind: DLPJobTrigger
      type: dlp/JobTrigger
      id: "{{+parent}}[/locations/{{location}}]/jobTriggers/{{name}}"
    - kind: DLPStoredInfoType
      type: dlp/StoredInfoType
      id: "{{+parent}}[/locations/{{location}}]/storedInfoTypes/{{name}}"
