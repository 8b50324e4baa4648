apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: backupdr
spec:
  provider: {name: google}
  resources:
    - kind: BackupDRBackupVault
      alsoServed: [v1alpha1]
      type: google_backup_dr_backup_vault
      id: projects/{{project}}/locations/{{location}}/backupVaults/{{backup_vault_id}}
      list:
        url: https://backupdr.googleapis.com/v1/projects/{{project}}/locations/{{location}}/backupVaults?view=BACKUP_VAULT_VIEW_FULL
        scan: {location: ["-"]}
        sweep: true
      containers: {project: {ref: true}}
      observedState: true
      fields:
        allow_missing: {omit: true}
        force_delete: {omit: true}
        force_update: &switch {local: true, default: false}
        ignore_backup_plan_references: *switch
        ignore_inactive_datasources: *switch
        backup_retention_inheritance: {unreadable: true}
        backup_count: {type: integer}
        total_stored_bytes: {type: integer}
      health: {state: "self.?state", pending: [CREATING], failed: [ERROR]}

    - kind: BackupDRBackupPlan
      alsoServed: [v1alpha1]
      type: google_backup_dr_backup_plan
      id: projects/{{project}}/locations/{{location}}/backupPlans/{{backup_plan_id}}
      list:
        url: https://backupdr.googleapis.com/v1/projects/{{project}}/locations/{{location}}/backupPlans
        scan: {location: ["-"]}
        sweep: true
      containers: {project: {ref: true}}
      observedState: true
      fields:
        backup_vault: {ref: {kind: BackupDRBackupVault, attribute: externalRef}}
        resource_type: &optional {required: false}
        backup_rules.rule_id: {name: ruleID, required: false}
        backup_rules.backup_retention_days: *optional
        backup_rules.standard_schedule: *optional
        backup_rules.standard_schedule.recurrence_type: *optional
        backup_rules.standard_schedule.time_zone: *optional
        backup_rules.standard_schedule.backup_window.start_hour_of_day: {default: 0}
        backup_rules.standard_schedule.week_day_of_month.day_of_week: *optional
        backup_rules.standard_schedule.week_day_of_month.week_of_month: *optional
      status:
        observedState.state: {from: state, shape: string}
      health:
        url: "https://backupdr.googleapis.com/v1/{{+externalRef}}"
        state: "self.?state"
        pending: [CREATING]
        failed: [INACTIVE]

    - kind: BackupDRBackupPlanAssociation
      alsoServed: [v1alpha1]
      type: google_backup_dr_backup_plan_association
      id: projects/{{project}}/locations/{{location}}/backupPlanAssociations/{{backup_plan_association_id}}
      list:
        url: https://backupdr.googleapis.com/v1/projects/{{project}}/locations/{{location}}/backupPlanAssociations
        scan: {location: ["-"]}
        sweep: true
      containers: {project: {ref: true}}
      observedState: true
      fields:
        backup_plan: {ref: {kind: BackupDRBackupPlan, attribute: externalRef}}
        resource:
          unreadable: true
          oneOf:
            computeInstanceRef: {ref: {kind: ComputeInstance, attribute: externalRef}}
        # The provider's report has no error details, and its error is a list.
        rules_config_info: {path: rulesConfigInfo}
      status:
        observedState.state: {from: state, shape: string}
        observedState.rulesConfigInfo: {from: rulesConfigInfo, shape: [{lastBackupError: {code: integer, details: [{typeURL: string, value: string}], message: string}, lastBackupState: string, lastSuccessfulBackupConsistencyTime: string, ruleID: string}]}
      health:
        url: "https://backupdr.googleapis.com/v1/{{+externalRef}}"
        state: "self.?state"
        pending: [CREATING]
        failed: [INACTIVE]
