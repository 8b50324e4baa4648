apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: privateca
spec:
  dclVersion: ga
  resources:
    - kind: PrivateCACAPool
      type: privateca/CaPool
    - kind: PrivateCACertificate
      type: privateca/Certificate
    - kind: PrivateCACertificateAuthority
      type: privateca/CertificateAuthority
    - kind: PrivateCACertificateTemplate
      type: privateca/CertificateTemplate
