service: logging
resources:
  - kind: LoggingLogExclusion
