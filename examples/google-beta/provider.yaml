# Pass this folder as --mappings to serve Google's kinds through google-beta.
apiVersion: pontoon.dev/v1alpha1
kind: Provider
metadata:
  name: google
spec:
  substitute: true
  source: hashicorp/google-beta
  version: 7.33.0
