format: 1
resources:
  attestors:
    computed:
      userOwnedGrafeasNote?.delegationServiceAccountEmail: service-${projectNumber}@gcp-sa-binaryauthorization.iam.gserviceaccount.com
  policy:
    implicit:
      if: true
      body:
        globalPolicyEvaluationMode: ENABLE
        defaultAdmissionRule: {evaluationMode: ALWAYS_ALLOW, enforcementMode: ENFORCED_BLOCK_AND_AUDIT_LOG}
    unlisted: true
