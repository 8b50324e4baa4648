format: 1
resources:
  templates:
    methods:
      create:
        - create:
            in: ${parent}/jobs
            body: &job
              name: ${request.jobName}
              labels: ${request.environment.additionalUserLabels}
              _environment: ${request.environment | without 'additionalUserLabels'}
              _transformNameMapping: ${request.transformNameMapping}
              environment:
                sdkPipelineOptions:
                  options:
                    templateLocation: ${request.gcsPath | or query.gcsPath}
                    tempLocation: ${request.environment.tempLocation}
                    machineType: ${request.environment.machineType}
                    maxNumWorkers: ${request.environment.maxWorkers}
                    network: ${request.environment.network}
                    subnetwork: ${request.environment.subnetwork}
                    serviceAccountEmail: ${request.environment.serviceAccountEmail}
                  parameters: ${request.parameters}
                serviceKmsKeyName: ${request.environment.kmsKeyName}
          reply: ${created}
      # An update ends the job of that name, and starts one with a new ID.
      launch:
        - if: ${request.update}
          unless: &active ${'/jobs' | prefix parent | list | where 'name' request.jobName | where 'currentState' 'JOB_STATE_RUNNING'}
          fail: {message: "Could not find a running job named ${request.jobName} to update."}
        - each: *active
          if: ${request.update}
          at: ${parent}/jobs/${item.id}
          set: {currentState: JOB_STATE_UPDATED}
        - create: {in: "${parent}/jobs", body: *job}
          reply: {job: "${created}"}
  # An update starts a job with a new ID, which the old one then names.
  flexTemplates:
    methods:
      launch:
        - if: ${request.launchParameter.update}
          unless: &running ${'/jobs' | prefix parent | list | where 'name' request.launchParameter.jobName | where 'currentState' 'JOB_STATE_RUNNING'}
          fail: {message: "Could not find a running job named ${request.launchParameter.jobName} to update."}
        - each: *running
          if: ${request.launchParameter.update}
          at: ${parent}/jobs/${item.id}
          set: {currentState: JOB_STATE_UPDATED}
        - create:
            in: ${parent}/jobs
            body:
              name: ${request.launchParameter.jobName}
              labels: ${request.launchParameter.environment.additionalUserLabels}
              _launch: ${request.launchParameter | without 'jobName' 'update' 'containerSpecGcsPath' 'parameters'}
              environment:
                sdkPipelineOptions:
                  options:
                    templateLocation: ${request.launchParameter.containerSpecGcsPath}
                    maxNumWorkers: ${request.launchParameter.environment.maxWorkers}
                  parameters: ${request.launchParameter.parameters}
          reply: {job: "${created}"}
        - each: ${'/jobs' | prefix parent | list | where 'name' request.launchParameter.jobName | where 'currentState' 'JOB_STATE_UPDATED'}
          unless: ${item.replacedByJobId}
          at: ${parent}/jobs/${item.id}
          set: {replacedByJobId: "${created.id}"}
  # A job runs until it is stopped, or an outsider sets its currentState.
  jobs:
    id: ${19 | digits}
    name: ${self.name}
    required: [name]
    unlisted: &ended ${self.currentState | is 'JOB_STATE_CANCELLED' 'JOB_STATE_DRAINED' 'JOB_STATE_UPDATED' 'JOB_STATE_DONE' 'JOB_STATE_FAILED'}
    created:
      id: ${id}
      projectId: ${project}
      location: ${path | after 'locations' | or 'us-central1'}
      # The template is not read, so its name has to tell.
      type: ${self.environment.sdkPipelineOptions.options.templateLocation | matches '(?i)stream|pubsub|kafka' | then 'JOB_TYPE_STREAMING' | or 'JOB_TYPE_BATCH'}
      currentState: JOB_STATE_RUNNING
    before:
      create:
        - if: ${collection | list | where 'name' self.name | where 'currentState' 'JOB_STATE_RUNNING'}
          fail: {code: 409, message: "The workflow could not be created. Causes: There is already an active job named ${self.name}."}
    methods:
      update:
        - if: *ended
          fail: {status: FAILED_PRECONDITION, message: "Workflow modification failed. Job has terminated in state ${self.currentState}."}
        - if: ${request.requestedState | is 'JOB_STATE_CANCELLED'}
          set: {currentState: JOB_STATE_CANCELLED}
        - if: ${request.requestedState | is 'JOB_STATE_DRAINING' 'JOB_STATE_DRAINED'}
          set: {currentState: JOB_STATE_DRAINED}
