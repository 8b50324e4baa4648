package kind

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

// A Scope says where a credential set acts: it gives its "account", its default
// "region", or whatever else the provider's scope names. It may call the provider.
type Scope func(name string) (string, error)

// bindScope finds the provider's scope values that place this variant's resources. A
// mapping that fills such a name in its own way keeps that way.
func (c *compiler) bindScope() error {
	c.scope = map[string]servicemapping.ScopeValue{}
	for name, value := range c.kind.service.Spec.Provider.Scope {
		a, f := c.attribute(name), c.Fields[name]
		settable := a != nil && a.Writable() && a.Type == engine.TypeString && !f.Omit
		own := f.Virtual || f.From != "" || f.Value != nil || f.Default != nil || f.Template != ""
		if c.id != nil && !own && (value.Fixed || settable || c.id.uses(name)) {
			c.scope[name] = value
		}
	}
	return nil
}

// scopeParts pins the scope values that the IDs do not hold.
func (c *compiler) scopeParts() (parts []part) {
	for _, name := range sortedKeys(c.scope) {
		parts = append(parts, part{name: name, group: -1})
	}
	return parts
}

func (n *naming) inScope(name string) bool {
	_, ok := n.scope[name]
	return ok
}

// readScope takes each scope value from the spec, else from the stored identity, else
// from the provider. So an edit of a ProviderConfig moves nothing.
func (t *translation) readScope() error {
	for _, s := range t.variant.slots {
		if !t.variant.inScope(s.name) || s.writable && t.values[s.name] != nil {
			continue
		}
		switch grant := t.in.Grant; {
		case t.in.Pinned != nil && t.in.Pinned.Values[s.name] != "":
			t.named[s.name] = t.in.Pinned.Values[s.name]
		case grant == nil:
			t.named[s.name] = engine.Unknown{}
		case grant.Scope == nil:
			return fmt.Errorf("the provider's %s is not known here", s.name)
		default:
			value, err := grant.Scope(s.name)
			if err != nil {
				return err
			}
			t.named[s.name] = value
		}
	}
	return nil
}

// readNameFields settles the fields that default to the object's name. It returns those
// that are no part of the identity, whose default applies only to a creation.
func (t *translation) readNameFields() (onCreation engine.Object, err error) {
	for _, f := range t.variant.fields {
		declared := t.values[f.attr]
		switch resourceID := t.in.Object.Spec["resourceID"]; {
		case f.From != fromName:
		case f.attr == t.variant.name && declared != nil && resourceID != nil && resourceID != declared:
			return nil, &SpecError{f.source(), "contradicts spec.resourceID; set only one"}
		case f.attr == t.variant.name && declared != nil:
			t.named[f.attr] = declared
		case f.attr == t.variant.name || declared != nil:
		case f.identity:
			t.values[f.attr] = t.in.Object.Name
		default:
			onCreation = union(onCreation, engine.Object{f.attr: t.in.Object.Name})
		}
	}
	return onCreation, nil
}

// checkNeverAdopt refuses a promise that the kind cannot keep: it cannot look for a
// resource before it has made one, and the creation may take over one that exists.
func (t *translation) checkNeverAdopt() error {
	v, r := t.variant, t.kind.resource
	blind := r.MayOverwrite || v.id == nil && !r.Anonymous && !r.ServerNamed && !v.ServerNamed
	if !blind || t.in.Pinned != nil || !strings.EqualFold(strings.TrimSpace(t.in.Object.Annotations[api.Adopt]), "never") {
		return nil
	}
	return &SpecError{annotationField(api.Adopt), fmt.Sprintf("cannot be never: a %s cannot tell whether its resource exists "+
		"already, and creating it may overwrite one that does. Remove the annotation, or give the kind's mapping an id "+
		"that holds the resource's name", t.kind.info.GVK.Kind)}
}

func (m *mapped) Scoped() bool { return len(m.variants) == 1 && len(m.variants[0].scope) > 0 }

func (m *mapped) LocateIn(name string, scope Scope) (engine.Identity, error) {
	v := m.variants[0]
	own, err := v.scopeValues(scope)
	if err != nil {
		return engine.Identity{}, err
	}
	values := v.id.match(name)
	elsewhere := func(key string) bool { return v.scope[key].Fixed && values[key] != own[key] }
	if values == nil || slices.ContainsFunc(sortedKeys(values), elsewhere) && !isNumber(values[v.id.placeholders()[0].name]) {
		values = v.withinScope().match(name)
	}
	if values == nil {
		return engine.Identity{}, fmt.Errorf("%q does not name a %s: want %s", name, m.info.GVK.Kind, v.withinScope())
	}
	return v.checkedIdentity(union(own, values))
}

func (m *mapped) IdentifyIn(live engine.Object, scope Scope) (engine.Identity, error) {
	v := m.variants[0]
	values, err := v.scopeValues(scope)
	if err != nil {
		return engine.Identity{}, err
	}
	for _, s := range v.slots {
		if value := text(get(live, s.at)); value != "" && (s.writable || !v.inScope(s.name)) {
			values[s.name] = value
		}
	}
	return v.checkedIdentity(values)
}

func (v *variant) scopeValues(scope Scope) (values map[string]string, err error) {
	values = map[string]string{}
	for name := range v.scope {
		if values[name], err = scope(name); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (v *variant) checkedIdentity(values map[string]string) (engine.Identity, error) {
	for _, s := range v.slots {
		if s.field != nil && values[s.name] == "" && s.field.Default != nil {
			values[s.name] = text(s.field.Default)
		}
		if value := values[s.name]; value != "" {
			if err := s.check(value); err != nil {
				return engine.Identity{}, err
			}
		}
	}
	id, missing := v.identity(values)
	if missing != "" {
		return id, fmt.Errorf("the %s has no %s", v.Type, missing)
	}
	return id, nil
}

// withinScope is the ID from its first placeholder that is not a scope value.
func (v *variant) withinScope() *template {
	first := slices.IndexFunc(v.id.parts, func(p part) bool { return p.name != "" && !v.inScope(p.name) })
	return newTemplate(v.id.parts[max(first, 0):])
}

// readProviderLabels adds the labels that the provider's settings put on every resource.
// Asking for them here makes an edit of the settings reach the resources that exist.
func (d *desired) readProviderLabels(grant *Grant) {
	path := d.kind.defaults().Labels.Setting
	if grant == nil || path == "" || d.variant.labels == nil || d.variant.labels.effective == nil {
		return
	}
	labels := grant.Settings
	for _, name := range split(path) {
		member := labels[name]
		if blocks, ok := member.([]any); ok && len(blocks) > 0 {
			member = blocks[0]
		}
		labels, _ = member.(map[string]any)
	}
	for key, value := range labels {
		d.labels = union(map[string]string{key: text(value)}, d.labels)
	}
}
