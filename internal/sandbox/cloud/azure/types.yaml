# The resource types of Azure Resource Manager, and what is special about each.
format: 1
types:
  resourceGroups:
    required: [location]
    defaults: {properties: {provisioningState: Succeeded}}
    long: {delete: Deleting}

  Microsoft.ApiManagement/service:
    required: [location, sku.name, properties.publisherEmail, properties.publisherName]
    long: {put: Activating, patch: Updating, delete: Terminating}
    graveyard: Microsoft.ApiManagement/locations/deletedservices
    defaults:
      properties:
        provisioningState: Succeeded
        notificationSenderEmail: apimgmt-noreply@mail.windowsazure.com
        gatewayUrl: https://${name}.azure-api.net
        developerPortalUrl: https://${name}.developer.azure-api.net
        managementApiUrl: https://${name}.management.azure-api.net
        scmUrl: https://${name}.scm.azure-api.net
        virtualNetworkType: None
        publicNetworkAccess: Enabled
        customProperties: {}
    children:
      portalsettings/signin: {properties: {enabled: false}}
      portalsettings/signup: {properties: {enabled: true, termsOfService: {enabled: false, consentRequired: false}}}
      portalsettings/delegation: {properties: {subscriptions: {enabled: false}, userRegistration: {enabled: false}}}
      tenant/access: {properties: {id: access, enabled: false}}
  Microsoft.ApiManagement/locations/deletedservices: {implicit: true}
  Microsoft.ApiManagement/service/portalsettings: {implicit: true, secrets: true}
  Microsoft.ApiManagement/service/tenant: {implicit: true, secrets: true}
  Microsoft.ApiManagement/service/policies: &policy
    required: [properties.value]
    fixed: {properties: {format: xml}}

  Microsoft.ApiManagement/service/apiVersionSets:
    required: [properties.displayName, properties.versioningScheme]
  Microsoft.ApiManagement/service/apis:
    revisions: true
    openAPI: true
    required: [properties.displayName, properties.protocols]
    holds: [properties.apiVersionSetId]
    inputOnly: [properties.format, properties.value, properties.apiType, properties.sourceApiId]
    defaults:
      properties:
        isCurrent: true
        subscriptionRequired: true
        authenticationSettings: {}
        subscriptionKeyParameterNames: {header: Ocp-Apim-Subscription-Key, query: subscription-key}
  Microsoft.ApiManagement/service/apis/operations:
    required: [properties.displayName, properties.method, properties.urlTemplate]
  Microsoft.ApiManagement/service/apis/policies: *policy
  Microsoft.ApiManagement/service/apis/diagnostics:
    required: [properties.loggerId]
    holds: [properties.loggerId]
    defaults: {properties: {logClientIp: true, httpCorrelationProtocol: Legacy}}
  Microsoft.ApiManagement/service/loggers:
    required: [properties.loggerType]
    defaults: {properties: {isBuffered: true}}
  Microsoft.ApiManagement/service/products:
    required: [properties.displayName]
    defaults: {properties: {state: notPublished, subscriptionRequired: true}}
  Microsoft.ApiManagement/service/products/apis: {link: true}
  Microsoft.ApiManagement/service/backends:
    required: [properties.url, properties.protocol]
