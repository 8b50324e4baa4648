// Command mappingschema writes the JSON Schema of the mapping format, from the
// types and comments of package servicemapping.
//
//	mappingschema PACKAGE_DIR OUTPUT
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: mappingschema PACKAGE_DIR OUTPUT")
		os.Exit(1)
	}
	text, err := generate(os.Args[1])
	if err == nil {
		err = os.WriteFile(os.Args[2], text, 0o644)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func generate(dir string) ([]byte, error) {
	r := &jsonschema.Reflector{Anonymous: true, Mapper: func(t reflect.Type) *jsonschema.Schema {
		if t == reflect.TypeFor[servicemapping.Shape]() {
			return ref("Shape")
		}
		return nil
	}}
	if err := r.AddGoComments("", dir); err != nil {
		return nil, err
	}
	r.LookupComment = func(t reflect.Type, field string) string {
		return strings.Join(strings.Fields(r.CommentMap[strings.TrimSuffix(dir+"."+t.Name()+"."+field, ".")]), " ")
	}
	definitions := r.Reflect(&servicemapping.Spec{}).Definitions
	definitions["Shape"] = &jsonschema.Schema{OneOf: []*jsonschema.Schema{
		{Type: "string"},
		{Type: "array", Items: ref("Shape"), MinItems: new(uint64(1)), MaxItems: new(uint64(1))},
		{Type: "object", AdditionalProperties: ref("Shape")},
	}}
	root := &jsonschema.Schema{
		Version: jsonschema.Version, Title: "Pontoon service mapping", Definitions: definitions,
		Type: "object", Required: []string{"apiVersion", "kind", "metadata", "spec"}, AdditionalProperties: jsonschema.FalseSchema,
		If:   having("kind", &jsonschema.Schema{Const: "Provider"}),
		Then: having("spec", ref("Provider")),
		Else: having("spec", ref("Spec")),

		Properties: jsonschema.NewProperties(),
	}
	root.Properties.Set("apiVersion", &jsonschema.Schema{Const: servicemapping.APIVersion})
	root.Properties.Set("kind", &jsonschema.Schema{Enum: []any{"ServiceMapping", "Provider"}})
	root.Properties.Set("metadata", &jsonschema.Schema{Type: "object", Required: []string{"name"}})
	root.Properties.Set("spec", &jsonschema.Schema{Type: "object"})
	root.Properties.Set("status", &jsonschema.Schema{Type: "object"})
	text, err := json.MarshalIndent(root, "", "  ")
	return append(text, '\n'), err
}

func ref(name string) *jsonschema.Schema { return &jsonschema.Schema{Ref: "#/$defs/" + name} }

func having(key string, value *jsonschema.Schema) *jsonschema.Schema {
	s := &jsonschema.Schema{Properties: jsonschema.NewProperties()}
	s.Properties.Set(key, value)
	return s
}
