apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: networkconnectivity
spec:
  dclVersion: ga
  resources:
    - kind: NetworkConnectivityHub
      type: networkconnectivity/Hub
    - kind: NetworkConnectivitySpoke
      type: networkconnectivity/Spoke
