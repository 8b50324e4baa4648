# What holds for every resource of every service. A field that a resource's
# schema lacks is never shown.
format: 1
all:
  name: ${path}
  guards: [etag]
  created:
    createTime: ${now}
    uid: ${uuid}
  computed:
    updateTime: ${now}
