package servicemappings_test

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

func references(fields map[string]servicemapping.Field) (found []servicemapping.Reference) {
	for _, f := range fields {
		if f.Ref != nil {
			found = append(found, *f.Ref)
		}
		found = slices.Concat(found, f.Refs, references(f.OneOf), references(f.Aliases))
	}
	return found
}

func bindings(r *servicemapping.Resource) []servicemapping.Binding {
	all := []servicemapping.Binding{r.Binding}
	for _, v := range r.Variants {
		all = append(all, v.Binding)
	}
	return all
}

// offers reports whether objects of a kind can have an attribute for a reference to read.
func offers(crd *apiextensionsv1.CustomResourceDefinition, r *servicemapping.Resource, attribute string) bool {
	root, name := crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties, kind.FieldName(strings.Split(attribute, ".")[0])
	status := root["status"].Properties
	return slices.Contains([]string{"", "value", "name", "id", "project", "location", "region"}, attribute) ||
		status[name].Type != "" || status["observedState"].Properties[name].Type != "" || root["spec"].Properties[name].Type != "" ||
		slices.ContainsFunc(bindings(r), func(b servicemapping.Binding) bool { return strings.Contains(b.ID+b.Import, attribute+"}}") })
}

func TestReferencesReadWhatTheirTargetsHave(t *testing.T) {
	set, placeholder := load(t), regexp.MustCompile(`\{\{\+?([\w.]+)\}\}`)
	targets := map[string]func(attribute string) bool{}
	for _, m := range set.Mappings() {
		for i := range m.Spec.Resources {
			r := &m.Spec.Resources[i]
			crd := sync.OnceValue(func() *apiextensionsv1.CustomResourceDefinition { return build(t, m, r).CRD() })
			targets[m.ProviderName()+r.Kind] = func(attribute string) bool { return offers(crd(), r, attribute) }
		}
	}
	for _, m := range set.Mappings() {
		t.Run(m.Name, func(t *testing.T) {
			for _, r := range m.Spec.Resources {
				for _, b := range bindings(&r) {
					for _, ref := range references(b.Fields) {
						has := targets[m.ProviderName()+ref.Kind]
						for _, used := range append(placeholder.FindAllStringSubmatch(ref.Format, -1), []string{"", ref.Attribute}) {
							if has != nil && !has(used[1]) {
								t.Errorf("%s refers to the %s of a %s, which has none", r.Kind, used[1], ref.Kind)
							}
						}
					}
				}
			}
		})
	}
}
