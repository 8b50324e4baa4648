apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: networksecurity
spec:
  dclVersion: beta
  resources:
    - kind: NetworkSecurityAuthorizationPolicy
      type: networksecurity/AuthorizationPolicy
    - kind: NetworkSecurityClientTLSPolicy
      type: networksecurity/ClientTlsPolicy
    - kind: NetworkSecurityServerTLSPolicy
      type: networksecurity/ServerTlsPolicy
