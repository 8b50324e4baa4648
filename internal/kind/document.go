package kind

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

// A document is a string of JSON whose members are typed fields.
type document struct {
	// members are placed from the enclosing record, as a plain object's are.
	members []*field
	// path is the object that holds them, and at the way to it; empty if inline.
	path     string
	at       []string
	omitZero bool
}

// document compiles the members as the attributes of a resource type of their own.
func (c *compiler) document(f *field, at site) (err error) {
	d := f.Document
	if f.schema.Type != engine.TypeString || len(d.Shape.Members) == 0 || at.secret {
		return errors.New("document: needs a string that is not secret, and a shape that is an object")
	}
	inner := &compiler{kind: c.kind, used: map[string]bool{}, taken: c.taken, variant: &variant{
		Binding:     servicemapping.Binding{Type: c.Type, Fields: map[string]servicemapping.Field{}},
		byAttribute: map[string]*field{}, bySpec: map[string]*field{},
	}}
	matched := map[string]bool{}
	root, err := inner.describeShape(d.Shape, f.path, d.Fields, matched)
	if err != nil {
		return fmt.Errorf("document.shape: %w", err)
	}
	for _, end := range sortedKeys(d.Fields) {
		if !matched[end] {
			return fmt.Errorf("document.fields.%s: no member's path ends so", end)
		}
	}
	f.document = &document{path: at.path, omitZero: d.OmitZero}
	if !d.Inline {
		in, err := c.place(f, f.Field, FieldName(f.attr), at, false)
		if err != nil {
			return err
		}
		f.document.path, f.document.at = in.path, in.at
	}
	// A document is sent whole, as a list is.
	at.path, at.inList, inner.schema = f.document.path, true, &engine.Schema{Attributes: root.Attributes}
	f.JSON, f.settles = true, true
	f.document.members, err = inner.members(root.Attributes, at)
	return err
}

// describeShape gives a shape as an attribute, and hands each member the entry
// that names the end of its path.
func (c *compiler) describeShape(s servicemapping.Shape, path string, entries map[string]servicemapping.Field, matched map[string]bool,
) (a *engine.Attribute, err error) {
	for _, end := range sortedKeys(entries) {
		if strings.HasSuffix("."+path, "."+end) {
			c.Fields[path], matched[end] = entries[end], true
		}
	}
	a = &engine.Attribute{Type: engine.Type(s.Type), Optional: true}
	switch {
	case s.Elem != nil:
		a.Type = engine.TypeList
		a.Elem, err = c.describeShape(*s.Elem, path, entries, matched)
	case s.Members != nil:
		a.Type, a.Attributes = engine.TypeObject, map[string]*engine.Attribute{}
		for name, member := range s.Members {
			if a.Attributes[name], err = c.describeShape(member, join(path, name), entries, matched); err != nil {
				break
			}
		}
	case s.Type == "map":
		a.Type, a.Elem = engine.TypeMap, &engine.Attribute{Type: engine.TypeString}
	case s.Type == "number":
		entry := c.Fields[path]
		entry.Type = cmp.Or(entry.Type, s.Type)
		c.Fields[path] = entry
	case !isScalar(a.Type):
		err = fmt.Errorf("%s: JSON has no %s", path, s.Type)
	}
	return a, err
}

// documentValue gives the JSON, Unknown if any part of it is, or nil.
func (t *translation) documentValue(d *document, record map[string]any, where string) (any, error) {
	object, err := t.object(d.members, record, where, d.at == nil || get(record, d.at) != nil)
	if err != nil || object == nil {
		return nil, err
	}
	unknown := false
	err = eachObject(d.members, object, func(fields []*field, object map[string]any) error {
		err := t.compose(fields, object)
		for name, value := range object {
			list, _ := value.([]any)
			unknown = unknown || isUnknown(value) || slices.ContainsFunc(list, isUnknown)
			isMap := slices.ContainsFunc(fields, func(f *field) bool { return f.attr == name && f.schema.Type == engine.TypeMap })
			if d.omitZero && (isZero(value) || isMap && isEmpty(value)) {
				delete(object, name)
			}
		}
		return err
	})
	if unknown {
		return engine.Unknown{}, err
	}
	return string(encode(object)), err
}

// isZero is false of an empty object, whose presence can choose an alternative.
func isZero(value any) bool {
	switch v := value.(type) {
	case map[string]any:
		return false
	case string, []any:
		return isEmpty(v)
	}
	return value == false || text(value) == "0"
}

func decodeJSON[T any](value any) (decoded T, ok bool) {
	err := utiljson.Unmarshal([]byte(text(value)), &decoded)
	return decoded, err == nil
}

// readDocument writes a document's members into the record that encloses them.
func (r reading) readDocument(d *document, value any, record map[string]any) {
	object, _ := decodeJSON[map[string]any](value)
	for _, m := range d.members {
		r.field(m, object[m.attr], record)
	}
}

// settleJSON gives the JSON to send to a resource that has live: the same text if
// the two mean the same.
func (f *field) settleJSON(want, live any, ceded []string) any {
	if isEmpty(live) || isUnknown(want) {
		return want
	}
	if f.Retain != "" {
		want = retain(want, live, f.Retain, ceded)
	} else if f.document != nil {
		object, _ := decodeJSON[map[string]any](want)
		for _, m := range f.document.members {
			if m.CreateOnly {
				delete(object, m.attr)
			}
		}
		want = string(encode(object))
	}
	if sameJSON(want, live) {
		return live
	}
	return want
}

func (d *desired) cede(f *field, member string) {
	if d.ceded == nil {
		d.ceded = map[*field][]string{}
	}
	d.ceded[f] = append(d.ceded[f], member)
}

// retain adds to a JSON list the live elements whose key it lacks. Text that is
// no list is left for the provider to refuse.
func retain(want, live any, key string, ceded []string) any {
	declared, ok := decodeJSON[[]any](want)
	if !ok && want != "" {
		return want
	}
	current, _ := decodeJSON[[]any](live)
	if merged := string(encode(retainElements(declared, current, key, ceded))); !sameJSON(merged, want) {
		return merged
	}
	return want
}

// retainElements also gives the ceded members their live values, at any depth.
func retainElements(declared, live []any, key string, ceded []string) []any {
	for _, elem := range live {
		current, _ := elem.(map[string]any)
		var own map[string]any
		for _, other := range declared {
			if object, _ := other.(map[string]any); object != nil && text(object[key]) == text(current[key]) {
				own = object
			}
		}
		if own == nil {
			declared = append(declared, elem)
			continue
		}
		for name, value := range own {
			inner, isList := value.([]any)
			if before, _ := current[name].([]any); isList && slices.ContainsFunc(before, hasMember(key)) {
				own[name] = retainElements(inner, before, key, ceded)
			}
		}
		for _, name := range ceded {
			if own[name] = current[name]; own[name] == nil {
				delete(own, name)
			}
		}
	}
	return declared
}

func hasMember(key string) func(any) bool {
	return func(elem any) bool {
		object, _ := elem.(map[string]any)
		return object[key] != nil
	}
}
