package kind

import (
	"reflect"
	"slices"
	"strings"

	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

const unknownText = "(known after apply)"

// A reading turns engine values back into fields. It leaves secrets out.
type reading struct {
	// outputs keeps the members that only the server sets.
	outputs bool
	// reveal keeps secret outputs.
	reveal bool
	// plan marks unknown values, and keeps values that do not fit the field's type.
	plan bool
}

func (k *mapped) ExportQueries(id engine.Identity) map[string]engine.Query {
	v, queries := k.variantOf(id), map[string]engine.Query{}
	if v == nil {
		return nil
	}
	names := engine.Object{}
	for _, s := range v.slots {
		if value := id.Values[s.name]; s.writable && value != "" {
			names[s.name] = value
		}
	}
	for _, f := range v.fields {
		if from := f.ExportFrom; from != nil {
			queries[f.attr] = engine.Query{Source: from.Source, Arguments: union(names, from.Values)}
		}
	}
	return queries
}

func (k *mapped) Export(id engine.Identity, live engine.Object) (spec map[string]any, annotations map[string]string) {
	if k.variantOf(id) == nil {
		return nil, nil
	}
	v, spec := k.variantOf(id), map[string]any{}
	live = v.withVirtual(live)
	for _, f := range v.fields {
		value := live[f.attr]
		if shared := v.sharedMapOf(f); shared != nil {
			labels := clone(shared.live(live))
			delete(labels, ownerLabel)
			value = labels
		} else if f.identity && isEmpty(value) {
			value = id.Values[f.path]
		} else if s := v.slot(f.path); s != nil && s.isLink(text(value)) {
			value = id.Values[f.path]
		}
		if s := v.slot(f.path); s != nil && v.aloneGivesAncestor(s) {
			value, _ = s.prefix.expand(func(p part) string { return p.cut(id.Values[p.name]) })
		}
		if !f.Local {
			reading{}.field(f, value, spec)
		}
	}
	if v.when.Location == "global" {
		spec["location"] = "global"
	}
	if v.name != "" {
		spec["resourceID"] = v.shortName(id)
	}
	for _, c := range v.containers {
		found := c.format.match(id.Values[c.attr])
		if found == nil {
			found = c.format.match(text(get(live, split(c.attr))))
		}
		if found != nil && c.ref {
			spec[c.field()] = map[string]any{"external": found["value"]}
			break
		} else if found != nil {
			return spec, map[string]string{c.annotation: found["value"]}
		}
	}
	return spec, nil
}

// isLink reports whether a provider has given the value back in a form that a spec does not take,
// such as a zone as a URL or a parent as an ARN.
func (s *slot) isLink(value string) bool {
	return !s.path && strings.Contains(value, "/") && (s.prefix == nil || s.prefix.match(relativeName(value)) == nil)
}

// withVirtual adds the virtual attributes that can be read out of a composed one.
func (v *variant) withVirtual(live engine.Object) engine.Object {
	out := union(live, nil)
	for _, f := range v.fields {
		if f.template == nil {
			continue
		}
		composed := live[f.attr]
		if list, _ := composed.([]any); len(list) == 1 {
			composed = list[0]
		}
		for name, value := range f.template.match(text(composed)) {
			if source := v.byAttribute[name]; source != nil && source.Virtual && !source.identity && value != "" {
				out[name] = value
			}
		}
	}
	return out
}

// aloneGivesAncestor reports whether a parent must be given by its full name, because
// part of that has no field of its own.
func (v *variant) aloneGivesAncestor(parent *slot) bool {
	return slices.ContainsFunc(v.slots, func(s *slot) bool {
		isContainer := slices.ContainsFunc(v.containers, func(c *container) bool { return c.attr == s.name })
		return s != parent && s.field == nil && !isContainer && !v.inScope(s.name) && parent.prefix.uses(s.name)
	})
}

// field writes an attribute's value into the record that encloses its field.
func (r reading) field(f *field, value any, record map[string]any) {
	if f.document != nil {
		r.readDocument(f.document, value, record)
	}
	if value == nil || len(f.inputs) == 0 || (f.output && !r.outputs) || (f.sources != nil && !r.plan) {
		return
	}
	in := f.inputs[0]
	if in.codec != nil {
		// A plan shows empty values, which are otherwise how providers say "unset".
		if out := r.value(in.codec, value); out != nil && (!isEmpty(out) || in.required || r.plan || in.codec.form == singleForm) {
			put(record, in.at, out)
		}
		return
	}
	object, ok := value.(map[string]any)
	if ok && !f.scattered && !r.outputs && get(record, in.at) == nil {
		put(record, in.at, map[string]any{})
	}
	for _, m := range f.members {
		r.field(m, object[m.attr], record)
	}
}

func (r reading) value(c *codec, value any) any {
	switch {
	case value == nil || (c.hidden && !r.reveal) || c.form == secretForm || (isUnknown(value) && !r.plan):
		return nil
	case isUnknown(value):
		return unknownText
	}
	switch c.form {
	case scalarForm:
		return r.scalar(c, value)
	case referenceForm:
		if value == "" {
			return nil
		}
		return map[string]any{"external": text(value)}
	case choiceForm:
		if out := r.value(c.choices[0].codec, value); !isEmpty(out) {
			return map[string]any{c.choices[0].rel: out}
		}
		return nil
	case presenceForm:
		return true
	case jsonTextForm:
		return text(value)
	case documentForm:
		var object map[string]any
		if utiljson.Unmarshal([]byte(text(value)), &object) != nil {
			return nil
		}
		return object
	case wrappedForm:
		return r.list(c, []any{value})
	case listForm, singleForm, keyedForm:
		list, _ := value.([]any)
		return r.list(c, list)
	case recordForm, mapForm, pairsForm:
		object, _ := value.(map[string]any)
		return r.object(c, object)
	}
	return value
}

func (r reading) scalar(c *codec, value any) any {
	if c.values != nil {
		for _, key := range sortedKeys(c.values) {
			if key != "*" && reflect.DeepEqual(c.values[key], value) {
				value = key
				break
			}
		}
	}
	if out, ok := convert(value, c.typ); ok {
		return out
	} else if r.plan {
		return value
	}
	return nil
}

func (r reading) list(c *codec, list []any) any {
	out, keyed := []any{}, map[string]any{}
	for _, elem := range list {
		value := r.value(c.elem, elem)
		if value == nil {
			continue
		}
		out = append(out, value)
		if object, ok := elem.(map[string]any); ok && c.form == keyedForm {
			keyed[text(object[c.key])] = value
		}
	}
	switch {
	case c.form == keyedForm:
		return keyed
	case c.form != singleForm:
		return out
	case len(out) > 0:
		return out[0]
	}
	return nil
}

func (r reading) object(c *codec, object map[string]any) any {
	out := map[string]any{}
	if c.form == recordForm {
		for _, m := range c.members {
			r.field(m, object[m.attr], out)
		}
		return out
	}
	pairs := []any{}
	for _, key := range sortedKeys(object) {
		if value := r.value(c.elem, object[key]); value != nil {
			out[key], pairs = value, append(pairs, map[string]any{c.key: key, "value": value})
		}
	}
	if c.form == pairsForm {
		return pairs
	}
	return out
}
