format: 1
resources:
  memberships:
    created: {state.code: READY, uniqueId: "${uuid}"}
  features:
    created: {resourceState.state: ACTIVE}
