package shape

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// SDK v2 takes an empty string in a computed map for "the server will decide":
// it plans a new key as unknown, and leaves an old key as it was. Providers that
// send such a map, as Google's sends effective_labels, would never set a label
// with no value. The two methods here undo that.

// ForgetEmptied returns the object prior without the keys, in its computed maps,
// that mirror a key which changes empty.
func (n *Node) ForgetEmptied(prior cty.Value, changes []engine.Change) cty.Value {
	return n.editComputedMaps(prior, func(elems map[string]cty.Value) {
		for _, c := range changes {
			key := c.Path[len(c.Path)-1]
			if old, ok := elems[key]; ok && len(c.Path) == 2 && c.To == "" && plain(old) == c.From {
				delete(elems, key)
			}
		}
	})
}

// RestoreEmpty returns the object planned with empty strings for the unknown
// values in its computed maps. The configuration must have none unknown.
func (n *Node) RestoreEmpty(planned cty.Value) cty.Value {
	return n.editComputedMaps(planned, func(elems map[string]cty.Value) {
		for key, e := range elems {
			if !e.IsKnown() {
				elems[key] = cty.StringVal("")
			}
		}
	})
}

func (n *Node) editComputedMaps(object cty.Value, edit func(map[string]cty.Value)) cty.Value {
	return n.build(func(name string, a *Node) cty.Value {
		v := object.GetAttr(name)
		if a.writable() || a.Kind != engine.TypeMap || a.Elem.Kind != engine.TypeString || !present(v) {
			return v
		}
		elems := entries(v)
		edit(elems)
		return a.mapping(elems)
	})
}
