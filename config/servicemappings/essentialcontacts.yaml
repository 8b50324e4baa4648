apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: essentialcontacts
spec:
  provider: {name: google}
  resources:
    - kind: EssentialContactsContact
      alsoServed: [v1alpha1]
      type: google_essential_contacts_contact
      id: "{{+parent}}/contacts/{{name}}"
      containers:
        project: {ref: true, attribute: parent}
        folder: {ref: true, attribute: parent}
        organization: {ref: true, attribute: parent}
      observedState: true
      status:
        observedState.validateTime: {shape: string}
        observedState.validationState: {shape: string}
