apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: billingbudgets
spec:
  dclVersion: ga
  resources:
    - kind: BillingBudgetsBudget
      type: billingbudgets/Budget
      list:
        url: https://billingbudgets.googleapis.com/v1/billingAccounts/{{billingAccount}}/budgets
        match: {displayName: displayName}
