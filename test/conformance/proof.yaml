format: 1
lifecycle: []
notServed:
  APIGatewayAPI: Only the google-beta provider has the type.
  APIQuotaAdjusterSettings: Only the google-beta provider has the type.
  AssetSavedQuery: The provider has no such type.
  DataflowFlexTemplateJob: Only the google-beta provider has the type.
  DataformRepository: Only the google-beta provider has the type.
  DocumentAIProcessorVersion: The provider has no such type.
  MetastoreBackup: The provider has no such type.
  PubSubSnapshot: The provider has no such type.
  ServiceIdentity: Only the google-beta provider has the type.
  SpeechCustomClass: The provider has no such type.
  SpeechPhraseSet: The provider has no such type.
  SpeechRecognizer: The provider has no such type.
  VertexAIMetadataStore: Only the google-beta provider has the type.
