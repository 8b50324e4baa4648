package kind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// eachObject visits an object and those within it, with their fields.
func eachObject(fields []*field, object map[string]any, visit func([]*field, map[string]any) error) error {
	if err := visit(fields, object); err != nil {
		return err
	}
	for _, f := range fields {
		if f.members == nil {
			continue
		}
		for _, inner := range objectsIn(f.schema, object[f.attr]) {
			if err := eachObject(f.members, inner, visit); err != nil {
				return err
			}
		}
	}
	return nil
}

// compose rewrites the names that have forms, and then fills the templates.
func (t *translation) compose(fields []*field, object map[string]any) error {
	unknown := false
	lookup := func(p part) string {
		value := object[p.name]
		if value == nil {
			value = t.lookup(p.name)
		}
		unknown = unknown || isUnknown(value)
		return text(value)
	}
	for _, f := range fields {
		if given, ok := object[f.attr].(string); ok && f.forms != nil {
			name, err := f.canonical(given, func(p part) string { return cmp.Or(lookup(p), implied(p.name, lookup)) })
			if err != nil {
				return err
			}
			object[f.attr] = name
			if unknown {
				object[f.attr], unknown = engine.Unknown{}, false
			}
		}
	}
	for _, f := range fields {
		if f.template == nil {
			continue
		}
		composed, missing := f.template.expand(lookup)
		if missing == "" && !unknown && f.forms != nil {
			var err error
			if composed, err = f.canonical(composed, lookup); err != nil {
				return err
			}
		}
		value, ok := translateScalar(composed, f.Values, f.composed().Type)
		switch {
		case unknown:
			object[f.attr], unknown = engine.Unknown{}, false
		case missing != "" || (ok && value == nil):
		case !ok:
			return &SpecError{f.path, "is made of other fields, and the result is not a " + string(f.composed().Type)}
		case isList(f.schema):
			object[f.attr] = []any{value}
		default:
			object[f.attr] = value
		}
	}
	return nil
}

// implied gives what a provider would assume for a part of a name: the region of the
// resource's zone, and its own project for that of another resource.
func implied(name string, lookup func(part) string) string {
	if name == "region" {
		zone := lastSegment(lookup(part{name: "zone"}))
		return zone[:max(0, strings.LastIndex(zone, "-"))]
	} else if strings.HasSuffix(name, "_project") {
		return lookup(part{name: "project"})
	}
	return ""
}

func (f *field) canonical(given string, lookup func(part) string) (string, error) {
	var forms []string
	candidates := f.forms
	if first := f.forms[0].parts; len(first) == 1 && !first[0].path {
		// A bare name would fit "project:name" too, so it is tried last.
		candidates = append(slices.Clone(f.forms[1:]), f.forms[0])
	}
	for _, form := range candidates {
		forms = append(forms, form.String())
		if m := form.match(relativeName(given)); m != nil {
			name, missing := f.forms[0].expand(func(p part) string {
				if m[p.name] != "" {
					return m[p.name]
				}
				return p.cut(lookup(p))
			})
			if missing == "" {
				return name, nil
			}
		}
	}
	return "", &SpecError{f.source(), fmt.Sprintf("%q is not of the form %s", given, strings.Join(forms, " or "))}
}

func dropVirtual(fields []*field, object map[string]any) error {
	for _, f := range fields {
		if f.Virtual {
			delete(object, f.attr)
		}
	}
	return nil
}

// composed is what a field's template gives: its value or, for a list, the only element.
func (f *field) composed() *engine.Attribute {
	if isList(f.schema) {
		return f.schema.Elem
	}
	return f.schema
}
