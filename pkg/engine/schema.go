package engine

// A Schema describes a resource type. Callers must not change it.
type Schema struct {
	Description string
	Attributes  map[string]*Attribute
}

// A Type is the shape of an attribute's value.
type Type string

// The types of attributes.
const (
	TypeString Type = "string"
	TypeBool   Type = "boolean"
	// TypeInteger is used only by engines that can tell; Terraform's protocol
	// has nothing but numbers.
	TypeInteger Type = "integer"
	TypeNumber  Type = "number"
	// TypeObject also covers a Terraform block that may appear at most once.
	TypeObject  Type = "object"
	TypeList    Type = "list"
	TypeSet     Type = "set"
	TypeMap     Type = "map"
	TypeDynamic Type = "dynamic"
)

// An Attribute describes one value of a resource.
type Attribute struct {
	Type        Type
	Description string
	// Attributes are the members of an object.
	Attributes map[string]*Attribute
	// Elem describes the elements of a list, set or map.
	Elem *Attribute

	// An attribute that is neither Required nor Optional is an output.
	Required, Optional bool
	// Computed is set if the server may supply the value.
	Computed   bool
	Sensitive  bool
	Deprecated bool
	// WriteOnly values are sent but never kept in a State.
	WriteOnly bool
}

// Writable reports whether a Config may set the attribute.
func (a *Attribute) Writable() bool { return a.Required || a.Optional }
