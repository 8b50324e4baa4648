package kind

import (
	"maps"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

func (k *mapped) Dispensable(path string) bool {
	needed := []string{"spec.resourceID", "spec.location"}
	for _, c := range k.containers {
		needed = append(needed, "spec."+c.field())
	}
	for _, v := range k.variants {
		if v.when.Set != "" {
			needed = append(needed, "spec."+v.when.Set)
		}
		for at, f := range v.bySpec {
			// A document is sent whole, and a switch of the provider's has no live value.
			if f.identity || f.Virtual || f.Local || f.document != nil || v.nameFormat.uses(f.path) {
				needed = append(needed, at)
			}
		}
	}
	return !slices.ContainsFunc(needed, func(at string) bool { return path == at || strings.HasPrefix(path, at+".") })
}

func (k *mapped) InheritedStatus(status map[string]any) (secrets map[string][]byte, unfilled []string) {
	secrets = map[string][]byte{}
	filled := map[string]bool{}
	for _, v := range k.variants {
		for _, s := range v.status {
			value := get(status, s.at)
			if isEmpty(value) {
				continue
			}
			if filled[s.path] = filled[s.path] || s.codec != nil || s.reply != nil; s.codec != nil && showsSecret(s.codec, value) {
				secrets[strings.Join(s.at, ".")] = []byte(text(value))
			}
		}
	}
	maps.DeleteFunc(filled, func(_ string, is bool) bool { return is })
	return secrets, sortedKeys(filled)
}

func showsSecret(c *codec, value any) bool {
	if isEmpty(value) {
		return false
	}
	object, _ := value.(map[string]any)
	elements, _ := value.([]any)
	switch {
	case c.hidden || c.form == secretForm:
		return true
	case c.form == singleForm:
		return showsSecret(c.elem, value)
	case c.elem != nil:
		return slices.ContainsFunc(slices.AppendSeq(slices.Clip(elements), maps.Values(object)), func(e any) bool { return showsSecret(c.elem, e) })
	}
	return membersShowSecret(c.members, object)
}

func membersShowSecret(members []*field, record map[string]any) bool {
	return slices.ContainsFunc(members, func(f *field) bool {
		if len(f.inputs) > 0 && f.inputs[0].codec != nil {
			return showsSecret(f.inputs[0].codec, get(record, f.inputs[0].at))
		}
		return membersShowSecret(f.members, record)
	})
}

func (k *mapped) Recover(d Desired, status map[string]any) (engine.Identity, engine.Object) {
	id := d.Identity()
	v, attributes := k.variantOf(id), clone(d.Config(nil, Pass{}).Values)
	for _, s := range v.status {
		if s.from == nil || s.codec.form != scalarForm {
			continue
		}
		if value, ok := convert(get(status, s.at), s.codec.attr.Type); ok && value != "" {
			put(attributes, s.from, value)
		}
	}

	if full := text(status["externalRef"]); id.Ref == "" && full != "" {
		if named, err := ParseRef(k, full); err == nil && named.Type == id.Type {
			for name, value := range named.Values {
				if s := v.slot(name); s != nil && s.server {
					put(attributes, s.at, value)
				}
			}
		}
	}
	if attributes["id"] == nil && (v.id == nil || v.attribute(v.name) == nil || v.name == "id") {
		attributes["id"] = status["name"]
	}
	if complete, err := k.Identify(id, attributes); err == nil {
		id, attributes["id"] = complete, complete.ID()
	}
	return id, attributes
}
