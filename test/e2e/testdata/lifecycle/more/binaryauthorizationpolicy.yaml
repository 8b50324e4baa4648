needs:
  - apiVersion: binaryauthorization.cnrm.cloud.google.com/v1beta1
    kind: BinaryAuthorizationAttestor
    metadata: {name: reviewed}
    spec:
      userOwnedDrydockNote: {noteRef: {external: projects/security/notes/review}}
object:
  apiVersion: binaryauthorization.cnrm.cloud.google.com/v1beta1
  kind: BinaryAuthorizationPolicy
  metadata: {name: policy}
  spec:
    description: First
    defaultAdmissionRule: {evaluationMode: ALWAYS_DENY, enforcementMode: DRYRUN_AUDIT_LOG_ONLY}
    clusterAdmissionRules:
      us-central1-a.shop:
        evaluationMode: REQUIRE_ATTESTATION
        enforcementMode: ENFORCED_BLOCK_AND_AUDIT_LOG
        requireAttestationsBy: [{name: reviewed}]
cloud: binaryauthorization.googleapis.com/v1/projects/${PROJECT}/policy
created: {defaultAdmissionRule: {evaluationMode: ALWAYS_DENY}, clusterAdmissionRules: {us-central1-a.shop: {requireAttestationsBy: ["projects/${PROJECT}/attestors/reviewed"]}}}
edit:
  patch: {spec: {description: Second}}
  want: {description: Second}
drift:
  method: PATCH
  body: {description: Tampered}
remains: {description: Second}
