package dcl

import (
	"slices"

	lib "github.com/GoogleCloudPlatform/declarative-resource-client-library/dcl"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

func typeOf(p *lib.Property) engine.Type {
	switch p.Type {
	case "string":
		return engine.TypeString
	case "boolean":
		return engine.TypeBool
	case "integer":
		return engine.TypeInteger
	case "number":
		return engine.TypeNumber
	case "array":
		if p.ListType == "set" {
			return engine.TypeSet
		}
		return engine.TypeList
	case "object":
		if p.AdditionalProperties != nil {
			return engine.TypeMap
		}
		return engine.TypeObject
	}
	return engine.TypeDynamic
}

// element describes what a list, set or map holds. It is nil for other types.
func element(p *lib.Property) *lib.Property {
	if p.Items != nil {
		return p.Items
	}
	return p.AdditionalProperties
}

// members converts an object's fields. All that lies within an output is one.
func members(object *lib.Property, output bool) map[string]*engine.Attribute {
	out := make(map[string]*engine.Attribute, len(object.Properties))
	for name, p := range object.Properties {
		a := attribute(p, output || p.ReadOnly)
		if a.Optional && p.Default == nil && slices.Contains(object.Required, name) {
			a.Required, a.Optional = true, false
		}
		out[name] = a
	}
	return out
}

func attribute(p *lib.Property, output bool) *engine.Attribute {
	a := &engine.Attribute{
		Type:        typeOf(p),
		Description: p.Description,
		Optional:    !output,
		Computed:    output || p.ServerDefault || p.ServerGeneratedParameter,
		Sensitive:   p.Sensitive,
		Deprecated:  p.Deprecated,
	}
	if a.Type == engine.TypeObject {
		a.Attributes = members(p, output)
	} else if e := element(p); e != nil {
		a.Elem = attribute(e, output)
	}
	return a
}
