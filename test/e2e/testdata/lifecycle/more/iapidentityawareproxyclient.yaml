needs:
  - apiVersion: iap.cnrm.cloud.google.com/v1beta1
    kind: IAPBrand
    metadata: {name: shop}
    spec:
      applicationTitle: Shop
      supportEmail: help@example.com
object:
  apiVersion: iap.cnrm.cloud.google.com/v1beta1
  kind: IAPIdentityAwareProxyClient
  metadata: {name: admin}
  spec:
    brandRef: {name: shop}
    displayName: Admin
cloud: iap.googleapis.com/v1/${status.externalRef}
created: {displayName: Admin}
status: {secret: null}
adopt:
  patch: {spec: {resourceID: "${status.externalRef|last}"}}
