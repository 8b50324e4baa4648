apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: bigquery
spec:
  provider: {name: google}
  resources:
    - kind: BigQueryDataset
      type: google_bigquery_dataset
      id: projects/{{project}}/datasets/{{dataset_id}}
      list:
        url: https://bigquery.googleapis.com/bigquery/v2/projects/{{project}}/datasets?maxResults=1000
        names: {dataset_id: datasetReference.datasetId}
      containers:
        project: {ref: true}
      fields:
        default_encryption_configuration.kms_key_name: &key
          {name: kmsKeyRef, ref: {kind: KMSCryptoKey, attribute: externalRef}, required: false}
        delete_contents_on_destroy: {directive: true}
      status:
        observedState.location: {from: location}
      iam:
        url: https://bigquery.googleapis.com/bigquery/v2/{projects/*/datasets/*}
        style: dataset
        conditions: true
        specField: access

    - kind: BigQueryTable
      type: google_bigquery_table
      id: projects/{{project}}/datasets/{{dataset_id}}/tables/{{table_id}}
      list:
        url: https://bigquery.googleapis.com/bigquery/v2/projects/{{project}}/datasets/{{dataset_id}}/tables?maxResults=1000
        names: {table_id: tableReference.tableId}
      fields:
        dataset_id: &dataset {name: datasetRef, ref: {kind: BigQueryDataset}}
        encryption_configuration.kms_key_name: *key
        labels: {}
        # The provider would drop, with its data, a column that is not declared.
        schema:
          json: true
          retain: name
          compare: columnTypes
          description: The columns, as a JSON list. A column that the table has and this list lacks is kept.
        external_data_configuration.schema: {unreadable: true}
        ignore_auto_generated_schema: {local: true}
        ignore_schema_changes: {local: true}
        # BigQuery has one switch under two names, and an import reads only this one.
        require_partition_filter:
          aliases:
            partitionFilter: {path: timePartitioning.requirePartitionFilter, fallback: true}
        time_partitioning.require_partition_filter: {omit: true}
        schema_foreign_type_info: {unreadable: true}
        table_metadata_view: {omit: true}
        view.use_legacy_sql: {default: true}
      status:
        observedState: {shape: {}}
      iam: {url: "https://bigquery.googleapis.com/bigquery/v2/{projects/*/datasets/*/tables/*}", style: post, policyVersion: 1}
      laterSteps:
        - {does: set the schema of a view or an external table, redone: true}

    - kind: BigQueryRoutine
      type: google_bigquery_routine
      id: projects/{{project}}/datasets/{{dataset_id}}/routines/{{routine_id}}
      list:
        url: https://bigquery.googleapis.com/bigquery/v2/projects/{{project}}/datasets/{{dataset_id}}/routines
        names: {routine_id: routineReference.routineId}
      containers:
        project: {ref: true}
      fields:
        dataset_id: *dataset
        routine_type: {required: false}

    # A job cannot be changed or deleted. Deleting the object leaves its record.
    - kind: BigQueryJob
      type: google_bigquery_job
      id: projects/{{project}}/jobs/{{job_id}}
      import: projects/{{project}}/jobs/{{job_id}}/location/{{location}}
      immutableLabels: true
      fields:
        location: {default: US}
        copy.destination_encryption_configuration.kms_key_name: *key
        # An import gives the short name, and the provider would replace the job.
        copy.destination_table.table_id: &table {name: tableRef, ref: {kind: BigQueryTable, attribute: externalRef}, unreadable: true}
        copy.source_tables.table_id: *table
        extract.source_table.table_id: *table
        load.destination_encryption_configuration.kms_key_name: *key
        load.destination_table.table_id: *table
        query.default_dataset.dataset_id: {name: datasetRef, ref: {kind: BigQueryDataset, attribute: externalRef}, unreadable: true}
        query.destination_encryption_configuration.kms_key_name: *key
        query.destination_table.table_id: *table
      health:
        state: "self.?status[?0].error_result[?0].hasValue() ? 'FAILED' : self.?status[?0].state.orValue('')"
        pending: [PENDING, RUNNING]
        failed: [FAILED]
        message: "self.?status[?0].error_result[?0].message"
