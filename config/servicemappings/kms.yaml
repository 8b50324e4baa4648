apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: kms
spec:
  provider: {name: google}
  resources:
    - kind: KMSKeyRing
      type: google_kms_key_ring
      id: projects/{{project}}/locations/{{location}}/keyRings/{{name}}
      status:
        selfLink: {template: "{{+externalRef}}"}
      iam: {url: "https://cloudkms.googleapis.com/v1/{projects/*/locations/*/keyRings/*}", conditions: true}

    - kind: KMSCryptoKey
      type: google_kms_crypto_key
      id: projects/{{project}}/locations/{{location}}/keyRings/{{key_ring}}/cryptoKeys/{{name}}
      fields:
        key_ring:
          ref: {kind: KMSKeyRing, attribute: externalRef}
          forms:
            - projects/{{project}}/locations/{{location}}/keyRings/{{ring}}
            - "{{project}}/{{location}}/{{ring}}"
            - "{{location}}/{{ring}}"
        skip_initial_version_creation: {createOnly: true}
      status:
        selfLink: {template: "{{+externalRef}}"}
      iam: {url: "https://cloudkms.googleapis.com/v1/{projects/*/locations/*/keyRings/*/cryptoKeys/*}", conditions: true}
