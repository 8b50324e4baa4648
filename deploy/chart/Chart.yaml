apiVersion: v2
name: pontoon
description: Keeps cloud resources equal to Kubernetes objects
type: application
# A release sets both versions from its tag.
version: 0.1.0
appVersion: v0.1.0
# The CRDs use selectable fields.
kubeVersion: ">=1.31.0-0"
home: https://github.com/pontoon-dev/pontoon
