package kind

import (
	"errors"
	"fmt"
	"maps"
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
func (s *settling) unread(f *field, declared any, live engine.Object, element string) any {
	reported, sent := live[f.ReadFrom], s.alreadySent(f, declared, element)
	if s.sent != nil && f.ReadFrom == "" {
		s.rememberUnread(f, declared)
	}
	if !sent && f.ReadFrom == "" && holdsEmpty(declared) && len(f.inputs) > 0 && s.pass.Memory != nil {
		// Providers leave an empty value out of a request, and no read shows what came of that.
		s.assumed = append(s.assumed, f.source())
	}
	if !sent && f.ReadFrom == "" {
		return s.unedited(f, declared)
	} else if !sent {
		return reported
	}
	s.noteAssumed(f)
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

// wasSentUnread reports whether an element has been given a value that no read shows.
func (s *settling) wasSentUnread(f *field, element string) bool {
	return f.Unreadable && f.ReadFrom == "" && s.pass.Memory != nil && s.pass.Memory.Sent[f.source()+element] != "" &&
		s.known[hash(wasFilled, f.path)]
}

// isUnreadable reports whether no read shows a field, or what holds it.
func (v *variant) isUnreadable(f *field) bool {
	path := split(f.path)
	for n := 1; n < len(path); n++ {
		if outer := v.byAttribute[strings.Join(path[:n], ".")]; outer != nil && outer.Unreadable && outer.ReadFrom == "" {
			return true
		}
	}
	return f.Unreadable
}

// holdsEmpty reports whether a value, or a member of it, has nothing in it.
func holdsEmpty(value any) bool {
	return isHollow(value) || slices.ContainsFunc(slices.Collect(maps.Values(asObject(value))), func(member any) bool {
		return member == "" || (asObject(member) != nil && holdsEmpty(member))
	})
}

// unedited gives what an unreadable attribute is taken to hold after an edit: the list
// that was sent before, something for an empty value to clear, or the members that the
// edit left alone, so that none of them is blamed for it.
func (s *settling) unedited(f *field, declared any) any {
	if s.known == nil {
		return nil
	}
	if before, ok := decodeJSON[[]any](s.pass.Memory.Lists[f.path]); ok && text(before) != text(declared) {
		return before
	}
	if isHollow(declared) && declared != nil && f.members == nil && s.known[hash(wasFilled, f.path)] {
		if declared == "" && f.secret {
			// Providers leave it out of the request, and an accident must not open an account.
			s.emptiedSecrets = append(s.emptiedSecrets, f.path)
		}
		return something(f.schema)
	}
	object, isObject := declared.(map[string]any)
	if !isObject || f.schema.Type != engine.TypeObject || !s.isEdited(f, declared) {
		return nil
	}
	before := clone(object)
	for _, m := range f.members {
		if s.isEdited(m, object[m.attr]) {
			before[m.attr] = s.unedited(m, object[m.attr])
		}
	}
	return before
}

// something gives a value that is not empty, or nil if the type has no obvious one.
func something(a *engine.Attribute) any {
	switch {
	case a.Type == engine.TypeString:
		return engine.UnknownText
	case a.Type == engine.TypeBool:
		return true
	case isScalar(a.Type):
		return int64(1)
	case a.Type == engine.TypeMap && a.Elem.Type == engine.TypeString:
		return map[string]any{engine.UnknownText: engine.UnknownText}
	}
	return nil
}

// maxRememberedList bounds the text of one entry of Memory.Lists.
const maxRememberedList = 2048

// rememberUnread notes, at and below an unreadable field, the lists and what is not empty.
func (s *settling) rememberUnread(f *field, declared any) {
	if f.members == nil && !isHollow(declared) {
		s.filled = append(s.filled, f.path)
	}
	if list, isList := declared.([]any); isList && !f.secret && !f.inList && len(text(list)) <= maxRememberedList {
		s.lists = union(s.lists, map[string]string{f.path: text(list)})
	}
	for _, m := range f.members {
		s.rememberUnread(m, asObject(declared)[m.attr])
	}
}

// noteAssumed lists an unreadable field if the resource came with it, and it has not been edited since.
func (s *settling) noteAssumed(f *field) {
	memory, created := s.pass.Memory, s.pass.Applied && s.pass.Before == nil
	cameWith := memory == nil && s.pass.Live != nil && !created
	if f.ReadFrom == "" && len(f.inputs) > 0 && (cameWith || (memory != nil && slices.Contains(memory.Unverified, f.source()))) {
		s.assumed = append(s.assumed, f.source())
	}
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
