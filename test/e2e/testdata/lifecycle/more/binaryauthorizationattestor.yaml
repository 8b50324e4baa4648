needs:
  - apiVersion: containeranalysis.cnrm.cloud.google.com/v1beta1
    kind: ContainerAnalysisNote
    metadata: {name: review}
    spec:
      attestation: {hint: {humanReadableName: Reviewers}}
object:
  apiVersion: binaryauthorization.cnrm.cloud.google.com/v1beta1
  kind: BinaryAuthorizationAttestor
  metadata: {name: reviewed}
  spec:
    description: First
    userOwnedDrydockNote: {noteRef: {name: review}}
cloud: binaryauthorization.googleapis.com/v1/projects/${PROJECT}/attestors/reviewed
created: {description: First, userOwnedGrafeasNote: {noteReference: "projects/${PROJECT}/notes/review"}}
edit:
  patch: {spec: {description: Second}}
  want: {description: Second}
drift:
  method: PATCH
  body: {description: Tampered}
