// Package schema embeds the JSON Schema of the mapping format, for editors.
package schema

import _ "embed"

//go:generate go run ../../scripts/mappingschema ../../pkg/servicemapping servicemapping.schema.json

// ServiceMapping describes a ServiceMapping or Provider document.
//
//go:embed servicemapping.schema.json
var ServiceMapping string
