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
  envgroups:
    name: ${id}
    created: {state: ACTIVE}
  attachments:
    id: ${uuid}
    name: ${id}
    required: [environment]
  instances:
    name: ${id}
    required: [location]
    defaults: {peeringCidrRange: SLASH_22}
    inputOnly: [ipRange]
    created:
      state: ACTIVE
      host: ${'10.128.0.0/12' | address serial}
      port: "443"
  endpointAttachments:
    required: [location, serviceAttachment]
    created:
      state: ACTIVE
      connectionState: ACCEPTED
      host: ${'7.0.0.0/16' | address serial}
