package kind

import (
	"slices"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// A dropping finds the members of list elements that the spec has given up, and that the
// resource still has. Engines take an absent member for one to leave alone, as it may be
// the server's; one that has the value which was declared there is not.
type dropping struct {
	*settling
	declared hashes
	// visit is told of each. If it returns true, the member is set to nil.
	visit func(f *field, live any) bool
}

func (s *settling) eachDropped(values, live engine.Object, visit func(f *field, live any) bool) engine.Object {
	if s.known == nil || live == nil {
		return values
	}
	d := &dropping{settling: s, declared: hashes{}, visit: visit}
	s.eachDeclared(func(_ string, h [hashSize]byte) { d.declared[h] = true })
	return d.members(s.variant.fields, values, live, false)
}

// members returns a copy of want. moved says that another element had this place.
func (d *dropping) members(fields []*field, want, live map[string]any, moved bool) map[string]any {
	out := clone(want)
	for _, f := range fields {
		value, declared := want[f.attr]
		switch have := live[f.attr]; {
		case have == nil || f.output || f.Local || f.CreateOnly || d.ignored[f]:
		case !declared && f.inList && d.wasDeclared(f, have, moved) && d.visit(f, have):
			out[f.attr] = nil
		case value != nil && f.members != nil:
			out[f.attr] = d.within(f, value, have, moved)
		}
	}
	return out
}

func (d *dropping) within(f *field, want, live any, moved bool) any {
	list, isList := want.([]any)
	if object := asObject(want); object != nil && f.schema.Type == engine.TypeObject {
		return d.members(f.members, object, asObject(live), moved)
	} else if !isList {
		return want
	}
	have, _ := live.([]any)
	out := slices.Clone(list)
	for i, elem := range list {
		j := i
		if f.schema.Type == engine.TypeSet || f.Key != "" {
			j = slices.IndexFunc(have, func(other any) bool { return equivalent(elem, other) })
		}
		if object := asObject(elem); object != nil && j >= 0 && j < len(have) {
			out[i] = d.members(f.members, object, asObject(have[j]), moved || !equivalent(elem, have[j]))
		}
	}
	return out
}

// wasDeclared is sure of a value that fewer elements declare than before, or if they have moved.
func (d *dropping) wasDeclared(f *field, live any, moved bool) (was bool) {
	d.eachValue(f.schema, f.path, live, false, func(_ string, value any, h [hashSize]byte) {
		n := 1
		for !moved && d.declared[nth(h, n)] {
			n++
		}
		was = was || (d.known[nth(h, n)] && !isHollow(value))
	})
	return was || d.known[hash(wasKept, f.path, live)]
}
