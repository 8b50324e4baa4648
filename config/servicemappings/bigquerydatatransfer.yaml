apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: bigquerydatatransfer
spec:
  provider: {name: google}
  resources:
    - kind: BigQueryDataTransferConfig
      type: google_bigquery_data_transfer_config
      alsoServed: [v1alpha1]
      observedState: true
      id: projects/{{project}}/locations/{{location}}/transferConfigs/{{name}}
      import: "{{project}} projects/{{project}}/locations/{{location}}/transferConfigs/{{name}}"
      list:
        url: https://bigquerydatatransfer.googleapis.com/v1/projects/{{project}}/locations/{{location}}/transferConfigs
        match: {display_name: displayName}
      containers:
        project: {ref: true}
      fields:
        location: {required: true}
        data_source_id: {name: dataSourceID}
        destination_dataset_id: {name: datasetRef, ref: {kind: BigQueryDataset}, forms: ["{{id}}", "projects/{{project}}/datasets/{{id}}"]}
        display_name: {required: false}
        email_preferences.enable_failure_email: {default: false}
        encryption_configuration.kms_key_name: {name: kmsKeyRef, ref: {kind: KMSCryptoKey, attribute: externalRef}, required: false}
        notification_pubsub_topic: {name: pubSubTopicRef, ref: {kind: PubSubTopic, attribute: externalRef}}
        # The provider sends sensitive_params among these, and an import then reports their keys.
        params: {ignoreKeys: [secret_access_key]}
        schedule: {aliases: {v2: {path: scheduleOptionsV2.timeBasedSchedule.schedule}}}
        schedule_options.start_time: {aliases: {v2: {path: scheduleOptionsV2.timeBasedSchedule.startTime}}}
        schedule_options.end_time: {aliases: {v2: {path: scheduleOptionsV2.timeBasedSchedule.endTime}}}
        sensitive_params: {unreadable: true}
        service_account_name: {name: serviceAccountRef, ref: {kind: IAMServiceAccount, attribute: email}, unreadable: true}
      unsupported:
        scheduleOptionsV2.eventDrivenSchedule: {pubSubSubscriptionRef: ref}
        scheduleOptionsV2.manualSchedule: {}
      status:
        observedState.datasetRegion: {from: datasetRegion, shape: string}
        observedState.error: {from: error, shape: {code: integer, message: string}}
        observedState.nextRunTime: {from: nextRunTime, shape: string}
        observedState.ownerInfo: {from: ownerInfo, shape: {email: string}}
        observedState.state: {from: state, shape: string}
        observedState.updateTime: {from: updateTime, shape: string}
        observedState.userID: {from: userId, shape: integer}
