object:
  apiVersion: containeranalysis.cnrm.cloud.google.com/v1beta1
  kind: ContainerAnalysisNote
  metadata: {name: review}
  spec:
    shortDescription: First
    attestation: {hint: {humanReadableName: Reviewers}}
cloud: containeranalysis.googleapis.com/v1/projects/${PROJECT}/notes/review
created: {shortDescription: First}
edit:
  patch: {spec: {shortDescription: Second}}
  want: {shortDescription: Second}
drift:
  method: PATCH
  body: {shortDescription: Tampered}
