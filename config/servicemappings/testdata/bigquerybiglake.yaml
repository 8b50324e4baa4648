- kind: BigLakeTable
  metadata: {name: events}
  spec: {type: HIVE, parentDatabaseRef: {external: projects/demo/locations/us/catalogs/c/databases/d}}
  given:
    - {url: "biglake.googleapis.com/v1/projects/demo/locations/us/catalogs?catalogId=c"}
    - {url: "biglake.googleapis.com/v1/projects/demo/locations/us/catalogs/c/databases?databaseId=d"}
