object:
  apiVersion: iam.cnrm.cloud.google.com/v1beta1
  kind: IAMServiceAccount
  metadata: {name: invoicing}
  spec:
    displayName: Invoicing
cloud: iam.googleapis.com/v1/projects/${PROJECT}/serviceAccounts/invoicing@${PROJECT}.iam.gserviceaccount.com
created: {displayName: Invoicing, uniqueId: "${status.uniqueId}"}
status:
  email: invoicing@${PROJECT}.iam.gserviceaccount.com
  member: serviceAccount:invoicing@${PROJECT}.iam.gserviceaccount.com
edit:
  patch: {spec: {displayName: Sends invoices}}
  want: {displayName: Sends invoices}
drift:
  method: PATCH
  body: {serviceAccount: {displayName: Intruder}, updateMask: displayName}
