format: 1
resources:
  services:
    name: ${path | numbered}
    implicit: {if: true, body: {state: DISABLED}}
    unlisted: ${self.state | is 'DISABLED'}
    created:
      parent: ${parent | numbered}
      config.name: ${id}
    methods:
      enable:
        - set: {state: ENABLED}
          reply: {service: "${self}"}
      disable:
        - set: {state: DISABLED}
          reply: {service: "${self}"}
      batchEnable:
        - each: ${request.serviceIds}
          at: ${collection}/${item}
          set: {state: ENABLED}
      generateServiceIdentity:
        - reply:
            email: service-${projectNumber}@gcp-sa-${id | replace '\..*' ''}.iam.gserviceaccount.com
            uniqueId: ${path | number 21}
