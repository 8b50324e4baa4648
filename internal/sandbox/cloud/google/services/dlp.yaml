format: 1
resources:
  storedInfoTypes:
    computed:
      currentVersion: {config: "${request.config}", state: READY}
