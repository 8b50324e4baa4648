format: 1
resources:
  templates:
    methods:
      create:
        - create:
            in: ${parent}/jobs
            body:
              name: ${request.jobName}
              labels: ${request.environment.additionalUserLabels}
              environment:
                sdkPipelineOptions:
                  options:
                    templateLocation: ${request.gcsPath}
                    tempLocation: ${request.environment.tempLocation}
                    machineType: ${request.environment.machineType}
                    maxNumWorkers: ${request.environment.maxWorkers}
                    network: ${request.environment.network}
                    subnetwork: ${request.environment.subnetwork}
                    serviceAccountEmail: ${request.environment.serviceAccountEmail}
                serviceKmsKeyName: ${request.environment.kmsKeyName}
          reply: ${created}
  # The template is not read, so every job streams until it is stopped.
  jobs:
    id: ${19 | digits}
    name: ${self.name}
    required: [name]
    unlisted: ${self.currentState | is 'JOB_STATE_CANCELLED' 'JOB_STATE_DRAINED'}
    created:
      id: ${id}
      projectId: ${project}
      type: JOB_TYPE_STREAMING
      currentState: JOB_STATE_RUNNING
    methods:
      update:
        - if: ${request.requestedState | is 'JOB_STATE_CANCELLED'}
          set: {currentState: JOB_STATE_CANCELLED}
        - if: ${request.requestedState | is 'JOB_STATE_DRAINING' 'JOB_STATE_DRAINED'}
          set: {currentState: JOB_STATE_DRAINED}
