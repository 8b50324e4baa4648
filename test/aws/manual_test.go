package aws

//go:generate go test . -count=1 -run ^TestTheManualIsCurrent$ -update

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/pontoon-dev/pontoon/config/servicemappings"
	"github.com/pontoon-dev/pontoon/internal/kind/catalog"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
	"github.com/pontoon-dev/pontoon/test/must"
)

func catalogue() []*servicemapping.ServiceMapping {
	return slices.DeleteFunc(slices.Clone(must.Get(servicemappings.Load()).Mappings()), func(m *servicemapping.ServiceMapping) bool {
		return m.ProviderName() != "aws"
	})
}

func TestEveryKindHasASampleAndEveryReferenceATarget(t *testing.T) {
	kinds, fields := map[string]bool{}, []servicemapping.Field{}
	for _, m := range catalogue() {
		fields = slices.AppendSeq(fields, maps.Values(m.Spec.Provider.Defaults.Fields))
		for _, r := range m.Spec.Resources {
			kinds[r.Kind], fields = true, slices.AppendSeq(fields, maps.Values(r.Fields))
		}
	}
	for i := 0; i < len(fields); i++ {
		f := fields[i]
		if fields = slices.AppendSeq(fields, maps.Values(f.Aliases)); f.Ref != nil {
			f.Refs = []servicemapping.Reference{*f.Ref}
		}
		for _, ref := range f.Refs {
			if !kinds[ref.Kind] {
				t.Errorf("a field refers to %s, which is no kind", ref.Kind)
			}
		}
	}
	for _, s := range load(t, "catalogue.yaml") {
		delete(kinds, s.Kind)
	}
	if len(kinds) > 0 {
		t.Errorf("there is no sample of %v", slices.Sorted(maps.Keys(kinds)))
	}
}

// tally counts the passing kinds of some samples, and gives a row for each step that one fails.
func tally(samples []*sample) (sentence, rows string) {
	failing := map[string]bool{}
	for _, s := range samples {
		failing[s.Kind] = failing[s.Kind] || len(s.Fails) > 0
		for _, step := range slices.Sorted(maps.Keys(s.Fails)) {
			who, why, _ := strings.Cut(s.Fails[step], ": ")
			rows += fmt.Sprintf("| %s | %s | %s | %s |\n", s.Kind, step, who, why)
		}
	}
	all := len(failing)
	maps.DeleteFunc(failing, func(_ string, fails bool) bool { return !fails })
	return fmt.Sprintf("%d of %d", all-len(failing), all), rows
}

// TestTheManualIsCurrent holds the page against the samples, which the other tests hold against moto.
func TestTheManualIsCurrent(t *testing.T) {
	const path, heading = "../../docs/aws.md", "### Results\n"
	shipped, shippedRows := tally(load(t, "catalogue.yaml"))
	outside := slices.DeleteFunc(load(t, "scaffolded.yaml"), func(s *sample) bool {
		return s.Type == "" || slices.ContainsFunc(catalogue(), func(m *servicemapping.ServiceMapping) bool {
			return slices.ContainsFunc(m.Spec.Resources, func(r servicemapping.Resource) bool { return r.Type == s.Type })
		})
	})
	scaffolded, scaffoldedRows := tally(outside)
	text := fmt.Sprintf("\n%s catalogue kinds pass every step, and %s types outside it, which have only what `pontoon scaffold` prints. These are the others.\n\n"+
		"| Kind | Fails at | At fault | Why |\n|---|---|---|---|\n%s%s\n## Kinds\n\n| Service | Kinds |\n|---|---|\n", shipped, scaffolded, shippedRows, scaffoldedRows)
	for _, m := range catalogue() {
		var kinds []string
		for _, r := range m.Spec.Resources {
			kinds = append(kinds, r.Kind)
		}
		text += fmt.Sprintf("| `%s` | %s |\n", m.Service(), strings.Join(kinds, ", "))
	}
	prose, tables, _ := strings.Cut(string(must.Get(os.ReadFile(path))), heading)
	if *update {
		must.Succeed(t, os.WriteFile(path, []byte(prose+heading+text), 0o644))
	} else if diff := cmp.Diff(tables, text); diff != "" {
		t.Errorf("docs/aws.md is stale; run go generate ./test/aws (-have +want):\n%s", diff)
	}
}

func TestEveryFieldHasADescription(t *testing.T) {
	c := must.Get(catalog.Open(catalog.Options{PluginDirs: []string{plugins(t)}}))
	defer c.Close()
	var visit func(path string, s apiextensionsv1.JSONSchemaProps)
	visit = func(path string, s apiextensionsv1.JSONSchemaProps) {
		if s.Items != nil {
			visit(path, *s.Items.Schema)
		}
		for name, field := range s.Properties {
			if field.Description == "" {
				t.Errorf("%s.%s has no description", path, name)
			}
			visit(path+"."+name, field)
		}
	}
	for _, entry := range c.Entries() {
		if entry.Provider.Name == "aws" {
			visit(entry.GVK.Kind, must.Get(entry.Kind(t.Context())).CRD().Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"])
		}
	}
}

// RDS moves this time every few minutes, though moto does not.
func TestAScaffoldedDatabaseKeepsItsRestorableTimeOutOfStatus(t *testing.T) {
	c := must.Get(catalog.Open(catalog.Options{MappingDirs: []string{scaffold(t, "aws_db_instance")}, PluginDirs: []string{plugins(t)}}))
	defer c.Close()
	crd := must.Get(must.Get(c.Select([]string{"scaffolded"}))[0].Kind(t.Context())).CRD()
	status := slices.Collect(maps.Keys(crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["status"].Properties))
	if slices.Contains(status, "latestRestorableTime") || !slices.Contains(status, "endpoint") {
		t.Errorf("status has %v", status)
	}
}
