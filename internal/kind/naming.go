package kind

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

// naming is how a variant's resources are named.
type naming struct {
	id, importID, nameFormat *template
	// name is the attribute behind spec.resourceID; empty if there is none.
	name string
	// slots are the placeholders of both IDs, each once, in order.
	slots []*slot
	// scope holds the provider's scope values that are among the slots.
	scope map[string]servicemapping.ScopeValue
}

// A slot is a value that helps to name a resource.
type slot struct {
	part
	at []string
	// field is nil for a name, a container, an output and an inherited value.
	field *field
	// prefix is the ID as far as this slot, if the value may be a full name.
	prefix *template
	// server is set if the server chooses the value.
	server bool
	// writable is set if there is an attribute to send the value to.
	writable bool
}

func (v *variant) parseTemplates() (err error) {
	if v.id, err = parseTemplate(v.ID); err != nil {
		return fmt.Errorf("id: %w", err)
	}
	if v.importID, err = parseTemplate(v.Import); err != nil {
		return fmt.Errorf("import: %w", err)
	}
	if v.nameFormat, err = parseTemplate(v.NameFormat); err != nil {
		return fmt.Errorf("nameFormat: %w", err)
	}
	if v.id == nil && (v.importID != nil || v.SkipImport || v.ImportByIdentity) {
		return errors.New("id: is required beside import, importByIdentity and skipImport")
	}
	return nil
}

func (c *compiler) bindName() error {
	c.name = c.Name
	if c.name == "" {
		c.name = c.defaultName()
	}
	if c.name == servicemapping.None || c.name == "" {
		c.name = ""
		return nil
	}
	a := c.attribute(c.name)
	// Without an id, what the server chooses is the ID, and the name is still the user's.
	c.ServerNamed = c.ServerNamed && c.id != nil || (a != nil && !a.Writable()) || c.name == "id"
	switch {
	case a == nil && !c.ServerNamed && !c.Fields[c.name].Virtual:
		return fmt.Errorf("name: %s has no attribute %q", c.Type, c.name)
	case a != nil && (a.Sensitive || !isScalar(a.Type)):
		return fmt.Errorf("name: %s is secret or is not a scalar", c.name)
	case c.ServerNamed && !c.id.uses(c.name):
		return fmt.Errorf("id: must hold {{%s}}, which the server chooses", c.name)
	}
	c.reserved[c.name], c.taken["spec.resourceID"] = c.Fields[c.name].From != fromName || c.ServerNamed, true
	return nil
}

func (c *compiler) defaultName() string {
	required := slices.DeleteFunc(c.id.placeholders(), func(p part) bool { return p.group != 0 })
	for _, p := range slices.Backward(required) {
		entry, listed := c.Fields[p.name]
		a := c.attribute(p.name)
		switch {
		case c.reserved[p.name] && slices.IndexFunc(required, func(q part) bool { return q.name == p.name }) < len(required)-1:
			// A container may be repeated after the name, as in an email address.
			required = required[:len(required)-1]
		case c.reserved[p.name] || c.inScope(p.name) || (listed && entry.From != fromName && (a == nil || a.Writable())):
			return ""
		default:
			return p.name
		}
	}
	return ""
}

// bindIdentity finds where each placeholder of the IDs gets its value.
func (c *compiler) bindIdentity() error {
	parts := slices.Concat(c.id.placeholders(), c.importID.placeholders(), c.scopeParts())
	if c.name != "" {
		parts = append(parts, part{name: c.name, path: c.id == nil})
	}
	for _, level := range c.containers {
		if !c.kind.resource.Movable {
			parts = append(parts, part{name: level.attr, path: true, group: -1})
		} else if c.id.uses(level.attr) {
			return fmt.Errorf("movable: the ID holds {{%s}}", level.attr)
		}
	}
	for _, p := range parts {
		if c.slot(p.name) == nil {
			c.slots = append(c.slots, c.newSlot(p))
		}
	}
	for i, s := range c.slots {
		inherited := slices.ContainsFunc(c.slots[i+1:], func(later *slot) bool { return later.prefix.uses(s.name) })
		switch {
		case s.field != nil && (s.field.secret || s.field.inList || !isScalar(s.field.schema.Type)):
			return fmt.Errorf("id: {{%s}} is secret, is in a list or is not a scalar", s.name)
		case s.field == nil && !s.server && !c.reserved[s.name] && !inherited && !c.inScope(s.name):
			return fmt.Errorf("id: {{%s}} is not an attribute of %s, a container or a virtual field", s.name, c.Type)
		}
	}
	for _, p := range c.nameFormat.placeholders() {
		if f := c.byAttribute[p.name]; (f == nil && p.name != "value" && c.slot(p.name) == nil) || (f != nil && f.secret) {
			return fmt.Errorf("nameFormat: {{%s}} is not an attribute, or is secret", p.name)
		}
	}
	return nil
}

func (c *compiler) newSlot(p part) *slot {
	a := c.attribute(p.name)
	s := &slot{part: p, at: split(p.name), field: c.byAttribute[p.name], writable: a != nil && a.Writable()}
	switch {
	case c.scope[p.name].Fixed:
		return &slot{part: p, at: s.at}
	case p.name == c.name:
		s.server = c.ServerNamed
	case p.name == "id" && s.field == nil: // SDK v2 calls it optional.
		s.server = true
	case !c.inScope(p.name):
		s.server = a != nil && !a.Writable() && !a.Sensitive && !c.reserved[p.name]
	}
	refers := false
	if f := s.field; f != nil {
		f.identity = true
		refers = f.Ref != nil || f.Refs != nil || f.OneOf != nil || f.forms != nil
	}
	if (refers || s.server) && !p.path && c.id.uses(p.name) {
		s.prefix = c.id.upTo(p.name)
	}
	return s
}

func (n *naming) slot(name string) *slot {
	for _, s := range n.slots {
		if s.name == name {
			return s
		}
	}
	return nil
}

func (n *naming) serverNamed() bool {
	return n.id == nil || slices.ContainsFunc(n.slots, func(s *slot) bool { return s.server })
}

// identity expands the IDs. It names a slot that is missing, and then has no Ref.
func (v *variant) identity(values map[string]string) (id engine.Identity, missing string) {
	id = engine.Identity{Type: v.Type, SkipImport: v.SkipImport, ByValues: v.ImportByIdentity}
	if len(values) > 0 {
		id.Values = values
	}
	if v.id == nil {
		return id, ""
	}
	value := func(p part) string { return p.cut(values[p.name]) }
	ref, missing := v.id.expand(value)
	if missing == "" && v.importID != nil {
		id.Import, missing = v.importID.expand(value)
	}
	if missing != "" {
		return id, missing
	}
	if id.Ref = ref; id.Import == ref {
		id.Import = ""
	}
	if v.SkipImport && v.nameFormat != nil {
		// A full name or a listing gives the short name, and there is no importer to lengthen it.
		if name, missing := v.fullName(values); missing == "" {
			id.Values = union(values, map[string]string{v.name: name})
		}
	}
	return id, ""
}

// formatName gives the name attribute's value for a short name.
func (v *variant) formatName(name string, lookup func(string) string) (value, missing string) {
	if v.nameFormat == nil {
		return name, ""
	}
	return v.nameFormat.expand(func(p part) string {
		if p.name == "value" {
			return name
		}
		return p.cut(lookup(p.name))
	})
}

// fullName is formatName for the values of an identity, whose name may be short or not.
func (v *variant) fullName(values map[string]string) (value, missing string) {
	return v.formatName(lastSegment(values[v.name]), func(name string) string { return values[name] })
}

// shortName gives what spec.resourceID would be.
func (v *variant) shortName(id engine.Identity) string {
	switch s := v.slot(v.name); {
	case s == nil:
		return lastSegment(id.Ref)
	case s.server && (!s.path || v.id == nil) || v.nameFormat != nil:
		return lastSegment(id.Values[v.name])
	}
	return id.Values[v.name]
}

func (k *mapped) Identify(id engine.Identity, live engine.Object) (engine.Identity, error) {
	if id.Ref != "" {
		return id, nil
	}
	v := k.variantOf(id)
	if v == nil {
		return id, k.lostType(id)
	}
	if v.id == nil {
		if id.Ref = cmp.Or(id.Values[madeBy], text(live["id"])); id.Ref == "" {
			return id, fmt.Errorf("%s gave no id for the resource", v.Type)
		}
		return id, nil
	}
	values := union(id.Values, nil)
	for _, s := range slices.Backward(v.slots) {
		if err := v.readSlot(s, live, values); err != nil {
			return id, fmt.Errorf("%s gave an unusable %s: %w", v.Type, s.name, err)
		}
	}
	complete, missing := v.identity(values)
	if missing != "" {
		return id, fmt.Errorf("%s gave no %s for the resource", v.Type, missing)
	}
	return complete, nil
}

// readSlot fills an empty slot from the live resource. A full name fills the
// empty slots before it too.
func (v *variant) readSlot(s *slot, live engine.Object, values map[string]string) error {
	if values[s.name] != "" || (!s.server && s.group != 0) {
		return nil
	}
	value := text(get(live, s.at))
	if s.name == v.name && v.attribute(s.name) == nil {
		value = text(live["id"])
	}
	if value == "" {
		return nil
	}
	if s.prefix != nil {
		for name, inherited := range s.prefix.match(relativeName(value)) {
			values[name] = cmp.Or(values[name], inherited)
		}
	}
	values[s.name] = s.cut(value)
	if err := s.check(values[s.name]); err != nil {
		return err
	}
	if s.name == v.name && v.nameFormat != nil {
		values[s.name], _ = v.fullName(values)
	}
	return nil
}

// checkStored refuses a value from a stored identity, which a tenant can write,
// if it would leave its place in the name.
func (v *variant) checkStored(s *slot, value string) error {
	err := s.check(s.cut(value))
	if !s.verbatim {
		err = cmp.Or(checkPath(relativeName(value)), err)
	}
	if err != nil {
		return &SpecError{annotationField(api.IdentityAnnotation), s.name + ": " + err.Error()}
	}
	return nil
}

// checkIdentity refuses a stored identity whose IDs are not those that its values give.
func (v *variant) checkIdentity(id engine.Identity) error {
	if v.id == nil || id.Ref == "" {
		return nil
	}
	for _, s := range v.slots {
		if value := id.Values[s.name]; value != "" {
			if err := v.checkStored(s, value); err != nil {
				return err
			}
		}
	}
	if own, _ := v.identity(id.Values); own.Ref != id.Ref || own.ID() != id.ID() || own.ByValues != id.ByValues {
		return &SpecError{annotationField(api.IdentityAnnotation), fmt.Sprintf("%q is not the name that its values give, of the form %s", id.ID(), v.id)}
	}
	return nil
}

func (k *mapped) lostType(id engine.Identity) error {
	return fmt.Errorf("the mapping of %s no longer has resource type %s", k.info.GVK.Kind, id.Type)
}

func (k *mapped) ParseRef(name string) (engine.Identity, error) {
	for _, v := range k.variants {
		if slices.ContainsFunc(v.slots, func(s *slot) bool { return s.verbatim }) && v.id.match(name) != nil {
			return v.checkedIdentity(v.id.match(name))
		}
	}
	name = relativeName(name)
	if err := checkPath(name); err != nil {
		return engine.Identity{}, err
	}
	var forms []string
	for _, v := range k.variants {
		if v.id == nil {
			continue
		}
		forms = append(forms, v.id.String())
		if values := v.id.match(name); values != nil {
			if id, missing := v.identity(values); missing == "" && id.Ref == name {
				return id, nil
			}
		}
	}
	return engine.Identity{}, fmt.Errorf("%q does not name a %s: want %s", name, k.info.GVK.Kind, strings.Join(forms, " or "))
}
