package shape

import (
	"maps"
	"math/big"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// Pack encodes v for the protocol. Equal values give equal bytes.
func (n *Node) Pack(v cty.Value) ([]byte, error) { return msgpack.Marshal(v, n.Type) }

// Unpack decodes a value from the protocol. No bytes are a null value.
func (n *Node) Unpack(b []byte) (cty.Value, error) {
	if len(b) == 0 {
		return cty.NullVal(n.Type), nil
	}
	return msgpack.Unmarshal(b, n.Type)
}

// Blank returns the object n with nothing set.
func (n *Node) Blank() cty.Value {
	return n.build(func(_ string, a *Node) cty.Value { return a.unset() })
}

// unset is the value of a node that a configuration leaves out.
func (n *Node) unset() cty.Value {
	switch {
	case n.group:
		return n.Blank()
	case n.block && n.Kind == engine.TypeMap:
		return n.mapping(nil)
	case n.block && n.Elem != nil:
		return n.sequence(nil)
	}
	return cty.NullVal(n.Type)
}

func (n *Node) build(member func(name string, a *Node) cty.Value) cty.Value {
	attrs := make(map[string]cty.Value, len(n.Attrs))
	for name, a := range n.Attrs {
		attrs[name] = member(name, a)
	}
	return cty.ObjectVal(attrs)
}

// member returns an attribute of the object v, which may be null or unknown.
func (n *Node) member(v cty.Value, name string) cty.Value {
	if !present(v) {
		return n.Attrs[name].unset()
	}
	return v.GetAttr(name)
}

func present(v cty.Value) bool { return v.IsKnown() && !v.IsNull() }

func elements(v cty.Value) []cty.Value {
	if !present(v) {
		return nil
	}
	return v.AsValueSlice()
}

func entries(v cty.Value) map[string]cty.Value {
	if !present(v) {
		return nil
	}
	return v.AsValueMap()
}

// sequence returns the list or set n of elems.
func (n *Node) sequence(elems []cty.Value) cty.Value {
	switch {
	case n.Type == cty.DynamicPseudoType || !cty.CanListVal(elems):
		return cty.TupleVal(elems)
	case n.Kind == engine.TypeSet && len(elems) == 0:
		return cty.SetValEmpty(n.Elem.Type)
	case n.Kind == engine.TypeSet:
		return cty.SetVal(elems)
	case len(elems) == 0:
		return cty.ListValEmpty(n.Elem.Type)
	}
	return cty.ListVal(elems)
}

// mapping returns the map n of elems.
func (n *Node) mapping(elems map[string]cty.Value) cty.Value {
	switch {
	case n.Type == cty.DynamicPseudoType || !cty.CanMapVal(elems):
		return cty.ObjectVal(elems)
	case len(elems) == 0:
		return cty.MapValEmpty(n.Elem.Type)
	}
	return cty.MapVal(elems)
}

// unwrap returns the object within a node that engine values spell as one.
func (n *Node) unwrap(v cty.Value) (*Node, cty.Value) {
	if !n.single {
		return n, v
	}
	if elems := elements(v); len(elems) > 0 {
		return n.Elem, elems[0]
	}
	return n.Elem, cty.NullVal(n.Elem.Type)
}

// wrap undoes unwrap.
func (n *Node) wrap(object cty.Value) cty.Value {
	if n.single {
		return n.sequence([]cty.Value{object})
	}
	return object
}

// without returns v with every attribute that passes drop unset.
func (n *Node) without(v cty.Value, drop func(*Node) bool) cty.Value {
	switch {
	case drop(n):
		return n.unset()
	case !present(v) || !n.has(drop):
		return v
	case n.Kind == engine.TypeObject:
		return n.build(func(name string, a *Node) cty.Value { return a.without(v.GetAttr(name), drop) })
	case n.Kind == engine.TypeMap:
		elems := entries(v)
		for key, e := range elems {
			elems[key] = n.Elem.without(e, drop)
		}
		return n.mapping(elems)
	}
	elems := elements(v)
	for i, e := range elems {
		elems[i] = n.Elem.without(e, drop)
	}
	return n.sequence(elems)
}

// AsConfig returns v without the attributes that only the server sets.
func (n *Node) AsConfig(v cty.Value) cty.Value {
	return n.without(v, func(a *Node) bool { return !a.writable() })
}

// AsState returns v without its write-only attributes.
func (n *Node) AsState(v cty.Value) cty.Value {
	return n.without(v, func(a *Node) bool { return a.WriteOnly })
}

// Values returns the object v as engine values, leaving out what is null.
func (n *Node) Values(v cty.Value) engine.Object {
	object, _ := n.value(v).(engine.Object)
	return object
}

func (n *Node) value(v cty.Value) any {
	if !present(v) || n.Elem == nil && n.Attrs == nil {
		return plain(v)
	}
	if n.members() != nil {
		if n.single && v.LengthInt() == 0 {
			return nil
		}
		inner, v := n.unwrap(v)
		object := engine.Object{}
		for name, e := range entries(v) {
			if value := inner.Attrs[name].value(e); value != nil {
				object[name] = value
			}
		}
		return object
	}
	return collect(v, n.Elem.value)
}

// plain converts a value by its own type.
func plain(v cty.Value) any {
	switch {
	case !v.IsKnown():
		return engine.Unknown{}
	case v.IsNull():
		return nil
	case v.Type() == cty.String:
		return v.AsString()
	case v.Type() == cty.Bool:
		return v.True()
	case v.Type() == cty.Number:
		number := v.AsBigFloat()
		if i, accuracy := number.Int64(); accuracy == big.Exact && number.IsInt() {
			return i
		}
		f, _ := number.Float64()
		return f
	}
	return collect(v, plain)
}

func collect(v cty.Value, convert func(cty.Value) any) any {
	if t := v.Type(); t.IsMapType() || t.IsObjectType() {
		object := make(map[string]any, v.LengthInt())
		for key, e := range entries(v) {
			object[key] = convert(e)
		}
		return object
	}
	list := make([]any, 0, v.LengthInt())
	for _, e := range elements(v) {
		list = append(list, convert(e))
	}
	return list
}

// Secrets returns the strings at and below the sensitive attributes of an
// engine value.
func (n *Node) Secrets(v any) []string {
	if n.Sensitive || n.WriteOnly {
		return Strings(v)
	}
	var found []string
	if members := n.members(); members != nil {
		object, _ := v.(engine.Object)
		for name, e := range object {
			if a := members[name]; a != nil {
				found = append(found, a.Secrets(e)...)
			}
		}
	} else if n.Elem != nil {
		for _, e := range parts(v) {
			found = append(found, n.Elem.Secrets(e)...)
		}
	}
	return found
}

// Strings returns every string within an engine value, except the empty one.
func Strings(v any) []string {
	if s, ok := v.(string); ok && s != "" {
		return []string{s}
	}
	var found []string
	for _, e := range parts(v) {
		found = append(found, Strings(e)...)
	}
	return found
}

func parts(v any) []any {
	if object, ok := v.(engine.Object); ok {
		return slices.Collect(maps.Values(object))
	}
	list, _ := v.([]any)
	return list
}
