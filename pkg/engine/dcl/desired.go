package dcl

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	lib "github.com/GoogleCloudPlatform/declarative-resource-client-library/dcl"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// place gives the fields by which DCL finds a resource. DCL pastes them into
// URLs unescaped, so a value that could lead elsewhere is refused.
func (t *resourceType) place(id engine.Identity) (engine.Object, error) {
	fields := engine.Object{}
	for name, value := range id.Values {
		if t.root.Properties[name] != nil && value != "" {
			fields[name] = value
		}
	}
	if t.serverNamed && fields["name"] == nil && id.Ref != "" {
		fields["name"] = path.Base(id.Ref)
	}
	for name, value := range fields {
		if text := value.(string); !staysInPath(text) {
			return nil, engine.Mark(fmt.Errorf("%s: %q cannot be part of a resource's name", name, text), engine.ErrInvalid)
		}
	}
	return fields, nil
}

func staysInPath(s string) bool {
	unsafe := func(r rune) bool {
		return strings.ContainsRune(`?#%$\{}`, r) || unicode.IsSpace(r) || unicode.IsControl(r)
	}
	steps := func(segment string) bool { return segment == "." || segment == ".." }
	return !strings.ContainsFunc(s, unsafe) && !strings.HasSuffix(s, "/") && !slices.ContainsFunc(strings.Split(s, "/"), steps)
}

// desire gives the object to hand to DCL: the declared values, with resets spelt
// out and without unknowns, completed from the live ones.
//
// DCL keeps an undeclared object as it is. An undeclared scalar it may set to
// its default, or leave out of a request that replaces the whole resource, so
// those are filled in here.
func desire(p *lib.Property, declared, live map[string]any) map[string]any {
	out := make(map[string]any, len(declared))
	for name, m := range p.Properties {
		v, isDeclared := declared[name]
		object, isObject := v.(map[string]any)
		switch {
		case m.ReadOnly:
		case isObject && typeOf(m) == engine.TypeObject:
			under, _ := live[name].(map[string]any)
			out[name] = desire(m, object, under)
		case !isDeclared || engine.HasUnknown(v):
			if live[name] != nil && carried(p, name) && !contested(m, declared, live) {
				out[name] = live[name]
			}
		case v == nil:
			if !empty(live[name]) && !contested(m, declared, nil) {
				out[name] = reset(m, live[name])
			}
		default:
			out[name] = withoutNils(m, v, live[name])
		}
	}
	return out
}

func carried(parent *lib.Property, name string) bool {
	p := parent.Properties[name]
	if e := element(p); e != nil {
		p = e
	}
	return typeOf(p) != engine.TypeObject || slices.Contains(parent.Required, name)
}

// contested reports whether an alternative to a field is in use. DCL refuses
// both together, and a declared alternative is how a user switches.
func contested(p *lib.Property, declared, live map[string]any) bool {
	return slices.ContainsFunc(p.Conflicts, func(other string) bool { return declared[other] != nil || live[other] != nil })
}

// reset spells a field's default. DCL takes nil for "leave it alone".
func reset(p *lib.Property, live any) any {
	if p.Default != nil {
		if n, ok := number(typeOf(p), fmt.Sprint(p.Default)); ok {
			return n
		}
		return p.Default
	}
	switch typeOf(p) {
	case engine.TypeString:
		return ""
	case engine.TypeBool:
		return false
	case engine.TypeInteger:
		return int64(0)
	case engine.TypeNumber:
		return float64(0)
	case engine.TypeList, engine.TypeSet:
		return []any{}
	}
	out := map[string]any{}
	object, _ := live.(map[string]any)
	for name, m := range p.Properties {
		if !m.ReadOnly && !empty(object[name]) {
			out[name] = reset(m, object[name])
		}
	}
	return out
}

// withoutNils spells out the resets within a list, whose elements DCL pairs by position.
func withoutNils(p *lib.Property, v, live any) any {
	switch v := v.(type) {
	case []any:
		out := make([]any, len(v))
		have, _ := live.([]any)
		for i, item := range v {
			var before any
			if len(have) == len(v) {
				before = have[i]
			}
			out[i] = withoutNils(p.Items, item, before)
		}
		return out
	case map[string]any:
		out := make(map[string]any, len(v))
		have, _ := live.(map[string]any)
		for key, member := range v {
			if m := child(p, key); member != nil {
				out[key] = withoutNils(m, member, have[key])
			} else if typeOf(p) == engine.TypeObject && !empty(have[key]) && !contested(m, v, nil) {
				out[key] = reset(m, have[key])
			}
		}
		return out
	}
	return v
}

// hint gives the desired object with each unreadable field as it is believed to
// be. DCL copies those from the hint into what it reads, and compares with them.
func hint(p *lib.Property, desired, believed map[string]any) map[string]any {
	out := make(map[string]any, len(desired))
	for name, v := range desired {
		m := p.Properties[name]
		object, isObject := v.(map[string]any)
		switch {
		case m.Unreadable:
			if believed[name] != nil {
				out[name] = believed[name]
			}
		case isObject && typeOf(m) == engine.TypeObject:
			under, _ := believed[name].(map[string]any)
			out[name] = hint(m, object, under)
		default:
			out[name] = v
		}
	}
	return out
}
