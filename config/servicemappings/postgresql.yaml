apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: postgresql
spec:
  provider:
    source: cyrilgdn/postgresql
    version: 1.26.0
    credentials: [password, clientcert.key]
    addresses: [host]
    defaults: {categories: [postgresql], numbers: integer}
  # A name means something only on one server, so each ID begins with the ProviderConfig.
  resources:
    - kind: PostgreSQLRole
      description: A role or user of a PostgreSQL server.
      type: postgresql_role
      id: "{{server}}/roles/{{name}}"
      import: "{{name}}"
      needsProviderConfig: true
      fields:
        server: &server {virtual: true, from: providerConfig}
        # The provider doubles each backslash, and so would set another password.
        password: {unreadable: true, sendOnAdoption: true, pattern: '^[^\\]*$'}
        roles: {ref: {kind: PostgreSQLRole}}
        skip_reassign_owned: {local: true}
        # The deletion-policy annotation decides this.
        skip_drop_role: {value: false, local: true}
        encrypted: {omit: true}
        encrypted_password: {omit: true}

    - kind: PostgreSQLDatabase
      description: A database of a PostgreSQL server.
      type: postgresql_database
      id: "{{server}}/databases/{{name}}"
      import: "{{name}}"
      needsProviderConfig: true
      fields:
        server: *server
        owner: {ref: {kind: PostgreSQLRole}}
        template: {createOnly: true}
        alter_object_ownership: {local: true}

    - kind: PostgreSQLSchema
      description: A schema of a PostgreSQL database.
      type: postgresql_schema
      id: "{{server}}/databases/{{database}}/schemas/{{name}}"
      import: "{{database}}.{{name}}"
      needsProviderConfig: true
      fields:
        server: *server
        database: {ref: {kind: PostgreSQLDatabase}, required: true}
        owner: {ref: {kind: PostgreSQLRole}}
        drop_cascade: {local: true, default: false}
        if_not_exists: {value: true, local: true}
        policy: {omit: true}

    - kind: PostgreSQLGrant
      description: All of one role's privileges on a database, on a schema, or on every object of one type in a schema.
      type: postgresql_grant
      id: "{{server}}/databases/{{database}}[/schemas/{{schema}}]/grants/{{object_type}}/{{role}}"
      skipImport: true
      needsProviderConfig: true
      fields:
        server: *server
        database: {ref: {kind: PostgreSQLDatabase}}
        schema: {ref: {kind: PostgreSQLSchema}}
        role: {ref: {kind: PostgreSQLRole}}
        object_type: {pattern: ^(database|schema|table|sequence|function|procedure|routine)$}
        # The provider cannot find a grant by these, or does not read them back.
        objects: {omit: true}
        columns: {omit: true}
        with_grant_option: {omit: true}
