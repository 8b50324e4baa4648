apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: osconfig
spec:
  dclVersion: beta
  resources:
    - kind: OSConfigGuestPolicy
      type: osconfig/GuestPolicy
    - kind: OSConfigOSPolicyAssignment
      type: osconfig/OSPolicyAssignment
