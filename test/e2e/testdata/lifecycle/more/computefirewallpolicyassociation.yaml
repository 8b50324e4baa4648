needs:
  - apiVersion: compute.cnrm.cloud.google.com/v1beta1
    kind: ComputeFirewallPolicy
    metadata: {name: baseline}
    spec:
      organizationRef: {external: organizations/1234}
      shortName: ${PROJECT}
object:
  apiVersion: compute.cnrm.cloud.google.com/v1beta1
  kind: ComputeFirewallPolicyAssociation
  metadata: {name: attached}
  spec:
    resourceID: ${PROJECT}
    firewallPolicyRef: {name: baseline}
    attachmentTargetRef: {external: folders/5678}
cloud: compute.googleapis.com/compute/beta/locations/global/firewallPolicies?parentId=organizations/1234&filter=shortName=${PROJECT}
created: {items: [{associations: [{attachmentTarget: folders/5678}]}]}
remains: {items: [{associations: []}]}
