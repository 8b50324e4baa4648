format: 1
resources:
  certificateAuthorities:
    deleted: ${self.state | is 'DELETED'}
    created:
      state: ${self.type | is 'SUBORDINATE' | then 'AWAITING_USER_ACTIVATION' | or 'STAGED'}
      tier: ${parent | fetch | get 'tier'}
    methods:
      enable:
        - set: {state: ENABLED}
      disable:
        - set: {state: DISABLED}
      delete:
        - if: ${self.state | is 'ENABLED' 'DELETED'}
          fail: {status: FAILED_PRECONDITION, message: The certificate authority must be disabled or staged.}
        - set: {state: DELETED, deleteTime: "${now}", expireTime: "${'720h' | fromNow}"}
      undelete:
        - {unset: [deleteTime, expireTime], set: {state: DISABLED}}
  certificates:
    permanent: true
    methods:
      revoke:
        - set: {revocationDetails: {revocationState: "${request.reason}", revocationTime: "${now}"}}
