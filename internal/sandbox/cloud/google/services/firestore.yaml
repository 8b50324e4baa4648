format: 1
resources:
  databases:
    required: [locationId, type]
    defaults:
      concurrencyMode: PESSIMISTIC
      databaseEdition: STANDARD
      appEngineIntegrationMode: DISABLED
      deleteProtectionState: DELETE_PROTECTION_DISABLED
      pointInTimeRecoveryEnablement: POINT_IN_TIME_RECOVERY_DISABLED
    before:
      delete:
        - if: ${self.deleteProtectionState | is 'DELETE_PROTECTION_ENABLED'}
          fail: {status: FAILED_PRECONDITION, message: "The database has delete protection enabled."}
  indexes:
    id: CICAg${7 | hex}
    defaults: {queryScope: COLLECTION}
    created: {state: READY}
