format: 1
resources:
  triggers:
    id: ${uuid}
    name: ${self.name | or 'trigger'}
    aliases: ["${collection}/${self.name}"]
    created:
      id: ${id}
      resourceName: ${path}
    before:
      create:
        - if: ${collection | list | where 'name' self.name}
          fail: {code: 409, message: "trigger (${self.name}) already exists"}
      # These are alternatives: setting one clears the others.
      update:
        - {if: "${request.build}", unset: [filename, gitFileSource]}
        - {if: "${request.filename}", unset: [build, gitFileSource]}
        - {if: "${request.gitFileSource}", unset: [build, filename]}
  workerPools:
    created: {state: RUNNING}
