package shape

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// Overlay lays engine values over the object base, which may be null. Objects
// merge, all else is replaced, and nil unsets. Strings convert to numbers and
// booleans, and those to strings. An error names the attribute, never its value.
func (n *Node) Overlay(base cty.Value, values engine.Object) (cty.Value, error) {
	return n.overlay(base, values, "")
}

func (n *Node) overlay(base cty.Value, v any, path string) (cty.Value, error) {
	switch v.(type) {
	case nil:
		return n.unset(), nil
	case engine.Unknown:
		return cty.UnknownVal(n.Type), nil
	}
	object, isObject := v.(engine.Object)
	list, isList := v.([]any)
	switch {
	case n.members() != nil && isObject:
		inner, base := n.unwrap(base)
		merged, err := inner.merge(base, object, path)
		if err != nil {
			return cty.NilVal, err
		}
		return n.wrap(merged), nil
	case n.members() != nil:
		return cty.NilVal, fmt.Errorf("%s: must be an object", path)
	case n.Kind == engine.TypeMap && isObject:
		elems, err := convertEntries(object, path, n.Elem.fresh)
		return n.mapping(elems), err
	case n.Elem != nil && n.Kind != engine.TypeMap && isList:
		elems, err := convertElements(list, path, n.Elem.fresh)
		return n.sequence(elems), err
	case n.Elem != nil:
		return cty.NilVal, fmt.Errorf("%s: must be a %s", path, n.Kind)
	case n.Kind == engine.TypeDynamic && reflect.DeepEqual(plain(base), v):
		return base, nil // It has the exact type that the provider chose.
	}
	inferred, err := infer(v, path)
	if err != nil {
		return cty.NilVal, err
	}
	converted, err := convert.Convert(inferred, n.Type)
	if err != nil {
		return cty.NilVal, fmt.Errorf("%s: must be a %s", path, n.Type.FriendlyName())
	}
	return converted, nil
}

func (n *Node) fresh(v any, path string) (cty.Value, error) {
	if v == nil && n.Attrs != nil {
		return cty.NilVal, fmt.Errorf("%s: must be an object", path)
	}
	return n.overlay(cty.NullVal(n.Type), v, path)
}

func (n *Node) merge(base cty.Value, object engine.Object, path string) (cty.Value, error) {
	if path != "" {
		path += "."
	}
	changed := make(map[string]cty.Value, len(object))
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(object)) {
		a := n.Attrs[name]
		if a == nil {
			faults = append(faults, fmt.Errorf("%s%q: the provider has no such attribute", path, name))
			continue
		}
		v, err := a.overlay(n.member(base, name), object[name], path+name)
		changed[name], faults = v, append(faults, err)
	}
	if err := errors.Join(faults...); err != nil {
		return cty.NilVal, err
	}
	return n.build(func(name string, _ *Node) cty.Value {
		if v, ok := changed[name]; ok {
			return v
		}
		return n.member(base, name)
	}), nil
}

type converter func(v any, path string) (cty.Value, error)

func convertEntries(object engine.Object, path string, convert converter) (map[string]cty.Value, error) {
	elems := make(map[string]cty.Value, len(object))
	for key, e := range object {
		v, err := convert(e, path+"["+strconv.Quote(key)+"]")
		if err != nil {
			return nil, err
		}
		elems[key] = v
	}
	return elems, nil
}

func convertElements(list []any, path string, convert converter) ([]cty.Value, error) {
	elems := make([]cty.Value, len(list))
	for i, e := range list {
		v, err := convert(e, path+"["+strconv.Itoa(i)+"]")
		if err != nil {
			return nil, err
		}
		elems[i] = v
	}
	return elems, nil
}

// infer gives an engine value the type that Terraform gives the same literal.
func infer(v any, path string) (cty.Value, error) {
	switch v := v.(type) {
	case nil:
		return cty.NullVal(cty.DynamicPseudoType), nil
	case engine.Unknown:
		return cty.DynamicVal, nil
	case bool:
		return cty.BoolVal(v), nil
	case string:
		return cty.StringVal(v), nil
	case int:
		return cty.NumberIntVal(int64(v)), nil
	case int64:
		return cty.NumberIntVal(v), nil
	case float64:
		// By way of text, so that 0.1 is the decimal that the user wrote.
		if number, err := cty.ParseNumberVal(strconv.FormatFloat(v, 'g', -1, 64)); err == nil {
			return number, nil
		}
	case []any:
		elems, err := convertElements(v, path, infer)
		return cty.TupleVal(elems), err
	case engine.Object:
		elems, err := convertEntries(v, path, infer)
		return cty.ObjectVal(elems), err
	}
	return cty.NilVal, fmt.Errorf("%s: this %T is not a JSON value", path, v)
}

// Fill sets those attributes of the object v that are null or empty and that
// values names. Names that the object lacks, or cannot take, are skipped.
func (n *Node) Fill(v cty.Value, values map[string]string) cty.Value {
	return n.build(func(name string, a *Node) cty.Value {
		old := n.member(v, name)
		if values[name] == "" || present(old) && !old.RawEquals(cty.StringVal("")) {
			return old
		}
		if filled, err := a.fresh(values[name], name); err == nil {
			return filled
		}
		return old
	})
}

// Remember lays what a read cannot tell over the state live. Unlike Overlay, it
// makes no block merely to blank something in it, and keeps no write-only value.
func (n *Node) Remember(live cty.Value, prior engine.Object) (cty.Value, error) {
	v, err := n.Overlay(live, n.effective(live, prior))
	if err != nil {
		return cty.NilVal, err
	}
	return cty.UnknownAsNull(n.AsState(v)), nil
}

func (n *Node) effective(live cty.Value, prior engine.Object) engine.Object {
	out := engine.Object{}
	maps.Copy(out, prior)
	for name, v := range prior {
		a := n.Attrs[name]
		if a == nil {
			continue
		}
		if object, ok := v.(engine.Object); ok && a.members() != nil {
			inner, member := a.unwrap(n.member(live, name))
			object = inner.effective(member, object)
			if out[name] = object; len(object) == 0 {
				delete(out, name)
			}
		} else if v == nil && !present(live) {
			delete(out, name)
		}
	}
	for name, v := range prior {
		// A provider cannot see a write-only value change. By convention it sends one
		// again when a counter beside it does.
		for _, counter := range []string{name + "_version", name + "_revision"} {
			if a := n.Attrs[name]; a != nil && a.WriteOnly && v == nil && n.Attrs[counter] != nil && present(live) {
				out[counter] = nil
			}
		}
	}
	return out
}
