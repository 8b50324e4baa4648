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
      list:
        url: https://essentialcontacts.googleapis.com/v1/{{+parent}}/contacts
        match: {email: email}
        unique: true
        sweep: true
      containers:
        project: {ref: true, attribute: parent}
        folder: {ref: true, attribute: parent}
        organization: {ref: true, attribute: parent}
      observedState: true
      status:
        observedState.validateTime: {from: validateTime, shape: string}
        observedState.validationState: {from: validationState, shape: string}
