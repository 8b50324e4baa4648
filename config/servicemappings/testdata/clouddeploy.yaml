- kind: CloudDeployDeliveryPipeline
  metadata: {name: web}
  spec:
    location: us-central1
    serialPipeline:
      stages:
        - {targetID: staging, profiles: [staging]}
        - targetID: production
          strategy: {canary: {customCanaryDeployment: {phaseConfigs: [{phaseID: stable, percentage: 100}]}}}
