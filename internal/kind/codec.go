package kind

import (
	"cmp"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

// A form is how a field's value stands to its attribute's.
type form int

const (
	scalarForm     form = iota
	freeForm            // any JSON, unchanged
	recordForm          // an object of members
	listForm            // a list of elem
	mapForm             // a map of elem
	singleForm          // one elem, for a list
	wrappedForm         // a list of at most one elem, for a single value
	pairsForm           // a list of {key, value}, for a map
	keyedForm           // a map of elem, for a list of objects
	presenceForm        // a boolean, for an empty object
	documentForm        // an object, for a string of JSON
	jsonTextForm        // a string of JSON, for an object
	referenceForm       // name and namespace, or external
	choiceForm          // an object with one of choices
	secretKeysForm      // the name of a Secret, for an object
	secretForm          // value or valueFrom
)

// A codec translates between a field's value and an attribute's.
type codec struct {
	form form
	attr *engine.Attribute
	// typ is the type of a scalar field, and values its translation.
	typ    engine.Type
	values map[string]any
	elem   *codec
	// key is the attribute that holds a keyedForm's keys, or the name of the key of
	// a pair. keys, if there are any, are all that a keyedForm takes.
	key     string
	keys    []string
	members []*field
	choices []*input
	targets []*target
	// typed references have a "kind".
	typed bool
	// versioned references may have an "apiVersion".
	versioned bool
	// hidden values are never read back into status or spec.
	hidden bool
}

// A target is a kind that a reference may name.
type target struct {
	schema.GroupKind
	attribute    string
	format       *template
	externalOnly bool
	isDefault    bool
}

// record returns the members of the objects that the codec's values hold.
func (c *codec) record() []*field {
	for c.elem != nil {
		c = c.elem
	}
	return c.members
}

func (c *compiler) codec(a *engine.Attribute, entry servicemapping.Field, at site) (*codec, error) {
	out := &codec{attr: a, hidden: at.secret && a.Attributes == nil && a.Elem == nil}
	at.scope = at.path
	elem := a.Elem
	switch {
	case isList(a) && entry.Type == "map":
		return c.keyedCodec(out, entry, at)
	case isList(a) && (entry.Single || entry.Type == "object"):
		out.form = singleForm
	case isList(a):
		out.form = listForm
	case a.Type == engine.TypeMap && entry.Type == "list":
		out.form, out.key = pairsForm, cmp.Or(entry.Key, "key")
	case a.Type == engine.TypeMap:
		out.form = mapForm
	case entry.Type == "list":
		out.form, elem = wrappedForm, a
	case a.Type == engine.TypeObject:
		return out, c.objectCodec(out, entry, at)
	default:
		return out, c.leafCodec(out, entry, at)
	}
	if entry.Type == "list" || entry.Type == "map" {
		entry.Type = ""
	}
	at.inList = at.inList || out.form != wrappedForm
	at.secret = at.secret || (elem.Sensitive && entry.Secret == nil)
	var err error
	out.elem, err = c.codec(elem, entry, at)
	return out, err
}

// within puts a codec's values under a member of the only object of a list.
func (c *codec) within(member string) *codec {
	holder := &codec{form: choiceForm, attr: c.attr, choices: []*input{{at: []string{member}, rel: member, codec: c}}}
	return &codec{form: wrappedForm, attr: c.attr, elem: holder}
}

func (c *compiler) keyedCodec(out *codec, entry servicemapping.Field, at site) (*codec, error) {
	elem := *out.attr.Elem
	if key := elem.Attributes[entry.Key]; key == nil || !isScalar(key.Type) {
		return nil, errors.New("key: a list becomes a map by naming a scalar attribute of its objects")
	}
	elem.Attributes = union(elem.Attributes, nil)
	delete(elem.Attributes, entry.Key)
	out.form, out.key, out.keys, at.inList = keyedForm, entry.Key, entry.Keys, true
	var err error
	out.elem, err = c.codec(&elem, servicemapping.Field{}, at)
	return out, err
}

func (c *compiler) objectCodec(out *codec, entry servicemapping.Field, at site) (err error) {
	switch {
	case entry.Ref != nil || entry.Refs != nil || entry.OneOf != nil:
		return errors.New("an object cannot be a reference; name one of its attributes")
	case entry.SecretKeys:
		out.form, out.hidden = secretKeysForm, true
	case entry.Type == "boolean":
		out.form = presenceForm
	case entry.Type == "string":
		out.form, out.hidden = jsonTextForm, at.secret || holdsSecret(out.attr)
	case entry.Type == "" || entry.Type == "object":
		out.form = recordForm
		out.members, err = c.members(out.attr.Attributes, at)
	default:
		return fmt.Errorf("type: an object cannot become %q", entry.Type)
	}
	return err
}

func holdsSecret(a *engine.Attribute) bool {
	for _, member := range a.Attributes {
		if holdsSecret(member) {
			return true
		}
	}
	return a.Sensitive || (a.Elem != nil && holdsSecret(a.Elem))
}

func (c *compiler) leafCodec(out *codec, entry servicemapping.Field, at site) (err error) {
	a := out.attr
	switch {
	case entry.OneOf != nil:
		out.form = choiceForm
		return c.choices(out, entry.OneOf, at)
	case entry.Ref != nil:
		out.form = referenceForm
		return c.targets(out, []servicemapping.Reference{*entry.Ref})
	case entry.Refs != nil:
		out.form, out.typed = referenceForm, true
		return c.targets(out, entry.Refs)
	case a.Type == engine.TypeDynamic:
		out.form = freeForm
	case a.Type == engine.TypeString && entry.Type == "object":
		out.form = documentForm
	case a.Type == engine.TypeString && at.secret && !at.status && entry.Type == "":
		out.form = secretForm
	default:
		out.typ = a.Type
		if a.Type == engine.TypeNumber && c.kind.defaults().Numbers == "integer" {
			out.typ = engine.TypeInteger
		}
		if out.typ = cmp.Or(engine.Type(entry.Type), out.typ); !isScalar(out.typ) {
			return fmt.Errorf("type: a %s cannot become %q", a.Type, entry.Type)
		}
		out.values, err = conformValues(entry.Values, a)
	}
	return err
}

func conformValues(values map[string]any, a *engine.Attribute) (map[string]any, error) {
	if values == nil {
		return nil, nil
	}
	out, err := conform(values, &engine.Attribute{Type: engine.TypeMap, Elem: a})
	if err != nil {
		return nil, fmt.Errorf("values: %w", err)
	}
	return out.(map[string]any), nil
}

func (c *compiler) choices(out *codec, entries map[string]servicemapping.Field, at site) error {
	if len(entries) == 0 {
		return errors.New("oneOf: lists no field")
	}
	for _, name := range sortedKeys(entries) {
		choice := &input{at: []string{name}, rel: name, path: join(at.path, name), description: entries[name].Description}
		var err error
		if choice.codec, err = c.codec(out.attr, entries[name], at); err != nil {
			return fmt.Errorf("oneOf.%s: %w", name, err)
		}
		out.choices, c.taken[choice.path] = append(out.choices, choice), true
	}
	return nil
}

func (c *compiler) targets(out *codec, references []servicemapping.Reference) error {
	if len(references) == 0 {
		return errors.New("refs: lists no kind")
	}
	for _, r := range references {
		if r.Kind == "" && !r.ExternalOnly {
			return errors.New("ref.kind: is required")
		}
		format, err := parseTemplate(r.Format)
		if err != nil {
			return fmt.Errorf("ref.format: %w", err)
		}
		out.versioned = out.versioned || r.TakesAPIVersion
		service := c.kind.service
		for i := range service.Spec.Resources {
			if sibling := &service.Spec.Resources[i]; r.Group == "" && sibling.Kind == r.Kind {
				r.Group = service.GVK(sibling).Group
			}
		}
		out.targets = append(out.targets, &target{schema.GroupKind{Group: r.Group, Kind: r.Kind}, r.Attribute, format, r.ExternalOnly, r.Default})
	}
	return nil
}
