- {kind: EssentialContactsContact, metadata: {name: ops}, spec: {email: ops@example.com, languageTag: en, notificationCategorySubscriptions: [ALL]}}
- kind: EssentialContactsContact
  metadata: {name: ops}
  spec: {email: ops@example.com, languageTag: fr, notificationCategorySubscriptions: [ALL]}
  changes: [spec.languageTag]
- kind: EssentialContactsContact
  metadata: {name: legal}
  spec: {folderRef: {external: folders/123}, email: legal@example.com, languageTag: en, notificationCategorySubscriptions: [LEGAL]}
