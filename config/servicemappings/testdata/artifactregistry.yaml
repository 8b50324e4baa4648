- kind: ArtifactRegistryRepository
  metadata: {name: images}
  spec:
    location: europe-west1
    format: DOCKER
    dockerConfig: {immutableTags: true}
    cleanupPolicyDryRun: false
    cleanupPolicies:
      - {id: old, action: DELETE, condition: {tagState: UNTAGGED, olderThan: 2592000s}}
      - &recent {id: recent, action: KEEP, mostRecentVersions: {keepCount: 10}}
- {kind: ArtifactRegistryRepository, metadata: {name: images}, edit: {cleanupPolicies: [*recent]}, adopt: true, changes: [spec.cleanupPolicies]}
- kind: ArtifactRegistryRepository
  metadata: {name: hub}
  spec: {location: europe-west1, format: DOCKER, mode: REMOTE_REPOSITORY, remoteRepositoryConfig: {dockerRepository: {publicRepository: DOCKER_HUB}}}
