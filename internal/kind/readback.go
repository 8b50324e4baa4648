package kind

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// checkReadFrom checks a field whose live value the provider reports elsewhere.
func (c *compiler) checkReadFrom(f *field) error {
	if f.ReadFrom == "" {
		return nil
	}
	if f.Unreadable {
		if from := c.attribute(strings.TrimSuffix(f.path, f.attr) + f.ReadFrom); from == nil || from.Type != f.schema.Type {
			return fmt.Errorf("readFrom: %q is not a sibling of the same type, outside lists", f.ReadFrom)
		}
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

// unread gives what an unreadable attribute is taken to hold. An edit is compared
// with all that ReadFrom reports. Between edits only the declared elements of a
// keyed list are, since the cloud may add its own.
func (f *field) unread(declared any, live engine.Object, sent bool) any {
	reported := live[f.ReadFrom]
	if !sent {
		return reported
	}
	want, isList := declared.([]any)
	if f.ReadFrom == "" || f.Key == "" || !isList {
		return declared
	}
	all, _ := reported.([]any)
	others, own := slices.Clone(all), []any{}
	for _, elem := range want {
		if i := f.indexIn(others, elem); i >= 0 {
			own, others = append(own, others[i]), slices.Delete(others, i, i+1)
		}
	}
	return own
}

func (f *field) keyOf(elem any) string {
	object, _ := elem.(map[string]any)
	return text(object[f.Key])
}

// indexIn finds the element of a list that has elem's key.
func (f *field) indexIn(list []any, elem any) int {
	return slices.IndexFunc(list, func(other any) bool { return f.keyOf(other) == f.keyOf(elem) })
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
