format: 1
resources:
  transferJobs:
    id: ${self.name | last | or serial | string}
    required: [projectId]
    deleted: ${self.status | is 'DELETED'}
    created:
      creationTime: ${now}
