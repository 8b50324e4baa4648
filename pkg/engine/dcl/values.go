package dcl

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	lib "github.com/GoogleCloudPlatform/declarative-resource-client-library/dcl"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// state records what was read. It leaves out unreadable fields, for which a
// server returns nothing or a mask that must never be sent back.
func (t *resourceType) state(values engine.Object) (engine.State, error) {
	data, err := json.Marshal(readable(t.root, values))
	return engine.State{Data: data}, err
}

func readable(p *lib.Property, v any) any {
	switch v := v.(type) {
	case map[string]any:
		out := make(map[string]any, len(v))
		for key, member := range v {
			if m := child(p, key); m != nil && !m.Unreadable {
				out[key] = readable(m, member)
			}
		}
		return out
	case []any:
		out := make([]any, len(v))
		for i, item := range v {
			out[i] = readable(child(p, ""), item)
		}
		return out
	}
	return v
}

// child describes the value under key in an object or map, or a list's items.
func child(p *lib.Property, key string) *lib.Property {
	if typeOf(p) == engine.TypeDynamic {
		return p
	}
	if e := element(p); e != nil {
		return e
	}
	return p.Properties[key]
}

func (t *resourceType) values(s engine.State) (engine.Object, error) {
	if s.IsZero() {
		return nil, nil
	}
	var raw map[string]any
	d := json.NewDecoder(bytes.NewReader(s.Data))
	d.UseNumber()
	if err := d.Decode(&raw); err != nil {
		return nil, fmt.Errorf("decoding the state: %w", err)
	}
	return t.conform(raw)
}

// conform copies values into the Go types that DCL insists on. DCL would pass
// over an unknown field, or a list item of the wrong type, in silence.
func (t *resourceType) conform(values engine.Object) (engine.Object, error) {
	v, err := conform(t.root, values, nil)
	if err != nil {
		return nil, engine.Mark(err, engine.ErrInvalid)
	}
	return v.(map[string]any), nil
}

func conform(p *lib.Property, v any, path []string) (any, error) {
	want := typeOf(p)
	if want == engine.TypeDynamic {
		return v, nil
	}
	switch v := v.(type) {
	case nil, engine.Unknown:
		return v, nil
	case string:
		if want == engine.TypeString {
			return v, nil
		}
	case bool:
		if want == engine.TypeBool {
			return v, nil
		}
	case int64, float64, json.Number:
		if n, ok := number(want, fmt.Sprint(v)); ok {
			return n, nil
		}
	case []any:
		if want == engine.TypeList || want == engine.TypeSet {
			return conformList(p, v, path)
		}
	case map[string]any:
		if want == engine.TypeObject || want == engine.TypeMap {
			return conformMembers(p, v, path)
		}
	}
	return nil, fmt.Errorf("%s: the value is not of type %s", strings.Join(path, "."), want)
}

func number(want engine.Type, text string) (any, bool) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && want == engine.TypeInteger {
		return n, true
	}
	f, err := strconv.ParseFloat(text, 64)
	if err == nil && want == engine.TypeInteger && f == math.Trunc(f) && math.Abs(f) < math.MaxInt64 {
		return int64(f), true
	}
	return f, err == nil && want == engine.TypeNumber
}

func conformList(p *lib.Property, list []any, path []string) (_ any, err error) {
	out := make([]any, len(list))
	for i, item := range list {
		if out[i], err = conform(p.Items, item, append(path, strconv.Itoa(i))); err != nil {
			return nil, err
		}
	}
	return out, nil
}

func conformMembers(p *lib.Property, object map[string]any, path []string) (_ any, err error) {
	out := make(map[string]any, len(object))
	for _, key := range slices.Sorted(maps.Keys(object)) {
		m := child(p, key)
		if m == nil {
			return nil, fmt.Errorf("%s: there is no such field", strings.Join(append(path, key), "."))
		}
		if out[key], err = conform(m, object[key], append(path, key)); err != nil {
			return nil, err
		}
	}
	return out, nil
}

// overlay lays top over base, object by object. A nil in top removes a value.
func overlay(p *lib.Property, base, top map[string]any) map[string]any {
	out := make(map[string]any, len(base)+len(top))
	maps.Copy(out, base)
	for key, v := range top {
		object, isObject := v.(map[string]any)
		switch {
		case v == nil:
			delete(out, key)
		case isObject && typeOf(p.Properties[key]) == engine.TypeObject:
			under, _ := base[key].(map[string]any)
			out[key] = overlay(p.Properties[key], under, object)
		default:
			out[key] = v
		}
	}
	return out
}

// secrets lists the sensitive strings within v.
func secrets(p *lib.Property, v any) (found []string) {
	switch v := v.(type) {
	case string:
		if p.Sensitive && v != "" {
			return []string{v}
		}
	case []any:
		for _, item := range v {
			found = append(found, secrets(child(p, ""), item)...)
		}
	case map[string]any:
		for key, member := range v {
			if m := child(p, key); m != nil {
				found = append(found, secrets(m, member)...)
			}
		}
	}
	return found
}

// empty reports whether v says nothing, as an API that omits zero values sees it.
func empty(v any) bool {
	switch v := v.(type) {
	case []any:
		return len(v) == 0
	case map[string]any:
		return !slices.ContainsFunc(slices.Collect(maps.Values(v)), func(member any) bool { return !empty(member) })
	}
	return v == nil || v == "" || v == false || v == int64(0) || v == float64(0)
}
