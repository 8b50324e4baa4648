apiVersion: openstack.pontoon.dev/v1alpha1
kind: Network
metadata:
  name: web
spec:
  name: web
  description: Front ends
---
apiVersion: openstack.pontoon.dev/v1alpha1
kind: Subnet
metadata:
  name: web
spec:
  networkRef: {name: web}
  cidr: 10.0.0.0/24
