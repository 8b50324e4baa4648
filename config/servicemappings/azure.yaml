apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: azure
spec:
  provider:
    source: hashicorp/azurerm
    version: 4.74.0
    credentials: [client_secret, client_certificate, client_certificate_password, oidc_token]
    settings:
      use_cli: false
      use_msi: false
      resource_provider_registrations: none
      enhanced_validation: [{locations: false, resource_providers: false}]
      features:
        - resource_group: [{prevent_deletion_if_contains_resources: true}]
          # Azure then keeps a deleted service for 48 hours. The provider must not be the one
          # to recover it: it would go on to delete all its APIs and products, as samples.
          api_management: [{purge_soft_delete_on_destroy: false, recover_soft_deleted: false}]
    defaults: {categories: [azure], numbers: integer}
  resources:
    - kind: AzureResourceGroup
      type: azurerm_resource_group
      id: /subscriptions/{{subscription}}/resourceGroups/{{name}}
      needsProviderConfig: true
      fields:
        subscription: &subscription {virtual: true, from: settings.subscription_id}

    - kind: APIManagementService
      type: azurerm_api_management
      id: /subscriptions/{{subscription}}/resourceGroups/{{resource_group_name}}/providers/Microsoft.ApiManagement/service/{{name}}
      needsProviderConfig: true
      fields:
        subscription: *subscription
        resource_group_name: {name: resourceGroupRef, ref: {kind: AzureResourceGroup}}

    # A reference to the service, or to an API, also says which resource group is meant.
    - kind: APIManagementVersionSet
      type: azurerm_api_management_api_version_set
      id: /subscriptions/{{subscription}}/resourceGroups/{{resource_group_name}}/providers/Microsoft.ApiManagement/service/{{api_management_name}}/apiVersionSets/{{name}}
      needsProviderConfig: true
      fields: &inService
        subscription: *subscription
        resource_group_name: {omit: true}
        api_management_name: {name: serviceRef, ref: {kind: APIManagementService}}

    - kind: APIManagementAPI
      type: azurerm_api_management_api
      id: /subscriptions/{{subscription}}/resourceGroups/{{resource_group_name}}/providers/Microsoft.ApiManagement/service/{{api_management_name}}/apis/{{name}};rev={{revision}}
      name: name
      needsProviderConfig: true
      fields:
        <<: *inService
        revision: {default: "1"}
        protocols: {default: [https]}
        display_name: {required: true}
        version_set_id: {name: versionSetRef, ref: {kind: APIManagementVersionSet, attribute: externalRef}}
        source_api_id: {name: sourceApiRef, ref: {kind: APIManagementAPI, attribute: externalRef}, createOnly: true}
        import: {unreadable: true}

    - kind: APIManagementAPIPolicy
      type: azurerm_api_management_api_policy
      id: /subscriptions/{{subscription}}/resourceGroups/{{resource_group_name}}/providers/Microsoft.ApiManagement/service/{{api_management_name}}/apis/{{api_name}}/policies/policy
      import: /subscriptions/{{subscription}}/resourceGroups/{{resource_group_name}}/providers/Microsoft.ApiManagement/service/{{api_management_name}}/apis/{{api_name}}
      needsProviderConfig: true
      fields:
        <<: &inAPI
          subscription: *subscription
          resource_group_name: {omit: true}
          api_management_name: {omit: true}
          api_name: {name: apiRef, ref: {kind: APIManagementAPI}}
        xml_link: {unreadable: true}

    - kind: APIManagementLogger
      type: azurerm_api_management_logger
      id: /subscriptions/{{subscription}}/resourceGroups/{{resource_group_name}}/providers/Microsoft.ApiManagement/service/{{api_management_name}}/loggers/{{name}}
      needsProviderConfig: true
      fields:
        <<: *inService
        # Beside resourceID, the provider's name would be a trap.
        resource_id: {name: targetResourceId}
        application_insights: {unreadable: true}
        eventhub.connection_string: {unreadable: true}

    - kind: APIManagementAPIDiagnostic
      type: azurerm_api_management_api_diagnostic
      id: /subscriptions/{{subscription}}/resourceGroups/{{resource_group_name}}/providers/Microsoft.ApiManagement/service/{{api_management_name}}/apis/{{api_name}}/diagnostics/{{identifier}}
      needsProviderConfig: true
      fields:
        <<: *inAPI
        identifier: {default: applicationinsights}
        api_management_logger_id: {name: loggerRef, ref: {kind: APIManagementLogger, attribute: externalRef}}
        sampling_percentage: {type: number}

    - kind: APIManagementProduct
      type: azurerm_api_management_product
      id: /subscriptions/{{subscription}}/resourceGroups/{{resource_group_name}}/providers/Microsoft.ApiManagement/service/{{api_management_name}}/products/{{product_id}}
      needsProviderConfig: true
      fields: *inService

    - kind: APIManagementProductAPI
      type: azurerm_api_management_product_api
      id: /subscriptions/{{subscription}}/resourceGroups/{{resource_group_name}}/providers/Microsoft.ApiManagement/service/{{api_management_name}}/products/{{product_id}}/apis/{{api_name}}
      needsProviderConfig: true
      fields:
        <<: *inAPI
        product_id: {name: productRef, ref: {kind: APIManagementProduct}}

    - kind: APIManagementBackend
      type: azurerm_api_management_backend
      id: /subscriptions/{{subscription}}/resourceGroups/{{resource_group_name}}/providers/Microsoft.ApiManagement/service/{{api_management_name}}/backends/{{name}}
      needsProviderConfig: true
      fields:
        <<: *inService
        resource_id: {name: targetResourceId}
        protocol: {default: http}
        credentials.authorization.parameter: {secret: true}
        credentials.header: {secret: true}
        credentials.query: {secret: true}
