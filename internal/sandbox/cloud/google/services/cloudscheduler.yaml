format: 1
resources:
  jobs:
    defaults: {timeZone: Etc/UTC}
    created: {state: ENABLED}
    computed:
      userUpdateTime: ${now}
    methods:
      pause:
        - set: {state: PAUSED}
      resume:
        - set: {state: ENABLED}
