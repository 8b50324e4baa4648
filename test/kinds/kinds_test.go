// Package kinds checks properties that every mapped Google kind must have, whichever
// engine serves it. It needs neither a cluster nor a corpus.
package kinds

import (
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/pontoon-dev/pontoon/cmd/pontoon/dcltypes"
	"github.com/pontoon-dev/pontoon/config/dclmetadata"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/kind/catalog"
	"github.com/pontoon-dev/pontoon/internal/kind/dclmapping"
	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
	"github.com/pontoon-dev/pontoon/internal/tools"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
	"github.com/pontoon-dev/pontoon/test/must"
	"github.com/pontoon-dev/pontoon/test/proxied"
)

// local is the cloud that every engine in this process talks to.
var local *cloud.Cloud

func TestMain(m *testing.M) { proxied.Main(m, &local) }

// A subject is a kind with what it was made of.
type subject struct {
	kind.Kind
	backend engine.Backend
	mapping *servicemapping.Resource
	serial  int
	// inOrganization puts a kind that could be in a project in an organization.
	inOrganization bool
}

// bindings gives the kind's own binding and its variants'.
func (s subject) bindings() []servicemapping.Binding {
	all := []servicemapping.Binding{s.mapping.Binding}
	for _, v := range s.mapping.Variants {
		all = append(all, v.Binding)
	}
	return all
}

func openCatalog(t *testing.T) *catalog.Catalog {
	c, err := catalog.Open(catalog.Options{PluginDirs: []string{tools.PluginDir()}, DCL: dcltypes.All()})
	must.Succeed(t, err)
	t.Cleanup(func() { must.Succeed(t, c.Close()) })
	return c
}

func specSchema(k kind.Kind) apiextensionsv1.JSONSchemaProps {
	return k.CRD().Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"]
}

// eachKind runs a parallel subtest for each kind.
func eachKind(t *testing.T, test func(*testing.T, subject)) {
	c, types := openCatalog(t), dcltypes.All()
	google, _ := c.Mappings().Provider("google")
	metadata, err := servicemapping.LoadDCLMetadata(dclmetadata.FS)
	must.Succeed(t, err)
	mappings := map[string]*servicemapping.Resource{}
	for _, m := range dclmapping.Mappings(metadata, google, types) {
		for i, r := range m.Spec.Resources {
			mappings[r.Kind], err = dclmapping.Complete(metadata, &m.Spec.Resources[i], types)
			must.Succeed(t, err)
		}
	}
	for i, e := range c.Entries() {
		if e.Provider.Name != google.Name || e.Engine == "iam" {
			continue
		}
		mapping := mappings[e.GVK.Kind]
		if e.Engine != "dcl" {
			_, mapping, _ = c.Mappings().Lookup(e.GVK.GroupKind())
		}
		t.Run(e.GVK.Kind, func(t *testing.T) {
			t.Parallel()
			k, err := e.Kind(t.Context())
			must.Succeed(t, err)
			test(t, subject{Kind: k, backend: e.Backend, mapping: mapping, serial: i})
		})
	}
}
