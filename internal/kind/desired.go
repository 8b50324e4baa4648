package kind

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// A SecretHolder is a Desired that lists the secret values it holds, so that they
// can be struck from an engine's errors.
type SecretHolder interface {
	Secrets() []string
}

// desired is a translated object. It never changes.
type desired struct {
	kind     *mapped
	variant  *variant
	identity engine.Identity
	values   engine.Object
	labels   map[string]string
	declared []string
	// onCreation holds the attributes that take the object's name in a new resource.
	onCreation engine.Object
	// ignored fields are sent on creation only.
	ignored map[*field]bool
	// inert lists the attributes whose value asks for what happens anyway, and
	// unsupported the spec paths that are accepted only because they ask for nothing.
	inert, unsupported []string
	// aliases gives, by a field's first spec path, the other one that the object uses.
	aliases map[string]string
	// ceded names, for a JSON list, the members of its elements that are left to others.
	ceded map[*field][]string
	// creationOnly is the attribute of a movable container that only the
	// namespace chose.
	creationOnly string
	reset        bool
	warnings     []string
	secrets      []string
}

func (k *mapped) Desired(in Input) (Desired, error) {
	t := &translation{
		kind: k, in: in, named: map[string]any{}, parents: map[string]string{}, inherited: map[string]*slot{},
	}
	if err := t.start(); err != nil {
		return nil, err
	}
	d := &desired{kind: k, variant: t.variant}
	if err := d.readAnnotations(in.Object); err != nil {
		return nil, err
	}
	var err error
	if t.values, err = t.object(t.variant.fields, in.Object.Spec, "spec", true); err != nil {
		return nil, err
	}
	if d.onCreation, err = t.readNameFields(); err != nil {
		return nil, err
	}
	if err := t.readScope(); err != nil {
		return nil, err
	}
	if t.variant.composes {
		if err := eachObject(t.variant.fields, t.values, t.compose); err != nil {
			return nil, err
		}
	}
	d.creationOnly = t.sendContainer()
	if d.identity, err = t.identify(); err != nil {
		return nil, err
	}
	if t.variant.composes {
		_ = eachObject(t.variant.fields, t.values, dropVirtual)
	}
	d.values, d.declared, d.secrets = t.values, t.declared, t.secrets
	d.applyConditions()
	d.noteInert(in.Object.Spec)
	d.noteAliases(in.Object.Spec)
	d.readLabels(in.Object.Labels)
	d.readProviderLabels(in.Grant)
	return d, nil
}

// start settles the container, the variant and the name.
func (t *translation) start() (err error) {
	spec := t.in.Object.Spec
	if t.placement, err = t.locate(); err != nil {
		return err
	}
	if t.variant, err = t.kind.choose(spec, t.placement); err != nil {
		return err
	}
	for _, r := range t.variant.refused {
		if isSet(spec, r.path) && !t.variant.isInert(spec, r.path) {
			return &SpecError{"spec." + strings.Join(r.path, "."), r.cause}
		}
	}
	if err := t.checkPlaced(); err != nil {
		return err
	}
	if c := t.placement.container; !slices.Contains(t.variant.containers, c) {
		t.placement = placement{}
	} else if isUnknown(t.placement.id) {
		t.named[c.attr] = t.placement.id
	} else {
		t.named[c.attr] = c.value(text(t.placement.id))
	}
	return cmp.Or(t.checkNeverAdopt(), t.readName())
}

// sendContainer fills the container's attribute. It names the attribute if it
// must not move a resource that exists.
func (t *translation) sendContainer() (creationOnly string) {
	c := t.placement.container
	if c == nil {
		return ""
	}
	if a := t.variant.attribute(c.attr); a != nil && a.Writable() {
		put(t.values, split(c.attr), t.named[c.attr])
	}
	if !t.kind.resource.Movable {
		return ""
	}
	if !t.placement.explicit {
		return c.attr
	}
	for _, other := range t.variant.containers {
		if other.attr != c.attr {
			put(t.values, split(other.attr), nil)
		}
	}
	return ""
}

func (d *desired) readAnnotations(obj *Object) error {
	switch policy := obj.Annotations[api.RemovedFields]; strings.ToLower(strings.TrimSpace(policy)) {
	case "", "keep":
	case "reset":
		d.reset = true
	default:
		return &SpecError{annotationField(api.RemovedFields), fmt.Sprintf("want keep or reset, not %q", policy)}
	}
	for _, key := range []string{api.IgnoreFields, api.Unmanaged} {
		for path := range strings.SplitSeq(obj.Annotations[key], ",") {
			if path = strings.TrimSpace(path); path != "" && !d.ignore(path) {
				return &SpecError{annotationField(key), fmt.Sprintf("%s has no field %q that can be ignored", d.kind.info.GVK.Kind, path)}
			}
		}
	}
	return nil
}

// ignore marks the fields at and under a spec path, and reports whether there are any.
func (d *desired) ignore(given string) bool {
	path := "spec." + strings.TrimPrefix(strings.ReplaceAll(given, "[]", ""), "spec.")
	if d.ignored == nil {
		d.ignored = map[*field]bool{}
	}
	found := false
	for at, f := range d.variant.bySpec {
		if (at == path || strings.HasPrefix(at, path+".")) && f.ignorable() {
			d.ignored[f], found = true, true
		} else if f.JSON && f.Retain != "" && strings.HasPrefix(path, at+".") {
			d.cede(f, path[strings.LastIndexByte(path, '.')+1:])
			found = true
		}
	}
	_, ignored := d.variant.Ignored[path[len("spec."):]]
	return found || ignored
}

func (d *desired) Identity() engine.Identity { return d.identity }
func (d *desired) ServerNamed() bool         { return d.variant.serverNamed() }
func (d *desired) Shares() []string          { return nil }
func (d *desired) Warnings() []string        { return d.warnings }
func (d *desired) Declared() engine.Object   { return d.values }
func (d *desired) Secrets() []string         { return d.secrets }

func (d *desired) Fingerprint() []byte {
	paths := func(fields map[*field]bool) (out []string) {
		for f := range fields {
			out = append(out, f.path)
		}
		slices.Sort(out)
		return out
	}
	// What the server chose is an answer, not part of what is asked for.
	named := union(d.identity.Values, nil)
	for _, s := range d.variant.slots {
		if s.server {
			delete(named, s.name)
		}
	}
	yielding := d.settle(nil, Pass{}).yielding
	maps.DeleteFunc(yielding, func(_ *field, on bool) bool { return !on })
	for f, members := range d.ceded {
		named["ceded "+f.path] = strings.Join(members, ",")
	}
	return encode([]any{d.identity.Type, named, d.values, d.labels, paths(d.ignored), paths(yielding), d.creationOnly, d.reset})
}

// removed lists the spec paths that were once declared, and whose attribute is not.
func (d *desired) removed(memory *api.Memory) []string {
	if memory == nil {
		return nil
	}
	paths := slices.DeleteFunc(slices.Concat(memory.Fields, memory.Unmanaged), func(path string) bool {
		f := d.variant.bySpec[path]
		return f == nil || !f.tracked() || d.decides(f)
	})
	if len(paths) == 0 {
		return nil
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// decides reports whether the values set or clear a field, or clear what holds it.
func (d *desired) decides(f *field) bool {
	path := split(f.path)
	for n := 1; n < len(path); n++ {
		if has(d.values, path[:n]) && get(d.values, path[:n]) == nil {
			return true
		}
	}
	return has(d.values, path)
}

func (k *mapped) Deletion(obj *Object, id engine.Identity) (engine.Config, error) {
	v := k.variantOf(id)
	if v == nil {
		return engine.Config{}, k.lostType(id)
	}
	if err := v.checkIdentity(id); err != nil {
		return engine.Config{}, err
	}
	prior := engine.Object{}
	for _, f := range v.fields {
		if !f.Local {
			continue
		}
		value := f.Value
		if f.Directive {
			// A misspelt directive may have been meant to keep something.
			var err error
			if value, err = f.directive(obj); err != nil {
				return engine.Config{}, err
			}
		}
		for _, in := range f.inputs {
			if value == nil && in.codec != nil && in.codec.form == scalarForm {
				value, _ = in.codec.scalar(get(obj.Spec, in.at), in.path)
			}
		}
		if value == nil {
			value = f.Default
		}
		// A nil blanks a switch that the state has kept since it was last set.
		if f.template == nil {
			prior[f.attr] = value
		}
	}
	return engine.Config{Prior: prior}, nil
}
