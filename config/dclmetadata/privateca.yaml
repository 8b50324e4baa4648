apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: privateca
spec:
  dclVersion: ga
  resources:
    - kind: PrivateCACAPool
      type: privateca/CaPool
      iam: {url: "https://privateca.googleapis.com/v1/{projects/*/locations/*/caPools/*}", conditions: true}
    - kind: PrivateCACertificate
      type: privateca/Certificate
    - kind: PrivateCACertificateAuthority
      type: privateca/CertificateAuthority
    - kind: PrivateCACertificateTemplate
      type: privateca/CertificateTemplate
      iam: {url: "https://privateca.googleapis.com/v1/{projects/*/locations/*/certificateTemplates/*}", conditions: true}
