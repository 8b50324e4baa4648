package azure

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

var notInName = regexp.MustCompile(`[^\w-]+`)

// importDocument takes an API's title and description from the OpenAPI document
// that is being written to it, and returns its operations by relative path. It
// returns nil if there is no document.
func (r *resource) importDocument() (map[string]object, error) {
	format := text(r.body, "properties.format")
	if !r.rule.OpenAPI || format == "" {
		return nil, nil
	}
	if !slices.Contains([]string{"openapi", "openapi+json", "swagger-json"}, format) {
		return nil, fmt.Errorf("the local cloud imports only inline OpenAPI documents, not %s", format)
	}
	var document struct {
		Info  object
		Paths map[string]object
	}
	if err := yaml.Unmarshal([]byte(text(r.body, "properties.value")), &document); err != nil {
		return nil, err
	}
	if text(document.Info, "title") == "" {
		return nil, errors.New("the document has no info.title")
	}
	r.body = merged(object{"properties": object{
		"displayName": document.Info["title"], "description": document.Info["description"], "protocols": []any{"https"},
	}}, r.body)
	operations := map[string]object{}
	for path, item := range document.Paths {
		for _, method := range []string{"get", "put", "post", "delete", "options", "head", "patch", "trace"} {
			if operation, ok := item[method].(object); ok {
				name := strings.Trim(notInName.ReplaceAllString(cmp.Or(text(operation, "operationId"), method+path), "-"), "-")
				name = cmp.Or(name, method)
				operations["operations/"+name] = object{"properties": object{
					"displayName": cmp.Or(text(operation, "summary"), name), "method": strings.ToUpper(method), "urlTemplate": path,
				}}
			}
		}
	}
	return operations, nil
}
