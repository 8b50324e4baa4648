// Package shape holds a provider's schema as one tree and computes with the
// values that it describes: conversion to and from engine values, the proposed
// state that a plan starts from, and the differences that it ends with. It does
// no I/O.
package shape

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// A Node describes a block, an attribute or a part of an attribute's type.
type Node struct {
	Kind        engine.Type
	Type        cty.Type
	Description string
	// Attrs are the members of an object; Elem is the element of a collection.
	Attrs map[string]*Node
	Elem  *Node
	Flags

	// block is set for a nested block, which is empty where an attribute is null.
	block bool
	// single is set for a list or set of at most one block. Engine values spell
	// it as an object.
	single bool
	// group is set for a block that is never null.
	group bool
}

// Flags say who sets a value and how it is kept.
type Flags struct {
	Required, Optional, Computed     bool
	Sensitive, Deprecated, WriteOnly bool
}

func (f Flags) writable() bool { return f.Required || f.Optional }

// A Nesting says how a block or nested attribute repeats. The values are those
// of the plugin protocol.
type Nesting int

// The ways to nest.
const (
	NestSingle Nesting = iota + 1
	NestList
	NestSet
	NestMap
	NestGroup
)

// Object returns the node of an object with the given members.
func Object(attrs map[string]*Node) *Node {
	types := make(map[string]cty.Type, len(attrs))
	for name, a := range attrs {
		types[name] = a.Type
	}
	return &Node{Kind: engine.TypeObject, Type: cty.Object(types), Attrs: attrs, Flags: Flags{Optional: true}}
}

// Attribute returns the node of an attribute that has only a type. Its parts
// are as writable as the whole.
func Attribute(t cty.Type, flags Flags) *Node {
	n := &Node{Type: t, Flags: flags}
	part := Flags{Optional: flags.writable(), Computed: !flags.writable()}
	switch {
	case t == cty.String:
		n.Kind = engine.TypeString
	case t == cty.Bool:
		n.Kind = engine.TypeBool
	case t == cty.Number:
		n.Kind = engine.TypeNumber
	case t.IsListType():
		n.Kind, n.Elem = engine.TypeList, Attribute(t.ElementType(), part)
	case t.IsSetType():
		n.Kind, n.Elem = engine.TypeSet, Attribute(t.ElementType(), part)
	case t.IsMapType():
		n.Kind, n.Elem = engine.TypeMap, Attribute(t.ElementType(), part)
	case t.IsObjectType():
		n.Kind, n.Attrs = engine.TypeObject, map[string]*Node{}
		for name, member := range t.AttributeTypes() {
			n.Attrs[name] = Attribute(member, part)
		}
	default:
		n.Kind = engine.TypeDynamic
	}
	return n
}

// Nested returns the node of an attribute that repeats object.
func Nested(object *Node, nesting Nesting, flags Flags) *Node {
	n := &Node{Elem: object}
	switch nesting {
	case NestList:
		n.Kind, n.Type = engine.TypeList, cty.List(object.Type)
	case NestSet:
		n.Kind, n.Type = engine.TypeSet, cty.Set(object.Type)
	case NestMap:
		n.Kind, n.Type = engine.TypeMap, cty.Map(object.Type)
	default:
		n = object
	}
	n.Flags = flags
	return n
}

// Block returns the node of a nested block.
func Block(object *Node, nesting Nesting, minItems, maxItems int64) *Node {
	n := Nested(object, nesting, Flags{Required: minItems > 0, Optional: minItems == 0, Deprecated: object.Deprecated})
	n.Description = object.Description
	n.block, n.group = true, nesting == NestGroup
	if (nesting == NestList || nesting == NestMap) && object.Type.HasDynamicTypes() {
		n.Type = cty.DynamicPseudoType // Its elements may differ in type.
	}
	n.single = maxItems == 1 && (nesting == NestList || nesting == NestSet)
	return n
}

// members returns the attributes of a node that engine values spell as an
// object, and nil for any other.
func (n *Node) members() map[string]*Node {
	if n.single {
		return n.Elem.Attrs
	}
	return n.Attrs
}

// Schema describes the object n in the engine's terms.
func (n *Node) Schema() *engine.Schema {
	return &engine.Schema{Description: n.Description, Attributes: n.attribute().Attributes}
}

func (n *Node) attribute() *engine.Attribute {
	a := &engine.Attribute{
		Type: n.Kind, Description: n.Description,
		Required: n.Required, Optional: n.Optional, Computed: n.Computed,
		Sensitive: n.Sensitive, Deprecated: n.Deprecated, WriteOnly: n.WriteOnly,
	}
	if members := n.members(); members != nil {
		a.Type, a.Attributes = engine.TypeObject, make(map[string]*engine.Attribute, len(members))
		for name, member := range members {
			a.Attributes[name] = member.attribute()
		}
	} else if n.Elem != nil {
		a.Elem = n.Elem.attribute()
	}
	return a
}

// has reports whether n or any node within it passes test.
func (n *Node) has(test func(*Node) bool) bool {
	if test(n) || n.Elem != nil && n.Elem.has(test) {
		return true
	}
	for _, a := range n.Attrs {
		if a.has(test) {
			return true
		}
	}
	return false
}
