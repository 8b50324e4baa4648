needs:
  - apiVersion: compute.cnrm.cloud.google.com/v1beta1
    kind: ComputeNetwork
    metadata: {name: office}
    spec:
      autoCreateSubnetworks: false
object:
  apiVersion: compute.cnrm.cloud.google.com/v1beta1
  kind: ComputeFirewall
  metadata: {name: web}
  spec:
    networkRef: {name: office}
    sourceRanges: [10.0.0.0/8]
    allow:
      - {protocol: tcp, ports: ["443"]}
cloud: compute.googleapis.com/compute/v1/projects/${PROJECT}/global/firewalls/web
created: {sourceRanges: [10.0.0.0/8], allowed: [{IPProtocol: tcp, ports: ["443"]}]}
edit:
  patch: {spec: {allow: [{protocol: tcp, ports: ["443", "8443"]}]}}
  want: {sourceRanges: [10.0.0.0/8], allowed: [{IPProtocol: tcp, ports: ["443", "8443"]}]}
drift:
  method: PATCH
  body: {sourceRanges: [0.0.0.0/0]}
