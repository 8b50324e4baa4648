package kind

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

// A field is one attribute, with the ways in which an object gives its value.
type field struct {
	servicemapping.Field
	// attr is the attribute's name, and path its whole path.
	attr, path string
	schema     *engine.Attribute
	// inputs are the field itself and then its aliases. A fixed, composed or
	// directive attribute has none.
	inputs []*input
	// members are the fields of the objects that the attribute holds.
	members []*field
	// document is set, and there are no inputs, if a string of JSON has typed fields.
	document *document
	// sources is where the list of Secret and ConfigMap keys is.
	sources *input
	// variables is where the objects behind the string's ${NAME}s are named.
	variables  *input
	annotation string
	template   *template
	forms      []*template
	pattern    *regexp.Regexp
	// excludes are the siblings that this field clears.
	excludes []*field

	inList bool
	// output is set for a member that only the server sets.
	output bool
	// secret is set if the value holds a secret anywhere.
	secret bool
	// identity is set if the value helps to name the resource.
	identity bool
	// scattered is set if a member's field lies outside the object's own.
	scattered bool
	// settles is set if the Config of the field, or of a member, depends on more
	// than the spec.
	settles bool
}

// An input is a place in spec or status.
type input struct {
	// at leads from the nearest enclosing record; path leads from the top, without
	// indexes; rel is at, joined.
	at        []string
	path, rel string
	// codec is nil for a plain object, whose members are found by their own paths.
	codec       *codec
	description string
	required    bool
	fallback    bool
}

// A site is where in a kind something is being compiled.
type site struct {
	// attr is the attribute's path, path the field's, and scope the path of the
	// enclosing record.
	attr, path, scope string
	inList, secret    bool
	// status is set within status, and mirror where status repeats an attribute.
	status, mirror bool
}

// A compiler builds one variant.
type compiler struct {
	kind *mapped
	*variant
	// used records, for all variants, the entries that found their attribute.
	used map[string]bool
	// taken holds the paths of the fields so far; true for those with a codec.
	taken map[string]bool
	// reserved attributes have no field.
	reserved map[string]bool
}

func (c *compiler) compile() (err error) {
	c.byAttribute, c.bySpec, c.reserved = map[string]*field{}, map[string]*field{}, map[string]bool{}
	c.addImpliedFields()
	if err := errors.Join(c.bindContainers(), c.bindScope(), c.bindName(), c.bindLabels()); err != nil {
		return err
	}
	if c.fields, err = c.members(c.schema.Attributes, site{path: "spec", scope: "spec"}); err != nil {
		return err
	}
	for _, step := range []func() error{
		c.bindIdentity, c.bindExclusive, c.bindShapes, c.checkTemplates, c.bindFind, c.compileList, c.compileStatus,
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// addImpliedFields adds the provider's default entries and spec.location.
func (c *compiler) addImpliedFields() {
	add := func(path string, f servicemapping.Field) {
		if _, listed := c.Fields[path]; !listed {
			c.Fields[path] = f
		}
	}
	for path, f := range c.kind.defaults().Fields {
		if a := c.attribute(path); a != nil && fitsDefault(f, a) {
			add(path, f)
		}
	}
	if !c.kind.byLocation {
		return
	}
	attr := map[string]string{"regional": "region", "zonal": "zone"}[c.when.Location]
	if attr == "" || c.attribute(attr) == nil {
		attr = "location"
	}
	optional := slices.ContainsFunc(c.kind.variants, func(v *variant) bool { return v.when.Location == "" })
	add(attr, servicemapping.Field{
		Name: "location", Required: new(!optional), Virtual: c.attribute(attr) == nil,
		Description: "Where the resource is: " + c.kind.locationChoices() + ".",
	})
}

// fitsDefault reports whether a provider's default entry is meant for such an attribute.
func fitsDefault(f servicemapping.Field, a *engine.Attribute) bool {
	return (a.Writable() || f.Omit) && (f.Value == nil || isA(f.Value, a.Type)) && (f.From == "" || a.Type == engine.TypeString)
}

// members compiles an object's attributes, and the virtual ones beside them.
func (c *compiler) members(attributes map[string]*engine.Attribute, at site) ([]*field, error) {
	attributes, err := c.withVirtual(attributes, at)
	if err != nil {
		return nil, err
	}
	var fields []*field
	for _, name := range sortedKeys(attributes) {
		a, path := attributes[name], join(at.attr, name)
		entry, listed := c.entry(path, at)
		isOutput := at.path == "spec" && !a.Writable()
		if entry.Omit || isOutput || (!at.status && c.reserved[path]) || (!listed && isPlumbing(name, attributes, at)) {
			continue
		}
		f := &field{Field: entry, attr: name, path: path, schema: a, inList: at.inList, output: !a.Writable()}
		if err := c.field(f, at); err != nil {
			if !strings.HasPrefix(err.Error(), "fields.") {
				err = fmt.Errorf("fields.%s: %w", path, err)
			}
			return nil, err
		}
		fields = append(fields, f)
	}
	return fields, nil
}

func (c *compiler) withVirtual(attributes map[string]*engine.Attribute, at site) (map[string]*engine.Attribute, error) {
	for path, entry := range c.Fields {
		name := path[strings.LastIndexByte(path, '.')+1:]
		if !entry.Virtual || at.status || path != join(at.attr, name) {
			continue
		}
		if attributes[name] != nil {
			return nil, fmt.Errorf("fields.%s.virtual: %s has this attribute", path, c.Type)
		}
		attributes = union(attributes, map[string]*engine.Attribute{name: {Type: engine.TypeString, Optional: true}})
	}
	return attributes, nil
}

// entry gives the mapping's word on an attribute. Status takes only the part of
// it that describes the value.
func (c *compiler) entry(path string, at site) (servicemapping.Field, bool) {
	e, listed := c.Fields[path]
	c.used["fields."+path] = c.used["fields."+path] || listed
	if at.mirror {
		e = servicemapping.Field{Type: e.Type, Key: e.Key, Single: e.Single, Secret: e.Secret, Sources: e.Sources}
	}
	if at.status && e.Sources != "" {
		e = servicemapping.Field{Secret: new(true)}
	}
	return e, listed
}

// isPlumbing reports whether an attribute serves Terraform rather than the resource.
func isPlumbing(name string, siblings map[string]*engine.Attribute, at site) bool {
	if at.attr == "" && (name == "id" || name == "timeouts") {
		return true
	}
	for _, suffix := range []string{"_wo", "_wo_version", "_wo_revision"} {
		if twin, ok := strings.CutSuffix(name, suffix); ok && siblings[twin] != nil {
			return true
		}
	}
	return !siblings[name].Writable() &&
		(name == "terraform_labels" || name == "effective_labels" || name == "effective_annotations")
}

func (c *compiler) field(f *field, parent site) error {
	at := parent
	at.attr = f.path
	at.secret = parent.secret || f.schema.Sensitive || f.SecretKeys
	if f.Secret != nil {
		at.secret = *f.Secret
	}
	if err := cmp.Or(c.behaviour(f), f.guards(), c.checkReadFrom(f), c.checkHistory(f), c.checkCompare(f)); err != nil {
		return err
	}
	if f.Value == nil && f.template == nil && !f.Directive && !f.granted() {
		if err := c.inputs(f, at); err != nil {
			return err
		}
	}
	f.secret = at.secret || f.Sources != ""
	for _, m := range f.members {
		f.secret, f.settles = f.secret || m.secret, f.settles || m.settles
	}
	if f.Unordered && f.Key == "" {
		return errors.New("unordered: needs a key")
	}
	if f.Key != "" && !slices.ContainsFunc(f.members, func(m *field) bool { return m.attr == f.Key }) && f.Type != "map" && f.Type != "list" {
		return fmt.Errorf("key: the elements have no attribute %q", f.Key)
	}
	if (f.Keys != nil && f.Type != "map") || (f.Within != "" && !isList(f.schema)) {
		return errors.New("keys needs type: map, and within needs a list")
	}
	if !at.status {
		c.byAttribute[f.path] = f
		c.bindSharedMap(f)
		if f.Yields != "" {
			c.yielding = append(c.yielding, f)
		}
	}
	return nil
}

// behaviour compiles what an entry says beyond the field's place and type.
func (c *compiler) behaviour(f *field) (err error) {
	if countTrue(f.Value != nil, f.Template != "", f.Directive, f.Ref != nil, f.Refs != nil, f.OneOf != nil) > 1 {
		return errors.New("give only one of value, template, directive, ref, refs and oneOf")
	}
	if countTrue(f.Local || f.Directive, f.Unreadable, f.CreateOnly, f.Yields != "", f.ReadFrom != "" && !f.Unreadable) > 1 {
		return errors.New("give only one of local, unreadable, readFrom, createOnly and yields")
	}
	if f.Value, err = conform(f.Value, f.schema); err != nil {
		return fmt.Errorf("value: %w", err)
	}
	if f.Default, err = conform(f.Default, f.schema); err != nil {
		return fmt.Errorf("default: %w", err)
	}
	if f.template, err = parseTemplate(f.Template); err != nil {
		return err
	}
	for _, form := range f.Forms {
		t, err := parseTemplate(form)
		if err != nil || t == nil || f.schema.Type != engine.TypeString {
			return fmt.Errorf("forms: %w", cmp.Or(err, errors.New("want templates, for a string")))
		}
		f.forms = append(f.forms, t)
	}
	if f.Directive && !isScalar(f.schema.Type) || f.template != nil && !isScalar(f.composed().Type) {
		return fmt.Errorf("a template or directive cannot fill a %s", f.schema.Type)
	}
	if f.IgnoreKeys != nil && f.schema.Type != engine.TypeMap {
		return errors.New("ignoreKeys: the attribute is not a map")
	}
	if f.Directive {
		f.Local = true
		f.annotation = c.kind.service.Domain() + "/" + cmp.Or(f.Name, strings.ReplaceAll(f.attr, "_", "-"))
		if f.Default == nil && f.Values == nil && f.schema.Type == engine.TypeBool {
			f.Default = false
		}
	}
	c.composes = c.composes || f.template != nil || f.forms != nil || f.Virtual
	if f.JSON && f.schema.Type != engine.TypeString {
		return errors.New("json: the attribute is not a string")
	}
	f.JSON = f.JSON || (f.Type == "object" && f.schema.Type == engine.TypeString)
	f.settles = f.JSON || f.Duration || f.Compare == compareDuration || f.Unordered || f.Retain != "" || f.SingleUse || f.ReadFrom != "" ||
		f.Local || f.Unreadable || f.CreateOnly || f.Yields != "" || f.Default != nil || f.IgnoreKeys != nil
	return nil
}

func countTrue(conditions ...bool) int {
	return len(slices.DeleteFunc(conditions, func(b bool) bool { return !b }))
}

// inputs compiles a field's place, its aliases and its sources.
func (c *compiler) inputs(f *field, at site) error {
	if f.Document != nil {
		return c.document(f, at)
	}
	name := FieldName(f.attr)
	if (f.Ref != nil || f.Refs != nil) && (!isList(f.schema) || f.Single || f.Type == "object") {
		name += "Ref"
	}
	if err := c.input(f, f.Field, name, at); err != nil {
		return err
	}
	own := f.inputs[0]
	own.required = f.schema.Required && f.Default == nil && f.Aliases == nil && f.Path == "" && f.Sources == "" && f.From == ""
	if f.Required != nil {
		own.required = *f.Required
	}
	for _, name := range sortedKeys(f.Aliases) {
		alias := f.Aliases[name]
		if f.members != nil && alias.Type != "boolean" {
			return fmt.Errorf("aliases.%s: the alias of an object must be a boolean", name)
		}
		alias.Description = cmp.Or(alias.Description, "Another way to set "+own.path+".")
		if err := c.input(f, alias, name, at); err != nil {
			return fmt.Errorf("aliases.%s: %w", name, err)
		}
	}
	if f.Sources == "" {
		return c.bindVariables(f, at)
	}
	if !isList(f.schema) || f.schema.Elem.Type != engine.TypeString {
		return errors.New("sources: the attribute is not a list of strings")
	}
	var err error
	f.sources, err = c.place(f, servicemapping.Field{}, f.Sources, at, true)
	return err
}

func (c *compiler) input(f *field, entry servicemapping.Field, name string, at site) error {
	plain := f.schema.Type == engine.TypeObject && (entry.Type == "" || entry.Type == "object") &&
		entry.Ref == nil && entry.Refs == nil && entry.OneOf == nil && !entry.SecretKeys
	in, err := c.place(f, entry, name, at, !plain)
	if err != nil {
		return err
	}
	f.inputs, at.path = append(f.inputs, in), in.path
	if !plain {
		if entry.Within != "" {
			at.path = join(at.path, entry.Within)
		}
		in.codec, err = c.codec(f.schema, entry, at)
		if err == nil && len(f.inputs) == 1 {
			f.members = in.codec.record()
		}
		if err == nil && entry.Within != "" {
			in.codec = in.codec.within(entry.Within)
		}
		return err
	}
	f.members, err = c.members(f.schema.Attributes, at)
	f.scattered = slices.ContainsFunc(f.members, func(m *field) bool {
		return m.scattered || slices.ContainsFunc(m.inputs, func(i *input) bool { return !strings.HasPrefix(i.path, in.path+".") })
	})
	return err
}

// place finds and claims a field's path.
func (c *compiler) place(f *field, entry servicemapping.Field, name string, at site, leaf bool) (*input, error) {
	path := join(at.path, cmp.Or(entry.Name, name))
	if entry.Path != "" {
		path = split(at.scope)[0] + "." + entry.Path
	}
	rel, inside := strings.CutPrefix(path, at.scope+".")
	if !inside {
		return nil, fmt.Errorf("path: %s is outside %s, which holds the attribute", path, at.scope)
	}
	if err := c.claim(at.scope, rel, leaf); err != nil {
		return nil, err
	}
	if !at.status {
		c.bySpec[path] = f
	}
	return &input{
		at: split(rel), rel: rel, path: path, fallback: entry.Fallback,
		description: cmp.Or(entry.Description, f.schema.Description, c.kind.defaults().Descriptions[f.attr]),
	}, nil
}

// claim refuses a path that is, holds or lies within another field's value.
func (c *compiler) claim(scope, rel string, leaf bool) error {
	path, names := scope, split(rel)
	for i, name := range names {
		path = join(path, name)
		last := i == len(names)-1
		otherLeaf, taken := c.taken[path]
		switch {
		case name == "":
			return fmt.Errorf("%q is not a path", rel)
		case otherLeaf || (taken && last && leaf):
			return fmt.Errorf("another field is at %s; rename or omit one", path)
		}
		c.taken[path] = last && leaf
	}
	return nil
}
