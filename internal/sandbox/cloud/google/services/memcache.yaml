format: 1
resources:
  instances:
    methods:
      upgrade:
        - set: {memcacheVersion: "${request.memcacheVersion}"}
