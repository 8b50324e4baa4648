- kind: BackupDRBackupVault
  metadata: {name: vault}
  spec: {location: us-central1, backupMinimumEnforcedRetentionDuration: 86400s, ignoreInactiveDatasources: true, annotations: {a: b}}
- kind: BackupDRBackupPlan
  metadata: {name: daily}
  spec:
    location: us-central1
    backupVaultRef: {name: vault}
    resourceType: compute.googleapis.com/Instance
    backupRules:
      - {ruleID: daily, backupRetentionDays: 5, standardSchedule: {recurrenceType: DAILY, timeZone: UTC, backupWindow: {endHourOfDay: 6}}}
- kind: BackupDRBackupPlanAssociation
  metadata: {name: web}
  spec:
    location: us-central1
    backupPlanRef: {name: daily}
    resourceType: compute.googleapis.com/Instance
    resource: {computeInstanceRef: {external: projects/demo/zones/us-central1-a/instances/web}}
