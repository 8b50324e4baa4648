apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: iap
spec:
  dclVersion: ga
  resources:
    - kind: IAPBrand
      type: iap/Brand
    - kind: IAPIdentityAwareProxyClient
      type: iap/IdentityAwareProxyClient
      fields:
        secret: {secret: true}
