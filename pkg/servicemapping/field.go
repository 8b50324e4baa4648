package servicemapping

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// A Field says how one attribute differs from the default, which is a field of
// the same type under its name in camelCase: in spec if the attribute can be
// set, and in status if it is an output.
type Field struct {
	// Name renames the field. A reference's default name ends in "Ref", unless it
	// is a list.
	Name string `json:"name,omitempty"`
	// Path moves it, to a path from the top of spec or status. It cannot leave
	// the list that it is in.
	Path        string `json:"path,omitempty"`
	Description string `json:"description,omitempty"`
	// Type is the field's type, where the attribute has another: "string",
	// "integer", "number", "boolean", "object", "list" or "map". On a list or
	// map, a scalar type is that of the elements.
	Type string `json:"type,omitempty"`
	// Single makes the field the only element of a list. Type "object" implies it.
	Single bool `json:"single,omitempty"`
	// Key is the attribute that tells the objects of a list apart. Where a map
	// becomes a list of pairs, it is the name of their key.
	Key string `json:"key,omitempty"`
	// Keys are the only keys of a list that becomes a map.
	Keys []string `json:"keys,omitempty"`
	// Within makes the field a list of one object, whose member of this name holds
	// the value.
	Within   string `json:"within,omitempty"`
	Required *bool  `json:"required,omitempty"`
	// Omit leaves the attribute out.
	Omit bool `json:"omit,omitempty"`
	// Virtual declares a string that the engine does not have, for templates.
	Virtual bool `json:"virtual,omitempty"`

	// Ref makes the field, or each element of it, a reference.
	Ref *Reference `json:"ref,omitempty"`
	// Refs makes it a reference with a "kind", which picks one of these.
	Refs []Reference `json:"refs,omitempty"`
	// OneOf makes it an object that holds one of these fields.
	OneOf map[string]Field `json:"oneOf,omitempty"`
	// Secret overrides the schema's word on whether the value is secret.
	Secret *bool `json:"secret,omitempty"`
	// Sources names a sibling field that lists keys of Secrets and ConfigMaps.
	// Their YAML documents go first in the attribute, a list of strings.
	Sources string `json:"sources,omitempty"`
	// Variables let a string of JSON use values of other objects.
	Variables *Variables `json:"variables,omitempty"`
	// SecretKeys makes the field of an object the name of a Secret, whose keys
	// fill the object's attributes of the same names.
	SecretKeys bool `json:"secretKeys,omitempty"`
	// Document gives a string of JSON typed fields.
	Document *Document `json:"document,omitempty"`
	// Aliases are sibling fields that fill the same attribute.
	Aliases map[string]Field `json:"aliases,omitempty"`
	// Fallback makes an alias give way to the field; otherwise the two must agree.
	Fallback bool `json:"fallback,omitempty"`

	// Values translates the field's values, as text, to the attribute's. The key
	// "*" matches the rest, which otherwise pass unchanged; null means unset.
	Values map[string]any `json:"values,omitempty"`
	// Forms are templates for the spellings of a name. A value that matches one
	// is rewritten as the first.
	Forms []string `json:"forms,omitempty"`
	// Default is the attribute's value when neither spec nor resource has one.
	Default any `json:"default,omitempty"`
	// Value fixes the attribute, which then has no field.
	Value any `json:"value,omitempty"`
	// Template composes the attribute, which then has no field, from its
	// siblings and the resource's identity.
	Template string `json:"template,omitempty"`
	// Directive takes the value from the annotation <domain>/<attribute-name>,
	// in place of a field. It implies Local.
	Directive bool `json:"directive,omitempty"`
	// From takes a string from around the object. "name" and "namespace" are the
	// field's default. "providerConfig" (its name) and "settings.NAME" leave no field.
	From string `json:"from,omitempty"`
	// Pattern is a regular expression that a string must match.
	Pattern string `json:"pattern,omitempty"`
	// Restricted takes only the strings that the object's ProviderConfig lists
	// under spec.allow, at the attribute's path.
	Restricted bool `json:"restricted,omitempty"`

	// Local marks a switch that lives only in the provider. It is never a change
	// by itself, and it is given to a deletion.
	Local bool `json:"local,omitempty"`
	// Unreadable marks a value that the cloud does not return. It is sent once,
	// and again when it changes.
	Unreadable bool `json:"unreadable,omitempty"`
	// SendOnAdoption, with Unreadable, does not take an adopted resource to have the value.
	SendOnAdoption bool `json:"sendOnAdoption,omitempty"`
	// ExportFrom, with Unreadable, is where an export gets the value.
	ExportFrom *DataSource `json:"exportFrom,omitempty"`
	// ReadFrom is the path of the output that reports this attribute's live value.
	// For a list with Sources, it holds the documents merged into one. For an
	// Unreadable attribute it names a sibling, which may report more than was sent.
	ReadFrom string `json:"readFrom,omitempty"`
	// Unordered, with Key, sends a list's elements in the order that the cloud has them.
	Unordered bool `json:"unordered,omitempty"`
	// SingleUse marks a live value that the cloud would refuse in an update, which
	// therefore leaves it out unless it is declared.
	SingleUse bool `json:"singleUse,omitempty"`
	// CreateOnly values are sent on creation and have no effect afterwards.
	CreateOnly bool `json:"createOnly,omitempty"`
	// NoUpdate marks a value whose edits the provider plans but never sends. They are refused.
	NoUpdate bool `json:"noUpdate,omitempty"`
	// CreateOnlyIf names a boolean attribute that, while true, implies CreateOnly.
	CreateOnlyIf string `json:"createOnlyIf,omitempty"`
	// AppendOnly marks an unreadable list of statements, each to be run once.
	AppendOnly bool `json:"appendOnly,omitempty"`
	// Retain is the member that names the elements of a JSON list, or a list's Key. A live element
	// that is not declared is kept.
	Retain string `json:"retain,omitempty"`
	// Yields leaves the value to the cloud between edits: "always", or while the
	// field at this spec path is on: in the spec or, if it is not there, in the cloud.
	Yields string `json:"yields,omitempty"`
	// JSON marks a string as a JSON document, whose spacing and key order are no
	// change. Type "object" on a string implies it.
	JSON bool `json:"json,omitempty"`
	// Compare names how the value is held against the live one: "duration", "case",
	// "name", "columnTypes", "emptyIsUnset" or "exact".
	Compare string `json:"compare,omitempty"`
	// Duration is the older spelling of Compare "duration".
	Duration bool `json:"duration,omitempty"`
	// IgnoreKeys are keys of a map that are no change unless they are declared.
	IgnoreKeys []string `json:"ignoreKeys,omitempty"`
}

// A Document describes the JSON object that a string attribute holds.
type Document struct {
	// Shape lists its members, under their names in JSON.
	Shape Shape `json:"shape"`
	// Fields apply to every member whose path ends with the key.
	Fields map[string]Field `json:"fields,omitempty"`
	// Inline puts the members where the attribute's own field would be.
	Inline bool `json:"inline,omitempty"`
	// OmitZero leaves out the zero values, which the cloud would not return.
	OmitZero bool `json:"omitZero,omitempty"`
}

// A Reference says which value of which kind fills an attribute.
type Reference struct {
	Kind string `json:"kind,omitempty"`
	// Group is needed only where several groups have the kind.
	Group string `json:"group,omitempty"`
	// Attribute is read from the target: FullName, an attribute or a status
	// field. The default is the target's short name.
	Attribute string `json:"attribute,omitempty"`
	// Format is a template around {{value}}; other placeholders are read from the
	// target. An external value is not formatted.
	Format string `json:"format,omitempty"`
	// Default marks, among Refs, the one that a reference with no "kind" means.
	Default bool `json:"default,omitempty"`
	// ExternalOnly leaves "name" and "namespace" out of the reference.
	ExternalOnly bool `json:"externalOnly,omitempty"`
	// TakesAPIVersion lets a reference give an "apiVersion", which has no effect.
	TakesAPIVersion bool `json:"takesAPIVersion,omitempty"`
}

// FullName is the Reference.Attribute, and the placeholder, for a resource's
// full name.
const FullName = "externalRef"

// A Shape is the type of a field that has no attribute. It is written as a
// type's name, as a list of one shape, or as an object of shapes.
type Shape struct {
	// Type is "string", "integer", "number", "boolean", "map" (of strings),
	// "any", "ref", "kindRef" or "secret"; empty for a list or an object.
	Type    string
	Elem    *Shape
	Members map[string]Shape
}

// UnmarshalJSON reads any of the three spellings.
func (s *Shape) UnmarshalJSON(data []byte) error {
	*s = Shape{}
	switch data[0] {
	case '{':
		return json.Unmarshal(data, &s.Members)
	case '[':
		var elems []Shape
		if err := json.Unmarshal(data, &elems); err != nil {
			return err
		}
		if len(elems) != 1 {
			return fmt.Errorf("shape %s: a list holds exactly one shape", data)
		}
		s.Elem = &elems[0]
		return nil
	}
	types := []string{"string", "integer", "number", "boolean", "map", "any", "ref", "kindRef", "secret"}
	if json.Unmarshal(data, &s.Type) != nil || !slices.Contains(types, s.Type) {
		return fmt.Errorf("shape %s is not a list, an object or one of %s", data, strings.Join(types, ", "))
	}
	return nil
}

// MarshalJSON writes what UnmarshalJSON reads.
func (s Shape) MarshalJSON() ([]byte, error) {
	switch {
	case s.Elem != nil:
		return json.Marshal([]*Shape{s.Elem})
	case s.Members != nil:
		return json.Marshal(s.Members)
	}
	return json.Marshal(s.Type)
}

// A DataSource reports an attribute of a resource under the same name. It is given the
// attributes that name the resource.
type DataSource struct {
	Source string `json:"source"`
	// Values are its other arguments.
	Values map[string]any `json:"values,omitzero"`
}
