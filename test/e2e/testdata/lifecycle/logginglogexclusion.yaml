object:
  apiVersion: logging.cnrm.cloud.google.com/v1beta1
  kind: LoggingLogExclusion
  metadata: {name: chatter}
  spec:
    filter: severity<WARNING
    description: First
    disabled: true
cloud: logging.googleapis.com/v2/projects/${PROJECT}/exclusions/chatter
created: {filter: severity<WARNING, description: First, disabled: true}
edit:
  patch: {spec: {filter: severity<ERROR}}
  want: {filter: severity<ERROR, description: First}
drift:
  method: PATCH
  body: {filter: severity<DEBUG}
