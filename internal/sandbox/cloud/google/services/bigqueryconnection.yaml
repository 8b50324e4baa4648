format: 1
resources:
  connections:
    name: ${path | numbered}
    inputOnly: [credential]
    computed:
      hasCredential: ${self.cloudSql.credential | then true}
      cloudResource?.serviceAccountId: bqcx-${projectNumber}-${path | number 4}@gcp-sa-bigquery-condel.iam.gserviceaccount.com
      cloudSql?.serviceAccountId: service-${projectNumber}@gcp-sa-bigqueryconnection.iam.gserviceaccount.com
      spark?.serviceAccountId: bqcx-${projectNumber}-${path | number 4}@gcp-sa-bigquery-consp.iam.gserviceaccount.com
