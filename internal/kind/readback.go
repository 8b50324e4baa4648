package kind

import (
	"errors"
	"fmt"
	"reflect"

	"sigs.k8s.io/yaml"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// checkReadFrom checks a field whose live value the provider reports elsewhere.
func (c *compiler) checkReadFrom(f *field) error {
	if f.ReadFrom == "" {
		return nil
	}
	if from := c.attribute(f.ReadFrom); from == nil || from.Type != engine.TypeString {
		return fmt.Errorf("readFrom: %q is not a string attribute outside lists", f.ReadFrom)
	}
	if f.path != f.attr || (f.schema.Type != engine.TypeString && f.Sources == "") {
		return errors.New("readFrom: is for a top-level string, or a list that has sources")
	}
	return nil
}

// readBack gives what the attribute would hold if the provider read it. Documents
// that merge to the live one are taken to be what was sent.
func (f *field) readBack(declared any, live engine.Object) any {
	reported := get(live, split(f.ReadFrom))
	if f.Sources == "" && declared == nil {
		// What is reported, such as a passing state, need not be valid as an input.
		return live[f.attr]
	} else if f.Sources == "" {
		return reported
	}
	documents, _ := declared.([]any)
	if reflect.DeepEqual(mergeDocuments(documents), mergeDocuments([]any{reported})) {
		return declared
	}
	return []any{text(reported)}
}

// mergeDocuments lays YAML objects over each other. Later ones win, and only
// objects merge.
func mergeDocuments(documents []any) map[string]any {
	all := map[string]any{}
	for _, document := range documents {
		var object map[string]any
		// Declared documents were checked when they were read.
		_ = yaml.Unmarshal([]byte(text(document)), &object)
		mergeInto(all, object)
	}
	return all
}

func mergeInto(under, over map[string]any) {
	for key, value := range over {
		inner, isObject := value.(map[string]any)
		if base, wasObject := under[key].(map[string]any); isObject && wasObject {
			mergeInto(base, inner)
		} else {
			under[key] = value
		}
	}
}
