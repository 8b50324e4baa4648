object:
  apiVersion: iap.cnrm.cloud.google.com/v1beta1
  kind: IAPBrand
  metadata: {name: shop}
  spec:
    applicationTitle: Shop
    supportEmail: help@example.com
cloud: iap.googleapis.com/v1/projects/${PROJECT}/brands/${status.externalRef|last}
created: {applicationTitle: Shop}
adopt:
  patch: {spec: {resourceID: "${status.externalRef|last}"}}
remains: {applicationTitle: Shop}
