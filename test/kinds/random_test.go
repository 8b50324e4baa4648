package kinds

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
)

// A generator makes specs from a CRD's schema. No two of its strings and numbers are equal.
type generator struct {
	*rand.Rand
	last int64
	// shunned has the names or paths of fields that may give way to others.
	shunned map[string]bool
	// spells gives the attribute that an alias is another name for.
	spells map[string]string
}

func (g *generator) next() int64 { g.last++; return g.last }

// text is digits, which suit a field of any type.
func (g *generator) text() string { return strconv.FormatInt(g.next(), 10) }

func (g *generator) value(name string, p apiextensionsv1.JSONSchemaProps) any {
	switch {
	case name == "location" && p.Type == "string":
		return []string{"global", "us-central1", "us-central1-a"}[g.IntN(3)]
	case p.Type == "string" || p.Type == "":
		return g.text()
	case p.Type == "integer":
		return g.next()
	case p.Type == "number":
		return float64(g.next()) + 0.5
	case p.Type == "boolean":
		return g.IntN(2) == 0
	case p.Type == "array" && (p.MaxItems != nil || g.IntN(3) > 0):
		return []any{g.value("", *p.Items.Schema)}
	case p.Type == "array":
		return []any{g.value("", *p.Items.Schema), g.value("", *p.Items.Schema)}
	case p.AdditionalProperties != nil:
		return map[string]any{g.text(): g.value("", *p.AdditionalProperties.Schema)}
	case p.XPreserveUnknownFields != nil && len(p.Properties) == 0:
		return map[string]any{g.text(): g.text()}
	case p.Properties["external"].Type == "string":
		return map[string]any{"external": g.text()}
	case p.Properties["valueFrom"].Type != "" && p.Properties["value"].Type == "string":
		return map[string]any{"value": g.text()}
	}
	return g.object(p)
}

func (g *generator) object(p apiextensionsv1.JSONSchemaProps) map[string]any {
	object := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(p.Properties)) {
		member := p.Properties[name]
		inert := member.Description == kind.UnsupportedDescription || member.Description == "Has no effect." ||
			strings.HasPrefix(member.Description, "Set by the server;")
		redundant := object[g.spells[name]] != nil
		if !inert && !redundant && !g.shunned[name] && (slices.Contains(p.Required, name) || g.IntN(3) > 0) {
			object[name] = g.value(name, member)
		}
	}
	return object
}

// nothing is a cluster with no objects.
type nothing struct{}

func (nothing) Target(schema.GroupKind, string, string) (*kind.Target, error) {
	return nil, kind.ErrNotFound
}
func (nothing) Secret(_, _ string) ([]byte, error)    { return []byte("from a Secret"), nil }
func (nothing) ConfigMap(_, _ string) ([]byte, error) { return []byte("{}"), nil }

// translate puts the object in a project, or else in an organization.
func (s subject) translate(spec map[string]any, annotations map[string]string) (kind.Desired, error) {
	in := kind.Input{Resolver: nothing{}, Object: &kind.Object{
		ObjectMeta: metav1.ObjectMeta{Namespace: "p" + s.token(), Name: s.token(), Annotations: annotations}, Spec: spec,
	}}
	if _, ok := s.mapping.Containers["project"]; !ok || s.inOrganization {
		in.NamespaceAnnotations = map[string]string{api.OrganizationID: s.token()}
	}
	return s.Desired(in)
}

// token begins every string and number that is made for the kind.
func (s subject) token() string { return fmt.Sprintf("7%03d9", s.serial) }

// draw gives a random spec that the kind accepts. The fields of fixed are in it.
func (s subject) draw(seed uint64, schema apiextensionsv1.JSONSchemaProps, fixed map[string]any) (map[string]any, kind.Desired, error) {
	first, _ := strconv.ParseInt(s.token()+"00000", 10, 64)
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), last: first, shunned: s.mayGiveWay(), spells: s.aliases()}
	spec := g.object(schema)
	for path := range g.shunned {
		editAt(spec, strings.Split(path, "."), func(object map[string]any, key string) { delete(object, key) })
	}
	maps.Copy(spec, fixed)
	desired, err := g.mend(s, spec)
	return spec, desired, err
}

var (
	wantedForm = regexp.MustCompile(`of the form (\S+)`)
	listIndex  = regexp.MustCompile(`\[\d+\]`)
)

// mend changes a spec until the kind accepts it, as a user would: a field that is
// refused takes the form that the error asks for, or else is removed.
func (g *generator) mend(s subject, spec map[string]any) (kind.Desired, error) {
	for reformed := map[string]bool{}; ; {
		desired, err := s.translate(spec, nil)
		fault, ok := errors.AsType[*kind.SpecError](err)
		if !ok {
			return desired, err
		}
		path := strings.Split(listIndex.ReplaceAllString(fault.Field, ""), ".")[1:]
		edit := func(object map[string]any, key string) { delete(object, key) }
		if form := wantedForm.FindStringSubmatch(fault.Cause); form != nil && !reformed[fault.Field] {
			reformed[fault.Field] = true
			edit = func(object map[string]any, key string) {
				name := placeholder.ReplaceAllStringFunc(form[1], func(string) string { return g.text() })
				if _, isRef := object[key].(map[string]any); isRef {
					object[key] = map[string]any{"external": name}
				} else {
					object[key] = name
				}
			}
		}
		if len(path) == 0 || !editAt(spec, path, edit) {
			return nil, err
		}
	}
}

// editAt edits the fields at a path, in every element of the lists on it, and
// reports whether there were any.
func editAt(value any, path []string, edit func(object map[string]any, key string)) (found bool) {
	switch v := value.(type) {
	case []any:
		for _, elem := range v {
			found = editAt(elem, path, edit) || found
		}
	case map[string]any:
		if len(path) > 1 {
			return editAt(v[path[0]], path[1:], edit)
		}
		if found = v[path[0]] != nil; found {
			edit(v, path[0])
		}
	}
	return found
}
