needs:
  - apiVersion: monitoring.cnrm.cloud.google.com/v1beta1
    kind: MonitoringGroup
    metadata: {name: machines}
    spec:
      displayName: Machines
      filter: resource.type="gce_instance"
object:
  apiVersion: monitoring.cnrm.cloud.google.com/v1beta1
  kind: MonitoringGroup
  metadata: {name: europe}
  spec:
    displayName: First
    filter: resource.metadata.region="europe-west1"
    parentRef: {name: machines}
cloud: monitoring.googleapis.com/v3/projects/${PROJECT}/groups/${status.externalRef|last}
created: {displayName: First}
edit:
  patch: {spec: {displayName: Second}}
  want: {displayName: Second}
drift:
  method: PATCH
  body: {displayName: Tampered}
adopt:
  patch: {spec: {resourceID: "${status.externalRef|last}"}}
