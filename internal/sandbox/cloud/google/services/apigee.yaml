format: 1
resources:
  organizations:
    id: ${query.parent | last}
    name: ${id}
    created:
      projectId: ${id}
      createdAt: ${nowMillis | string}
      state: ACTIVE
  environments:
    name: ${id}
    created:
      createdAt: ${nowMillis | string}
      state: ACTIVE
