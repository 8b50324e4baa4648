object:
  apiVersion: dataproc.cnrm.cloud.google.com/v1beta1
  kind: DataprocWorkflowTemplate
  metadata: {name: report}
  spec:
    location: us-central1
    placement: {clusterSelector: {clusterLabels: {team: shop}}}
    jobs: [{stepId: count, sparkJob: {mainClass: com.example.Count}}]
cloud: dataproc.googleapis.com/v1/projects/${PROJECT}/locations/us-central1/workflowTemplates/report
created: {placement: {clusterSelector: {clusterLabels: {team: shop}}}}
