format: 1
resources:
  sinks:
    name: ${id}
    required: [destination]
    created:
      writerIdentity: serviceAccount:service-${parent | number 12}@gcp-sa-logging.iam.gserviceaccount.com
  exclusions:
    required: [filter]
    name: ${id}
  buckets:
    implicit:
      if: ${id | is '_Default' '_Required'}
    deleted: ${self.lifecycleState | is 'DELETE_REQUESTED'}
    defaults: {retentionDays: 30}
    created: {lifecycleState: ACTIVE}
    methods:
      delete:
        - if: ${self.lifecycleState | is 'DELETE_REQUESTED'}
          fail: {status: FAILED_PRECONDITION, message: The bucket is already deleted.}
        - set: {lifecycleState: DELETE_REQUESTED}
      undelete:
        - set: {lifecycleState: ACTIVE}
