apiVersion: pontoon.dev/v1alpha1
kind: Blueprint
metadata:
  name: database
spec:
  description: A Cloud SQL instance with one database, its user and a Secret to connect with.
  parameters:
    required: [region]
    properties:
      region: {type: string}
      version: {type: string, default: POSTGRES_16, pattern: ^(POSTGRES|MYSQL)_}
      tier: {type: string, default: db-custom-1-3840}
      highAvailability: {type: boolean, default: false}
      backups: {type: boolean, default: true}
      privateNetwork:
        description: A ComputeNetwork with a service connection. Without one, the instance has a public address.
        type: string
      database: &name {type: string, default: app, pattern: "^[a-z][a-z0-9_]*$", maxLength: 32}
      user: *name
  # No parameter is part of an object's name. A new name for the database is then
  # refused as an immutable change, where it would otherwise prune the old one.
  members:
    - name: instance
      object:
        apiVersion: sql.cnrm.cloud.google.com/v1beta1
        kind: SQLInstance
        metadata:
          name: ${set.name}
        spec:
          region: ${params.region}
          databaseVersion: ${params.version}
          settings:
            tier: ${params.tier}
            edition: ENTERPRISE
            availabilityType: "${params.highAvailability ? 'REGIONAL' : 'ZONAL'}"
            backupConfiguration:
              enabled: ${params.backups}
              binaryLogEnabled: "${params.version.startsWith('MYSQL') ? optional.of(params.backups) : optional.none()}"
            ipConfiguration:
              sslMode: ENCRYPTED_ONLY
              ipv4Enabled: ${!has(params.privateNetwork)}
              privateNetworkRef: "${params.?privateNetwork.optMap(name, {'name': name})}"

    - name: password
      object:
        apiVersion: v1
        kind: Secret
        metadata:
          name: ${set.name}-password
          annotations:
            pontoon.dev/generate: password

    - name: user
      after: [instance, password]
      object:
        apiVersion: sql.cnrm.cloud.google.com/v1beta1
        kind: SQLUser
        metadata:
          name: ${set.name}
        spec:
          resourceID: ${params.user}
          instanceRef:
            name: ${set.name}
          password:
            valueFrom:
              secretKeyRef:
                name: ${set.name}-password
                key: password

    # PostgreSQL cannot drop a user who owns tables, so the database must go first.
    - name: database
      after: [user]
      object:
        apiVersion: sql.cnrm.cloud.google.com/v1beta1
        kind: SQLDatabase
        metadata:
          name: ${set.name}
        spec:
          resourceID: ${params.database}
          instanceRef:
            name: ${set.name}

    - name: outputs
      after: [database]
      object:
        apiVersion: v1
        kind: Secret
        metadata:
          name: ${set.name}-connection
        stringData:
          host: "${has(params.privateNetwork) ? members.instance.status.privateIpAddress : members.instance.status.publicIpAddress}"
          port: "${params.version.startsWith('MYSQL') ? '3306' : '5432'}"
          connectionName: ${members.instance.status.connectionName}
          database: ${params.database}
          user: ${params.user}
        data:
          password: ${members.password.data.password}
