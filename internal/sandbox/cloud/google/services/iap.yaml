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
