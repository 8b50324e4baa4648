package scaffold

import (
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

const defaultRegistry = "registry.terraform.io/"

// Known returns what the mappings in set have settled about a provider: its
// version, settings and environment, and whether it needs a ProviderConfig. The
// conventions that name their API groups and round their numbers are left out.
func Known(set *servicemapping.Set, source string) (p servicemapping.Provider, needsConfig bool) {
	source = strings.TrimPrefix(strings.ToLower(source), defaultRegistry)
	for _, m := range set.Mappings() {
		if p = m.Spec.Provider; p.Source == source {
			// A scaffolded kind keeps the provider's own names and types for its fields.
			fields := maps.Clone(p.Defaults.Fields)
			maps.DeleteFunc(fields, func(_ string, f servicemapping.Field) bool {
				return f.Ref != nil || f.Variables != nil || f.From == fromName
			})
			p.Defaults = servicemapping.Defaults{
				Labels: p.Defaults.Labels, Hierarchy: p.Defaults.Hierarchy, Containers: p.Defaults.Containers, Fields: fields, Find: p.Defaults.Find,
			}
			p.OnRequest = false
			return p, m.Spec.Resources[0].NeedsProviderConfig
		}
	}
	return servicemapping.Provider{Source: source}, false
}

// knowledge is what the shipped mappings say of a provider's types.
type knowledge struct {
	// resources are by type, and types by kind.
	resources map[string]*servicemapping.Resource
	types     map[string]string
	// fields are the provider's default entries.
	fields map[string]servicemapping.Field
}

// learn uses only the mappings of a provider with a scope. The others reshape their
// kinds so far that their IDs do not fit the provider's own attributes.
func learn(set *servicemapping.Set, p servicemapping.Provider) knowledge {
	k := knowledge{resources: map[string]*servicemapping.Resource{}, types: map[string]string{}}
	for _, m := range set.Mappings() {
		if own := m.Spec.Provider; own.Source != p.Source || own.Version != p.Version || own.Scope == nil {
			continue
		}
		k.fields = m.Spec.Provider.Defaults.Fields
		for i := range m.Spec.Resources {
			r := &m.Spec.Resources[i]
			// A kind that fills attributes itself has another shape than the type's scaffold.
			reshaped := slices.ContainsFunc(slices.Collect(maps.Values(r.Fields)), func(f servicemapping.Field) bool {
				return f.Template != "" || f.Value != nil
			})
			if k.types[r.Kind] = r.Type; !reshaped {
				k.resources[r.Type] = r
			}
		}
	}
	return k
}

// field gives the shipped entry for an attribute of a type, or else the provider's default.
func (k knowledge) field(resourceType, path string) servicemapping.Field {
	if r := k.resources[resourceType]; r != nil {
		if f, listed := r.Fields[path]; listed {
			return f
		}
	}
	return k.fields[path]
}

// Newest returns the highest version of a provider in the plugin folders, or "".
func Newest(dirs []string, source string) string {
	if strings.Count(source, "/") == 1 {
		source = defaultRegistry + source
	}
	var found []string
	for _, dir := range dirs {
		// A folder that cannot be read holds no provider.
		mirrored, _ := os.ReadDir(filepath.Join(dir, source))
		for _, entry := range mirrored {
			if _, err := os.Stat(filepath.Join(dir, source, entry.Name(), runtime.GOOS+"_"+runtime.GOARCH)); err == nil {
				found = append(found, entry.Name())
			}
		}
		loose, _ := os.ReadDir(dir)
		for _, entry := range loose {
			if rest, ok := strings.CutPrefix(entry.Name(), "terraform-provider-"+path.Base(source)+"_v"); ok {
				number, _, _ := strings.Cut(rest, "_x")
				found = append(found, number)
			}
		}
	}
	found = slices.DeleteFunc(found, func(v string) bool { _, err := version.ParseSemantic(v); return err != nil })
	slices.SortFunc(found, func(a, b string) int {
		order, _ := version.MustParseSemantic(b).Compare(a)
		return order
	})
	return cmp.Or(found...)
}
