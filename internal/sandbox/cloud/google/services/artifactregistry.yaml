format: 1
resources:
  repositories:
    required: [format]
    immutable: [format]
    defaults: {mode: STANDARD_REPOSITORY}
    created:
      registryUri: ${parent | last}-${self.format | lower}.pkg.dev/${project}/${id}
