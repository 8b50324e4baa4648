package set

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"
)

// settled reports whether applying a member would certainly change nothing, so
// that a re-check sends no write, not even a dry run. It rests on the server's
// record of the fields that the set manages: whoever changes or removes one takes
// it out of that record. In doubt the answer is no, and the server decides.
func (p *pass) settled(m *member) bool {
	held := p.held(m)
	if held == nil {
		return false
	}
	last, _ := p.Memory.settled.Load(m.Ref)
	return sameJSON(held, m.desired.Object) || last == fingerprint(m, held)
}

// held returns the part of the live object that the set manages, or nil.
func (p *pass) held(m *member) map[string]any {
	var tree map[string]any
	if kjson.Unmarshal(p.managedFields(m.live), &tree) != nil || len(tree) == 0 {
		return nil
	}
	part, _ := managedPart(tree, m.live.Object).(map[string]any)
	held := &unstructured.Unstructured{Object: part}
	held.SetGroupVersionKind(m.live.GroupVersionKind())
	held.SetNamespace(m.Namespace)
	held.SetName(m.Name)
	return held.Object
}

// remember covers what the server stores in another form than it was given, such
// as a quantity, or a list that gains defaults.
func (p *pass) remember(m *member) {
	if !p.DryRun {
		p.Memory.settled.Store(m.Ref, fingerprint(m, p.held(m)))
	}
}

// fingerprint covers the values held, and not only which fields they are in: a
// write whose reply was lost changes the former alone.
func fingerprint(m *member, held map[string]any) [sha256.Size]byte {
	// The objects came from JSON, so they encode.
	both, _ := json.Marshal([]any{m.desired.Object, held})
	return sha256.Sum256(both)
}

func (p *pass) managedFields(live *unstructured.Unstructured) []byte {
	manager := p.manager()
	for _, entry := range live.GetManagedFields() {
		if entry.Manager == manager && entry.Operation == metav1.ManagedFieldsOperationApply && entry.FieldsV1 != nil {
			fields, _ := entry.FieldsV1.MarshalJSON()
			return fields
		}
	}
	return nil
}

// managedPart copies the part of value that a tree in the FieldsV1 format names.
func managedPart(tree map[string]any, value any) any {
	if len(tree) == 0 {
		return value
	}
	switch v := value.(type) {
	case map[string]any:
		part := map[string]any{}
		for key, field := range v {
			if below, ok := tree["f:"+key].(map[string]any); ok {
				part[key] = managedPart(below, field)
			}
		}
		return part
	case []any:
		part := []any{}
		for _, item := range v {
			for selector, below := range tree {
				if below, _ := below.(map[string]any); selects(selector, item) {
					part = append(part, managedPart(below, item))
					break
				}
			}
		}
		return part
	}
	return value
}

// selects matches an element of a list by its value (v:) or its keys (k:).
func selects(selector string, item any) bool {
	by, text, _ := strings.Cut(selector, ":")
	if by == "v" {
		return sameJSON(json.RawMessage(text), item)
	}
	var keys map[string]any
	if by != "k" || kjson.Unmarshal([]byte(text), &keys) != nil {
		return false
	}
	fields, _ := item.(map[string]any)
	for key, value := range keys {
		if !sameJSON(fields[key], value) {
			return false
		}
	}
	return true
}

func sameJSON(a, b any) bool {
	x, errA := json.Marshal(a)
	y, errB := json.Marshal(b)
	return errA == nil && errB == nil && bytes.Equal(x, y)
}
