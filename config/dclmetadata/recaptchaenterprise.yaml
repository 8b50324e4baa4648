apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: recaptchaenterprise
spec:
  dclVersion: ga
  resources:
    - kind: RecaptchaEnterpriseKey
      type: recaptchaenterprise/Key
