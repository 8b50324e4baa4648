claim: ${status.externalRef}
object:
  apiVersion: compute.cnrm.cloud.google.com/v1beta1
  kind: ComputeFirewallPolicy
  metadata: {name: baseline}
  spec:
    organizationRef: {external: organizations/1234}
    shortName: ${PROJECT}
    description: First
cloud: compute.googleapis.com/compute/beta/locations/global/firewallPolicies/${status.externalRef|last}
created: {description: First, parent: organizations/1234}
edit:
  patch: {spec: {description: Second}}
  want: {description: Second}
drift:
  method: PATCH
  body: {description: Tampered}
adopt:
  patch: {spec: {resourceID: "${status.externalRef|last}"}}
