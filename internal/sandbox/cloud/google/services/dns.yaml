format: 1
legacy: true
operation: {id: "${this.name}", status: done, startTime: "${now}", type: "${method | upper}"}
all:
  audit: {resource: "${path | replace '^projects/[^/]+/([^/]+/[^/]+).*' '$1'}"}
  name: ${self.name}
resources:
  managedZones:
    id: ${self.name}
    required: [dnsName]
    immutable: [name, dnsName]
    listBy: {dnsName: dnsName}
    defaults:
      visibility: public
      cloudLoggingConfig: {}
      forwardingConfig?.targetNameServers[]: {ipv4Address: "", ipv6Address: ""}
    created:
      id: ${18 | digits}
      creationTime: ${now}
      nameServers: [ns-cloud-a1.googledomains.com., ns-cloud-a2.googledomains.com.]
    before:
      create: &dropEmptyVisibility
        - unless: ${self.privateVisibilityConfig.networks | or self.privateVisibilityConfig.gkeClusters}
          unset: [privateVisibilityConfig]
      update: *dropEmptyVisibility
      delete:
        - if: ${'/rrsets' | prefix path | list | count | above 2}
          fail: {reason: containerNotEmpty, message: "The resource named '${id}' cannot be deleted because it is not empty."}
    after:
      create:
        - create:
            in: ${path}/rrsets
            implicit: true
            body: {name: "${self.dnsName}", type: NS, ttl: 21600, rrdatas: "${self.nameServers}"}
        - create:
            in: ${path}/rrsets
            implicit: true
            body:
              name: ${self.dnsName}
              type: SOA
              ttl: 21600
              rrdatas: [ns-cloud-a1.googledomains.com. cloud-dns-hostmaster.google.com. 1 21600 3600 259200 300]
  rrsets:
    id: ${self.name}/${self.type}
    immutable: [name, type]
    listBy: {name: name, type: type}
  changes:
    id: ${serial}
    unlisted: true
    created: {id: "${id}", status: done, startTime: "${now}"}
    before:
      create:
        - each: ${self.deletions}
          delete: ${parent}/rrsets/${item.name}/${item.type}
        - each: ${self.additions}
          create: {in: "${parent}/rrsets", body: "${item}"}
  policies:
    id: ${self.name}
    created: {id: "${18 | digits}"}
