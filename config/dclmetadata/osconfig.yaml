apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: osconfig
spec:
  dclVersion: beta
  # The default quota is 60 reads and 60 writes a minute for each user.
  qps: 1
  resources:
    - kind: OSConfigGuestPolicy
      type: osconfig/GuestPolicy
      list:
        url: https://osconfig.googleapis.com/v1beta/projects/{{project}}/guestPolicies
        sweep: true
    - kind: OSConfigOSPolicyAssignment
      type: osconfig/OSPolicyAssignment
      list:
        url: https://osconfig.googleapis.com/v1/projects/{{project}}/locations/{{location}}/osPolicyAssignments
        scan: {location: [zones]}
        sweep: true
      fields:
        skipAwaitRollout: {local: true}
      health: {state: "self.?rolloutState", pending: [IN_PROGRESS], failed: [CANCELLED]}
