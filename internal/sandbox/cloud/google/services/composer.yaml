format: 1
resources:
  environments:
    # Google's own provider spells these masks with capitals.
    tolerate:
      - config.DataRetentionConfig.AirflowMetadataRetentionConfig
      - config.DataRetentionConfig.TaskLogsRetentionConfig.StorageMode
      - config.EnvironmentSize
      - config.PrivateEnvironmentConfig.EnablePrivateBuildsOnly
      - config.PrivateEnvironmentConfig.EnablePrivateEnvironment
      - config.PrivateEnvironmentConfig.NetworkingType
      - config.RecoveryConfig.ScheduledSnapshotsConfig
      - config.ResilienceMode
      - config.WorkloadsConfig
    defaults:
      config:
        environmentSize: ENVIRONMENT_SIZE_SMALL
        nodeConfig.serviceAccount: ${projectNumber}-compute@developer.gserviceaccount.com
        privateEnvironmentConfig.privateClusterConfig: {}
        softwareConfig.imageVersion: composer-3-airflow-2.10.5-build.1
      storageConfig.bucket: ${parent | last}-${id}-${path | number 8}-bucket
    created:
      uuid: ${uuid}
      state: RUNNING
      config.airflowUri: https://${32 | hex}-dot-${parent | last}.composer.googleusercontent.com
      config.dagGcsPrefix: gs://${self.storageConfig.bucket}/dags
