apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: bigquerybiglake
spec:
  provider: {name: google}
  resources:
    - kind: BigLakeTable
      type: google_biglake_table
      alsoServed: [v1alpha1]
      observedState: true
      id: "{{+database}}/tables/{{name}}"
      fields:
        database: {name: parentDatabaseRef, ref: {kind: BigLakeDatabase, attribute: externalRef}, required: true}
        hive_options.storage_descriptor.location_uri: {name: locationURI}
      unsupported:
        hiveOptions.storageDescriptor.serdeInfo: {serializationLib: string}
