format: 1
all:
  audit: {resource: "${path | replace '^projects/([^/]+)/locations/[^/]+' 'namespaces/$1'}"}
  wholeUpdate: true
  created:
    creator: ${caller}
    terminalCondition: &ready {type: Ready, state: CONDITION_SUCCEEDED, lastTransitionTime: "${now}"}
  computed:
    generation: ${old.generation | or value | plus 1 | string}
    observedGeneration: ${self.generation}
    lastModifier: ${caller}
  before:
    update:
      - {unset: [terminalCondition], set: {terminalCondition: *ready}}
  # A new spec is stored at once, and stays if it cannot be rolled out.
  eager: true
  during:
    create: &reconciling {reconciling: true, terminalCondition.state: CONDITION_RECONCILING}
    update: *reconciling
  failed:
    create: &failed {terminalCondition: {state: CONDITION_FAILED, message: "${item}"}}
    update: *failed
resources:
  locations/*/services:
    defaults:
      _socket: {port: 8080}
      ingress: INGRESS_TRAFFIC_ALL
      launchStage: GA
      traffic: [{type: TRAFFIC_TARGET_ALLOCATION_TYPE_LATEST, percent: 100}]
      template:
        timeout: 300s
        maxInstanceRequestConcurrency: 80
        serviceAccount: ${projectNumber}-compute@developer.gserviceaccount.com
        scaling.maxInstanceCount: 100
        containers[]:
          resources: {limits: {cpu: 1000m, memory: 512Mi}}
          ports: [{name: http1, containerPort: 8080}]
          startupProbe:
            {timeoutSeconds: 240, periodSeconds: 240, failureThreshold: 1, tcpSocket: "${this.httpGet | or this.grpc | not | then self._socket}"}
    created:
      uri: https://${id}-${projectNumber}.${parent | last}.run.app
    computed:
      latestCreatedRevision: ${path}/revisions/${id}-${self.generation}
      latestReadyRevision: ${self.latestCreatedRevision}
  locations/*/jobs:
    alwaysShown: [maxRetries]
    defaults:
      launchStage: GA
      template:
        taskCount: 1
        template: {maxRetries: 3, timeout: 600s}
