claim: billingAccounts/0A0A0A-1B1B1B-2C2C2C
object:
  apiVersion: billingbudgets.cnrm.cloud.google.com/v1beta1
  kind: BillingBudgetsBudget
  metadata: {name: monthly}
  spec:
    billingAccountRef: {external: 0A0A0A-1B1B1B-2C2C2C}
    displayName: First
    amount: {specifiedAmount: {currencyCode: EUR, units: 100}}
    thresholdRules: [{thresholdPercent: 0.5}]
cloud: billingbudgets.googleapis.com/v1/billingAccounts/0A0A0A-1B1B1B-2C2C2C/budgets/${status.externalRef|last}
created: {displayName: First, amount: {specifiedAmount: {units: "100"}}}
edit:
  patch: {spec: {displayName: Second}}
  want: {displayName: Second}
drift:
  method: PATCH
  body: {displayName: Tampered}
adopt:
  patch: {spec: {resourceID: "${status.externalRef|last}"}}
