package kind

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

func (k *mapped) Describe(id engine.Identity, changes []engine.Change) []api.Change {
	v := cmp.Or(k.variantOf(id), k.variants[0])
	var described []api.Change
	for _, change := range changes {
		for _, part := range v.byKey(change) {
			if members := v.describeDocument(part); members != nil {
				described = append(described, members...)
			} else {
				described = append(described, v.describe(part))
			}
		}
	}
	slices.SortStableFunc(described, func(a, b api.Change) int { return strings.Compare(a.Path, b.Path) })
	return described
}

// byKey splits a change to all the labels into one for each key.
func (v *variant) byKey(change engine.Change) []engine.Change {
	if v.labels == nil || !slices.Equal(change.Path, v.labels.at) {
		return []engine.Change{change}
	}
	from, _ := change.From.(map[string]any)
	to, _ := change.To.(map[string]any)
	var changes []engine.Change
	for _, key := range sortedKeys(union(from, to)) {
		if from[key] != to[key] {
			one := change
			one.Path, one.From, one.To = append(slices.Clone(change.Path), key), from[key], to[key]
			changes = append(changes, one)
		}
	}
	if changes == nil {
		return []engine.Change{change}
	}
	return changes
}

// describeDocument splits an edit of a JSON document into one change for each member that differs.
func (v *variant) describeDocument(change engine.Change) (described []api.Change) {
	f := v.byAttribute[strings.Join(change.Path, ".")]
	from, wasObject := decodeJSON[map[string]any](change.From)
	to, isObject := decodeJSON[map[string]any](change.To)
	if f == nil || f.document == nil || !wasObject || !isObject {
		return nil
	}
	for _, m := range f.document.members {
		if change.From, change.To = from[m.attr], to[m.attr]; len(m.inputs) > 0 && !m.CreateOnly && text(change.From) != text(change.To) {
			described = append(described, describeField(m.source(), m, nil, change))
		}
	}
	return described
}

func (v *variant) describe(change engine.Change) api.Change {
	path, f, rest := v.fieldAt(change.Path)
	return describeField(path, f, rest, change)
}

func describeField(path string, f *field, rest []string, change engine.Change) api.Change {
	show := func(value any) string {
		switch {
		case value == nil:
			return ""
		case change.Sensitive || (f != nil && f.secret):
			return "(sensitive)"
		case isUnknown(value):
			return unknownText
		case f != nil && len(rest) == 0 && len(f.inputs) > 0 && !isScalar(f.schema.Type):
			record := map[string]any{}
			reading{plan: true}.field(f, value, record)
			value = get(record, f.inputs[0].at)
		case f != nil && len(f.inputs) > 0 && f.inputs[0].codec != nil && f.inputs[0].codec.values != nil:
			value = reading{plan: true}.value(f.inputs[0].codec, value)
		}
		return text(value)
	}
	return api.Change{
		Path: strings.Join(append([]string{path}, rest...), "."),
		From: show(change.From), To: show(change.To), Replaces: change.Replaces,
	}
}

// fieldAt spells an attribute path as the user would. It gives the innermost
// field on the way, if any, and the rest of the path.
func (v *variant) fieldAt(path []string) (string, *field, []string) {
	if m := v.labels; m != nil && len(path) >= len(m.at) && slices.Equal(path[:len(m.at)], m.at) {
		return "metadata.labels", nil, path[len(m.at):]
	}
	for n := len(path); n > 0; n-- {
		if f := v.byAttribute[strings.Join(path[:n], ".")]; f != nil && !f.inList {
			return f.source(), f, path[n:]
		}
	}
	return v.source(strings.Join(path, ".")), nil, nil
}
