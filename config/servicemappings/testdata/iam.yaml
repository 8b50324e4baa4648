- {kind: IAMServiceAccount, metadata: {name: deployer}, spec: {displayName: Deployer}}
- {kind: IAMServiceAccountKey, metadata: {name: deployer}, spec: {serviceAccountRef: {name: deployer}}}
- {kind: IAMCustomRole, metadata: {name: reader}, spec: {title: Reader, permissions: [storage.objects.get]}}
- {kind: IAMServiceAccount, metadata: {name: deployer}, edit: {disabled: true}, changes: [spec.disabled]}
- {kind: IAMServiceAccount, metadata: {name: deployer}, adopt: true, spec: {}}
- {kind: IAMCustomRole, metadata: {name: reader}, edit: {permissions: [storage.objects.list, storage.objects.get], stage: BETA}, changes: [spec.permissions, spec.stage]}
# A deleted role keeps its name, and applying it again restores it.
- {kind: IAMCustomRole, metadata: {name: reader}, delete: true}
- {kind: IAMCustomRole, metadata: {name: reader}, spec: {title: Reader, permissions: [storage.buckets.get]}}
