format: 1
resources:
  functions:
    views:
      v1:
        status: ACTIVE
        httpsTrigger?.url: https://${path | after 'locations'}-${project}.cloudfunctions.net/${id}
