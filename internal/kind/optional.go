package kind

import (
	"fmt"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// The interfaces in this file are optional. Each function says what holds for a Kind or a Desired without one.

// A Locator is a Kind whose resources have full names.
type Locator interface {
	ParseRef(name string) (engine.Identity, error)
	Locate(name, project string) (engine.Identity, error)
	LocateState(resourceType string, attributes engine.Object) (engine.Identity, error)
	ChosenID(id engine.Identity) (string, bool)
}

// ParseRef gives the identity of the resource with that full name or self link.
func ParseRef(k Kind, name string) (engine.Identity, error) {
	if k, ok := k.(Locator); ok {
		return k.ParseRef(name)
	}
	return engine.Identity{}, fmt.Errorf("a %s has no full name", k.Info().GVK.Kind)
}

// Locate is ParseRef that also takes a short name, where the project is all that
// the full name adds, and gives the project to a full name that lacks it.
func Locate(k Kind, name, project string) (engine.Identity, error) {
	if k, ok := k.(Locator); ok {
		return k.Locate(name, project)
	}
	return ParseRef(k, name)
}

// LocateState gives the identity of a resource from the attributes that a
// Terraform state has for it.
func LocateState(k Kind, resourceType string, attributes engine.Object) (engine.Identity, error) {
	if k, ok := k.(Locator); ok {
		return k.LocateState(resourceType, attributes)
	}
	return ParseRef(k, "")
}

// ChosenID gives the spec.resourceID that names a resource whose ID the server
// chose. It reports false if the user chose it, or if no ID can find it again.
func ChosenID(k Kind, id engine.Identity) (string, bool) {
	if k, ok := k.(Locator); ok {
		return k.ChosenID(id)
	}
	return "", false
}

// An Exporter is a Kind that can write the manifest of a live resource.
type Exporter interface {
	Export(id engine.Identity, live engine.Object) (spec map[string]any, annotations map[string]string)
	ExportQueries(id engine.Identity) map[string]engine.Query
	Dispensable(path string) bool
}

// Export gives the manifest's parts for a live resource: its spec, without
// secrets and with external references, and the annotation of its container.
func Export(k Kind, id engine.Identity, live engine.Object) (spec map[string]any, annotations map[string]string) {
	if k, ok := k.(Exporter); ok {
		return k.Export(id, live)
	}
	return nil, nil
}

// ExportQueries gives, by attribute, the queries for what a manifest needs and no read shows.
func ExportQueries(k Kind, id engine.Identity) map[string]engine.Query {
	if k, ok := k.(Exporter); ok {
		return k.ExportQueries(id)
	}
	return nil
}

// Dispensable reports whether a path such as spec.settings.tier can leave an
// object with no effect but that its live value is no longer enforced. That is
// not so for what names or places the resource, nor for any part of an IAM kind,
// where absence is itself a declaration.
func Dispensable(k Kind, path string) bool {
	if k, ok := k.(Exporter); ok {
		return k.Dispensable(path)
	}
	return false
}

// An Inheritor is a Kind that can read the status that another controller wrote.
type Inheritor interface {
	InheritedStatus(status map[string]any) (secrets map[string][]byte, unfilled []string)
	Recover(d Desired, status map[string]any) (engine.Identity, engine.Object)
}

// InheritedStatus sorts the values in a status that another controller wrote. It
// gives the secret ones by their paths within status, and the paths of those that
// the CRD has but Pontoon never fills.
func InheritedStatus(k Kind, status map[string]any) (secrets map[string][]byte, unfilled []string) {
	if k, ok := k.(Inheritor); ok {
		return k.InheritedStatus(status)
	}
	return nil, nil
}

// Recover gives the identity and the attributes of a resource that another
// controller made, from its translated object and the status that it wrote. The
// identity has no Ref if they do not tell which resource it is.
func Recover(k Kind, d Desired, status map[string]any) (engine.Identity, engine.Object) {
	if k, ok := k.(Inheritor); ok {
		return k.Recover(d, status)
	}
	return d.Identity(), nil
}

// A Listable is a Kind that may have list rules.
type Listable interface {
	ListRules() (rules []*ListRule)
	CollectionOf(id engine.Identity) *Collection
}

// ListRules returns the rules of a kind's variants.
func ListRules(k Kind) (rules []*ListRule) {
	if k, ok := k.(Listable); ok {
		return k.ListRules()
	}
	return nil
}

// CollectionOf returns the collection that holds a resource, or nil if its kind has
// no list rule or the identity does not say enough.
func CollectionOf(k Kind, id engine.Identity) *Collection {
	if k, ok := k.(Listable); ok {
		return k.CollectionOf(id)
	}
	return nil
}

// An Explainer is a Kind whose engine spells fields otherwise than its manifests.
type Explainer interface {
	Explain(id engine.Identity, message string) string
}

// Explain rewrites an engine's message so that it names fields as the manifest does.
func Explain(k Kind, id engine.Identity, message string) string {
	if k, ok := k.(Explainer); ok {
		return k.Explain(id, message)
	}
	return message
}

// A Scoper is a Kind whose names may hold a Scope, such as the credentials' account and region.
type Scoper interface {
	// Scoped reports whether they do. The other methods need that.
	Scoped() bool
	// LocateIn gives a resource's identity from its full name, or from the part of that
	// which follows the scope, and IdentifyIn from its attributes.
	LocateIn(name string, scope Scope) (engine.Identity, error)
	IdentifyIn(live engine.Object, scope Scope) (engine.Identity, error)
}

// AsScoped reports false unless naming a resource of the kind takes a Scope.
func AsScoped(k Kind) (Scoper, bool) {
	s, ok := k.(Scoper)
	return s, ok && s.Scoped()
}

// A Forwarder is a Kind that passes some fields to its engine as they are.
type Forwarder interface {
	Verbatim() map[string][]string
}

// Verbatim returns the string fields whose values reach the engine untranslated, by their
// path without indexes. Each has the engine's description of it, once for each variant.
func Verbatim(k Kind) map[string][]string {
	if k, ok := k.(Forwarder); ok {
		return k.Verbatim()
	}
	return nil
}

// A Searcher is a Desired whose creation a listing may show.
type Searcher interface {
	Search(owner string) *Search
}

// SearchFor returns the search for what was created with Pass.Owner, or nil if the
// kind has no list rule.
func SearchFor(d Desired, owner string) *Search {
	if d, ok := d.(Searcher); ok {
		return d.Search(owner)
	}
	return nil
}

// A Declarer is a Desired whose values a mapping's expressions can read.
type Declarer interface {
	// Declared gives the values that the object sets, in the engine's terms.
	Declared() engine.Object
}

func declaredValues(d Desired) engine.Object {
	if d, ok := d.(Declarer); ok {
		return d.Declared()
	}
	return nil
}

var (
	_ interface {
		Locator
		Exporter
		Inheritor
		Listable
		Explainer
		Scoper
		Forwarder
	} = (*mapped)(nil)
	_ interface {
		Searcher
		Declarer
	} = (*desired)(nil)
)
