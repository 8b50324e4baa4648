object:
  apiVersion: dataproc.cnrm.cloud.google.com/v1beta1
  kind: DataprocCluster
  metadata: {name: batch, labels: {team: shop}}
  spec:
    location: us-central1
    config:
      masterConfig: {numInstances: 1}
      workerConfig: {numInstances: 2}
cloud: dataproc.googleapis.com/v1/projects/${PROJECT}/regions/us-central1/clusters/batch
created: {config: {workerConfig: {numInstances: 2}}, labels: {team: shop, managed-by-cnrm: "true"}}
status: {status: {state: RUNNING}}
edit:
  patch: {metadata: {labels: {team: data}}}
  want: {labels: {team: data}}
drift:
  method: PATCH
  body: {labels: {team: intruder}}
