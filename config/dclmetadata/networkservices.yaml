apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: networkservices
spec:
  dclVersion: beta
  resources:
    - kind: NetworkServicesEndpointPolicy
      type: networkservices/EndpointPolicy
    - kind: NetworkServicesGRPCRoute
      type: networkservices/GrpcRoute
    - kind: NetworkServicesGateway
      type: networkservices/Gateway
    - kind: NetworkServicesHTTPRoute
      type: networkservices/HttpRoute
    - kind: NetworkServicesMesh
      type: networkservices/Mesh
    - kind: NetworkServicesTCPRoute
      type: networkservices/TcpRoute
    - kind: NetworkServicesTLSRoute
      type: networkservices/TlsRoute
