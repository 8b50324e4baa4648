package dcltypes_test

import (
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/pontoon-dev/pontoon/cmd/pontoon/dcltypes"
	"github.com/pontoon-dev/pontoon/config/dclmetadata"
	"github.com/pontoon-dev/pontoon/internal/catalog"
	"github.com/pontoon-dev/pontoon/internal/compat"
	"github.com/pontoon-dev/pontoon/internal/kind/kindtest"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

// definitions builds the CRD of every DCL kind, by kind.
func definitions(t testing.TB) map[string]*apiextensionsv1.CustomResourceDefinition {
	c, err := catalog.Open(catalog.Options{DCL: dcltypes.All()})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	crds := map[string]*apiextensionsv1.CustomResourceDefinition{}
	for _, e := range c.Entries() {
		if e.Engine != "dcl" {
			continue
		}
		if k, err := e.Kind(t.Context()); err != nil {
			t.Error(err)
		} else {
			crds[e.GVK.Kind] = k.CRD()
		}
	}
	return crds
}

func TestEveryListedKindHasAValidCRD(t *testing.T) {
	t.Parallel()
	meta, err := servicemapping.LoadDCLMetadata(dclmetadata.FS)
	must(t, err)
	crds := definitions(t)
	for _, s := range meta.Services() {
		for _, r := range s.Spec.Resources {
			if crds[r.Kind] == nil {
				t.Errorf("%s is not served; if its type is new, run go generate", r.Kind)
			} else if err := kindtest.ValidateCRD(t.Context(), crds[r.Kind]); err != nil {
				t.Errorf("%s: %v", r.Kind, err)
			}
		}
	}
}

func BenchmarkBuildingEveryDefinition(b *testing.B) {
	for b.Loop() {
		definitions(b)
	}
}

func TestKindsHaveConfigConnectorsNamesAndFields(t *testing.T) {
	t.Parallel()
	dir, ok := compat.Find()
	if !ok {
		t.Skip("there is no compatibility corpus; set CORPUS")
	}
	corpus, err := compat.Load(dir)
	must(t, err)
	var fields, unsupported int
	for name, crd := range definitions(t) {
		report, known := corpus.Compare(crd)
		if !known || len(report.Faults) > 0 {
			t.Errorf("%s (in the corpus: %t): %s", name, known, report)
		}
		fields, unsupported = fields+report.Matched, unsupported+len(report.Unsupported)
	}
	t.Logf("%d spec fields match, of which %d are unsupported", fields, unsupported)
}
