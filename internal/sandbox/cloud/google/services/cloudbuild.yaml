format: 1
resources:
  triggers:
    id: ${uuid}
    name: ${self.name | or 'trigger'}
    aliases: ["${collection}/${self.name}"]
    wholeUpdate: true
    created:
      id: ${id}
      resourceName: ${path}
    before:
      create:
        - if: ${collection | list | where 'name' self.name}
          fail: {code: 409, message: "trigger (${self.name}) already exists"}
  workerPools:
    created: {state: RUNNING}
