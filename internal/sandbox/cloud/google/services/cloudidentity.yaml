format: 1
# Its operations are done at once and have no name.
operation: {name: ""}
resources:
  groups:
    id: ${15 | hex}
    required: [parent, groupKey.id, labels]
    immutable: [groupKey, parent]
  memberships:
    id: ${21 | digits}
    required: [preferredMemberKey.id]
    created: {type: USER}
    methods:
      modifyMembershipRoles:
        - each: ${request.addRoles}
          append: {roles: "${item}"}
        - each: ${request.removeRoles}
          remove: {roles: {name: "${item}"}}
        - each: ${request.updateRolesParams}
          remove: {roles: {name: "${item.membershipRole.name}"}}
          append: {roles: "${item.membershipRole}"}
        - reply: {membership: "${self}"}
