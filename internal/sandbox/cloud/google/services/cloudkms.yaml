format: 1
resources:
  keyRings:
    idPattern: '[\w-]{1,63}'
    permanent: true
  cryptoKeys:
    idPattern: '[\w-]{1,63}'
    permanent: true
    maskRequired: true
    required: [purpose]
    defaults:
      destroyScheduledDuration: 2592000s
      versionTemplate: {algorithm: GOOGLE_SYMMETRIC_ENCRYPTION, protectionLevel: SOFTWARE}
    views:
      v1:
        primary: ${self._primary | fetch}
    after:
      create:
        - unless: ${query.skipInitialVersionCreation | is 'true'}
          create: {in: "${path}/cryptoKeyVersions", implicit: true}
        - if: ${self.purpose | is 'ENCRYPT_DECRYPT'}
          set: {_primary: "${created.name}"}
    methods:
      updatePrimaryVersion:
        - set: {_primary: "${path}/cryptoKeyVersions/${request.cryptoKeyVersionId}"}
  cryptoKeyVersions:
    id: ${collection | list | count | plus 1}
    permanent: true
    defaults:
      state: ENABLED
    created:
      generateTime: ${now}
      algorithm: ${parent | fetch | get 'versionTemplate.algorithm'}
      protectionLevel: ${parent | fetch | get 'versionTemplate.protectionLevel'}
    methods:
      destroy:
        - unless: ${self.state | is 'ENABLED' 'DISABLED'}
          fail: {status: FAILED_PRECONDITION, message: "${path} is in state ${self.state}."}
        - set:
            state: DESTROY_SCHEDULED
            destroyTime: ${parent | fetch | get 'destroyScheduledDuration' | fromNow}
      restore:
        - {unset: [destroyTime], set: {state: DISABLED}}
  keyHandles:
    permanent: true
    required: [resourceTypeSelector]
    created:
      kmsKey: ${parent}/keyRings/autokey/cryptoKeys/${projectNumber}-${16 | hex}
  importJobs:
    permanent: true
    created: {state: ACTIVE, generateTime: "${now}", expireTime: "${'72h' | fromNow}"}
