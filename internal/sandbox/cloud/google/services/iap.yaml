format: 1
resources:
  brands:
    id: ${projectNumber}
    name: ${path | numbered}
    permanent: true
    created: {orgInternalOnly: true}
  identityAwareProxyClients:
    id: ${projectNumber}-${32 | hex}.apps.googleusercontent.com
    name: ${path | numbered}
    created:
      secret: GOCSPX-${28 | hex}
# Anything has settings, which are empty until they are written. They are written whole.
all:
  methods:
    getIapSettings:
      - reply: {name: "${path}"}
      - reply: ${'/settings/own' | prefix path | fetch | get '_settings'}
    updateIapSettings:
      - if: ${'/settings/own' | prefix path | fetch}
        delete: ${path}/settings/own
      - create: {in: "${path}/settings", id: own, body: {_settings: "${request}"}, implicit: true}
        reply: ${request}
