format: 1
resources:
  budgets:
    id: ${uuid}
    required: [amount]
