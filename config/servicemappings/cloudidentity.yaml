apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: cloudidentity
spec:
  provider: {name: google}
  resources:
    - kind: CloudIdentityGroup
      type: google_cloud_identity_group
      id: groups/{{name}}
      list:
        url: https://cloudidentity.googleapis.com/v1/groups?parent={{+parent}}
        match: {group_key.id: groupKey.id}
        unique: true
      # These labels say what sort of group it is; metadata.labels are not among them.
      labels: "-"
      fields:
        initial_group_config: {createOnly: true}
        additional_group_keys: {path: observedState.additionalGroupKeys}

    - kind: CloudIdentityMembership
      type: google_cloud_identity_group_membership
      id: groups/{{group}}/memberships/{{name}}
      list:
        url: https://cloudidentity.googleapis.com/v1/groups/{{group}}/memberships?view=FULL
        match: {preferred_member_key.id: preferredMemberKey.id}
        unique: true
        sweep: true
      fields:
        create_ignore_already_exists: {omit: true}
        group: {ref: {kind: CloudIdentityGroup, attribute: externalRef}, forms: ["groups/{{short}}", "{{short}}"]}
        preferred_member_key.id: {aliases: {memberID: {path: memberKey.id}}}
        preferred_member_key.namespace: {aliases: {memberNamespace: {path: memberKey.namespace}}}
        roles.expiry_detail.expire_time: {required: false}
      # Only the server sets it.
      ignored:
        roles.restrictionEvaluations: {memberRestrictionEvaluation: {state: string}}
      status:
        deliverySetting: {from: deliverySetting, shape: string}
        displayName: {shape: {familyName: string, fullName: string, givenName: string}}
      laterSteps:
        - {of: update, does: change each setting in a call of its own, redone: true}
