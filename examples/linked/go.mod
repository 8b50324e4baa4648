module github.com/pontoon-dev/pontoon/examples/linked

go 1.26.8

require (
	github.com/go-logr/logr v1.4.4
	github.com/terraform-provider-openstack/terraform-provider-openstack/v3 v3.4.0
	sigs.k8s.io/controller-runtime v0.25.3
)
