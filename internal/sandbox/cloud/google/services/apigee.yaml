format: 1
resources:
  organizations:
    id: ${query.parent | last}
    name: ${id}
    created:
      projectId: ${id}
      createdAt: ${nowMillis | string}
      state: ACTIVE
    methods:
      # It changes nothing but the properties.
      update:
        - set: {properties.property: "${request.properties.property}"}
      setAddons:
        - set: {addonsConfig: "${request.addonsConfig}"}
  environments:
    name: ${id}
    created:
      createdAt: ${nowMillis | string}
      state: ACTIVE
