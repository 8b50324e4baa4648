package kind

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

// A statusField is filled from an attribute, from a template or, if it has a shape,
// from the API's own reply or not at all.
type statusField struct {
	input
	attribute string
	from      []string
	template  *template
	shape     *servicemapping.Shape
	// reply is the path of a shape's value in the API's reply.
	reply []string
	// output is set unless the value may be one that the user gave.
	output bool
}

func (c *compiler) compileStatus() error {
	reserved := api.StatusProperties()
	for name := range reserved {
		c.taken["status."+name] = true
	}
	for _, name := range sortedKeys(c.schema.Attributes) {
		a, at := c.schema.Attributes[name], site{scope: "status", status: true}
		entry, listed := c.entry(name, at)
		isID := name == "id" && listed && c.byAttribute[name] == nil
		if (a.Writable() && !isID) || entry.Omit || (!listed && isPlumbing(name, c.schema.Attributes, at)) {
			continue
		}
		path := FieldName(name)
		if _, collides := reserved[path]; (collides || path == "generation" || path == "observedState") && !c.kind.resource.ObservedState {
			path = "resource" + capitalize(path)
		}
		if path = cmp.Or(entry.Name, path); c.kind.resource.ObservedState {
			path = "observedState." + path
		}
		path = cmp.Or(entry.Path, path)
		if _, replaced := c.Status[path]; replaced {
			continue
		}
		if err := c.addStatus(&statusField{attribute: name, output: true}, path, entry, at); err != nil {
			return fmt.Errorf("fields.%s: %w", name, err)
		}
	}
	for _, path := range sortedKeys(c.Status) {
		if err := c.declareStatus(path, c.Status[path]); err != nil {
			return fmt.Errorf("status.%s: %w", path, err)
		}
	}
	return nil
}

func (c *compiler) declareStatus(path string, d servicemapping.StatusField) (err error) {
	var reply []string
	if d.Shape != nil && d.From != "" {
		if reply, d.From = split(d.From), ""; c.List == nil {
			return errors.New("from beside shape needs a list rule, which says where the API has the resource")
		}
	}
	if countTrue(d.From != "", d.Template != "", d.Shape != nil) != 1 {
		return errors.New("give one of from, template and shape")
	}
	s, at := &statusField{attribute: d.From, shape: d.Shape, reply: reply}, site{scope: "status", status: true, mirror: true}
	var entry servicemapping.Field
	if d.From != "" {
		a := c.attribute(d.From)
		if a == nil {
			return nil
		}
		entry, _ = c.entry(d.From, at)
		s.output = !a.Writable()
	}
	c.used["status."+path] = true
	entry.Type = cmp.Or(d.Type, entry.Type)
	if s.template, err = parseTemplate(d.Template); err != nil {
		return err
	}
	for _, p := range s.template.placeholders() {
		a := c.attribute(p.name)
		if p.name != servicemapping.FullName && c.slot(p.name) == nil && (a == nil || !isScalar(a.Type) || c.isSecret(p.name)) {
			return fmt.Errorf("template: {{%s}} is not a scalar attribute, or is secret", p.name)
		}
	}
	return c.addStatus(s, path, entry, at)
}

// isSecret gives the last word, on the way to an attribute, on whether it is secret.
func (c *compiler) isSecret(path string) bool {
	secret, names := false, split(path)
	for n := range names {
		at := strings.Join(names[:n+1], ".")
		secret = secret || c.attribute(at).Sensitive || c.Fields[at].Sources != ""
		if override := c.Fields[at].Secret; override != nil {
			secret = *override
		}
	}
	return secret
}

func (c *compiler) addStatus(s *statusField, path string, entry servicemapping.Field, at site) (err error) {
	// A field that is never filled may lie within another's value.
	if _, taken := c.taken["status."+path]; s.shape != nil && !taken && !slices.Contains(split(path), "") {
		c.taken["status."+path] = true
	} else if err := c.claim("status", path, true); err != nil {
		return err
	}
	s.at, s.path = split(path), "status."+path
	a := &engine.Attribute{Type: engine.TypeString}
	if s.attribute != "" {
		a, s.from, at.secret = c.attribute(s.attribute), split(s.attribute), c.isSecret(s.attribute)
	}
	s.description = cmp.Or(entry.Description, a.Description, c.kind.defaults().Descriptions[s.attribute])
	if at.secret {
		s.description = "Never written here, because it is secret. The " + api.OutputsSecret + " annotation delivers outputs."
	}
	at.attr, at.path = s.attribute, s.path
	if s.shape == nil {
		s.codec, err = c.codec(a, entry, at)
	}
	c.status = append(c.status, s)
	return err
}

func (s *statusField) expand(id engine.Identity, live engine.Object) string {
	value, _ := s.template.expand(func(p part) string {
		if p.name == servicemapping.FullName {
			return id.Ref
		}
		return cmp.Or(p.cut(id.Values[p.name]), text(get(live, split(p.name))))
	})
	return value
}

func (s *statusField) value(id engine.Identity, live engine.Object, r reading) any {
	switch {
	case s.template != nil:
		return r.value(s.codec, s.expand(id, live))
	case s.from != nil:
		return r.value(s.codec, get(live, s.from))
	}
	return nil
}

func (k *mapped) Status(id engine.Identity, live engine.Object) map[string]any {
	status := map[string]any{}
	if v := k.variantOf(id); v != nil && live != nil {
		for _, s := range v.status {
			if value := s.value(id, live, reading{outputs: true}); !isEmpty(value) {
				put(status, s.at, value)
			}
		}
	}
	return status
}

func (k *mapped) Outputs(id engine.Identity, live engine.Object) map[string][]byte {
	outputs := map[string][]byte{}
	if id.Ref != "" {
		outputs[servicemapping.FullName] = []byte(id.Ref)
	}
	if v := k.variantOf(id); v != nil && live != nil {
		for _, s := range v.status {
			key := strings.TrimPrefix(strings.Join(s.at, "."), "observedState.")
			if value := s.value(id, live, reading{outputs: true, reveal: s.output}); !isEmpty(value) && outputs[key] == nil {
				outputs[key] = []byte(text(value))
			}
		}
	}
	return outputs
}

func (k *mapped) WantsSecret(obj *Object) bool {
	secret := k.resource.Secret
	return secret != nil && !strings.EqualFold(strings.TrimSpace(obj.Annotations[secret.Annotation]), "false")
}

func (k *mapped) Secret(obj *Object, live engine.Object) (map[string][]byte, error) {
	if !k.WantsSecret(obj) {
		return nil, nil
	}
	var data map[string][]byte
	for key, from := range k.resource.Secret.Data {
		value := []byte(text(get(live, split(from.From))))
		if from.Base64 {
			var err error
			if value, err = base64.StdEncoding.AppendDecode(nil, value); err != nil {
				return nil, fmt.Errorf("decode %s for the Secret's %s: %w", from.From, key, err)
			}
		}
		if len(value) > 0 {
			data = union(data, map[string][]byte{key: value})
		}
	}
	return data, nil
}

// UnfilledDescription describes a status field that is declared and never filled.
const UnfilledDescription = "Not filled in."
