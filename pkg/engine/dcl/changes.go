package dcl

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	lib "github.com/GoogleCloudPlatform/declarative-resource-client-library/dcl"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// compare lists the desired values that are not spelt as the live ones are, with
// Replaces as the schema has it. DCL may still hold some of them equal.
func compare(p *lib.Property, path []string, live, desired any, immutable bool) []engine.Change {
	want, isMap := desired.(map[string]any)
	have, _ := live.(map[string]any)
	var changes []engine.Change
	switch {
	case isMap && typeOf(p) == engine.TypeObject:
		for name, v := range want {
			m := p.Properties[name]
			changes = append(changes, compare(m, extend(path, name), have[name], v, immutable || m.Immutable)...)
		}
	case isMap && typeOf(p) == engine.TypeMap:
		keys := map[string]any{}
		maps.Copy(keys, have)
		maps.Copy(keys, want)
		for key := range keys {
			if (have[key] == nil) != (want[key] == nil) || !matches(have[key], want[key], exactly) {
				changes = append(changes, change(element(p), extend(path, key), have[key], want[key], immutable))
			}
		}
	case !matches(live, desired, exactly):
		changes = append(changes, change(p, path, live, desired, immutable))
	}
	return changes
}

func extend(path []string, name string) []string { return append(slices.Clip(path), name) }

func change(p *lib.Property, path []string, from, to any, replaces bool) engine.Change {
	sensitive := p.Sensitive || len(secrets(p, from))+len(secrets(p, to)) > 0
	return engine.Change{Path: path, From: from, To: to, Sensitive: sensitive, Replaces: replaces}
}

func exactly(a, b string) bool { return a == b }

func asNames(a, b string) bool { return lib.StringCanonicalize(&a, &b) }

// matches reports whether live has all that desired asks for.
func matches(live, desired any, same func(a, b string) bool) bool {
	switch want := desired.(type) {
	case string:
		have, _ := live.(string)
		return same(have, want)
	case []any:
		have, _ := live.([]any)
		return slices.EqualFunc(have, want, func(a, b any) bool { return matches(a, b, same) })
	case map[string]any:
		have, _ := live.(map[string]any)
		for key, v := range want {
			if !matches(have[key], v, same) {
				return false
			}
		}
		return true
	}
	return reflect.DeepEqual(live, desired) || empty(live) && empty(desired)
}

// explain turns the differences that DCL found into changes. Each gives at least
// one, and a change Replaces only if DCL would recreate the resource for it.
func explain(root *lib.Property, diffs []*lib.FieldDiff, live, desired engine.Object) []engine.Change {
	candidates := compare(root, nil, live, desired, false)
	var changes []engine.Change
	for _, d := range diffs {
		p, path, exact := locate(root, d.FieldName)
		found := filter(candidates, func(c engine.Change) bool { return within(c.Path, path) })
		recreates := slices.Contains(d.ResultingOperation, "Recreate")
		if !exact {
			// DCL used the API's name for a field, so pick among its siblings.
			found = prefer(found, func(c engine.Change) bool { return !matches(c.From, c.To, asNames) })
			found = prefer(found, func(c engine.Change) bool { return c.Replaces == recreates })
		}
		if len(found) == 0 && len(path) == 0 {
			found = []engine.Change{{Path: []string{d.FieldName}}}
		} else if len(found) == 0 {
			found = []engine.Change{change(p, path, valueAt(live, path), valueAt(desired, path), false)}
		}
		for _, c := range found {
			c.Replaces = recreates
			changes = append(changes, c)
		}
	}
	return tidy(changes)
}

// locate follows one of DCL's field names, such as "Rules[0].Action", down to a
// list or map. It is not exact if it had to stop at a name that the schema lacks.
func locate(p *lib.Property, field string) (_ *lib.Property, path []string, exact bool) {
	for part := range strings.SplitSeq(field, ".") {
		if typeOf(p) != engine.TypeObject {
			break
		}
		part, _, _ = strings.Cut(part, "[")
		names := slices.Collect(maps.Keys(p.Properties))
		i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, part) })
		if i < 0 {
			return p, path, false
		}
		p, path = p.Properties[names[i]], append(path, names[i])
	}
	return p, path, true
}

func within(path, prefix []string) bool {
	return len(path) >= len(prefix) && slices.Equal(path[:len(prefix)], prefix)
}

func valueAt(v any, path []string) any {
	for _, name := range path {
		object, _ := v.(map[string]any)
		v = object[name]
	}
	return v
}

func filter(changes []engine.Change, keep func(engine.Change) bool) []engine.Change {
	return slices.DeleteFunc(slices.Clone(changes), func(c engine.Change) bool { return !keep(c) })
}

// prefer filters changes unless that would leave none.
func prefer(changes []engine.Change, keep func(engine.Change) bool) []engine.Change {
	if kept := filter(changes, keep); len(kept) > 0 {
		return kept
	}
	return changes
}

// tidy sorts changes and joins those of one path, of which the first is kept.
func tidy(changes []engine.Change) []engine.Change {
	slices.SortStableFunc(changes, func(a, b engine.Change) int { return slices.Compare(a.Path, b.Path) })
	var out []engine.Change
	for _, c := range changes {
		if n := len(out) - 1; n >= 0 && slices.Equal(out[n].Path, c.Path) {
			out[n].Replaces = out[n].Replaces || c.Replaces
			continue
		}
		out = append(out, c)
	}
	return out
}
