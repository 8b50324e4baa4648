apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: networksecurity
spec:
  dclVersion: beta
  resources:
    - kind: NetworkSecurityAuthorizationPolicy
      type: networksecurity/AuthorizationPolicy
      iam: {url: "https://networksecurity.googleapis.com/v1/{projects/*/locations/*/authorizationPolicies/*}", conditions: true}
    - kind: NetworkSecurityClientTLSPolicy
      type: networksecurity/ClientTlsPolicy
      iam: {url: "https://networksecurity.googleapis.com/v1/{projects/*/locations/*/clientTlsPolicies/*}", conditions: true}
    - kind: NetworkSecurityServerTLSPolicy
      type: networksecurity/ServerTlsPolicy
      iam: {url: "https://networksecurity.googleapis.com/v1/{projects/*/locations/*/serverTlsPolicies/*}", conditions: true}
