package scan

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/pontoon-dev/pontoon/internal/cli/view"
	"github.com/pontoon-dev/pontoon/internal/kind/catalog"
)

// Owners knows which objects have claimed which resources. A nil Owners knows of none.
type Owners struct {
	byResource map[resource][]*view.Object
	// byType names an owner by resource type and name, for names that do not say the type.
	byType map[[2]string]string
}

// A resource is named by its group, not its kind: two kinds of a service may manage the same.
type resource struct{ group, ref string }

var location = regexp.MustCompile(`/locations/[^/]+`)

// resourceOf ignores the case of a location, as the APIs do. Where one is optional, none means global.
func resourceOf(entry *catalog.Entry, ref string) resource {
	ref = location.ReplaceAllStringFunc(ref, strings.ToLower)
	return resource{entry.GVK.Group, strings.Replace(ref, "/locations/global/", "/", 1)}
}

// NewOwners reads the objects' claims. One that only observes has made none.
func NewOwners(c *catalog.Catalog, objects []*unstructured.Unstructured) (*Owners, error) {
	o := &Owners{byResource: map[resource][]*view.Object{}, byType: map[[2]string]string{}}
	for _, u := range objects {
		obj, err := view.Decode(c.Lookup(u.GroupVersionKind().GroupKind(), ""), u)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", obj.Key, err)
		}
		if obj.Claimed() {
			key := resourceOf(obj.Entry, obj.Record.Identity.Ref)
			o.byResource[key] = append(o.byResource[key], obj)
			o.byType[[2]string{obj.Record.Identity.Type, key.ref}] = obj.Key.String()
		}
	}
	return o, nil
}

// Of gives the objects that have claimed a resource or, of a policy, any part of it.
func (o *Owners) Of(entry *catalog.Entry, ref string) []*view.Object {
	if o == nil {
		return nil
	}
	return o.byResource[resourceOf(entry, ref)]
}

// of names a resource's owner, whether either gives the project by its ID or its number.
func (o *Owners) of(entry *catalog.Entry, ref string, c container) string {
	owners := o.Of(entry, ref)
	for _, names := range [][2]string{{c.name, c.alias}, {c.alias, c.name}} {
		if rest, ok := strings.CutPrefix(ref, names[0]+"/"); ok && c.alias != "" {
			owners = slices.Concat(owners, o.Of(entry, names[1]+"/"+rest))
		}
	}
	if len(owners) == 0 {
		return ""
	}
	first := slices.MinFunc(owners, func(a, b *view.Object) int {
		return cmp.Or(a.Record.Claimed.Compare(b.Record.Claimed.Time), cmp.Compare(a.Key.String(), b.Key.String()))
	})
	return first.Key.String()
}
