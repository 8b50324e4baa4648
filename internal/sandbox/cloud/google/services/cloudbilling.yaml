format: 1
outlivesProject: true
resources:
  billingInfo:
    created:
      projectId: ${project}
    computed:
      billingEnabled: ${self.billingAccountName | not | not}
  billingAccounts:
    implicit: {if: true, body: {open: true, displayName: Sandbox billing account}}
