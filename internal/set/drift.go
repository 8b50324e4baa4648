package set

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"maps"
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
	fields := p.managedFields(m.live)
	if fields == nil {
		return false
	}
	if last, ok := p.Memory.settled.Load(m.Ref); ok && last == fingerprint(m, fields) {
		return true
	}
	var tree map[string]any
	if kjson.Unmarshal(fields, &tree) != nil {
		return false
	}
	held, _ := managedPart(tree, m.live.Object).(map[string]any)
	applied := &unstructured.Unstructured{Object: maps.Clone(held)}
	applied.SetGroupVersionKind(m.live.GroupVersionKind())
	applied.SetNamespace(m.Namespace)
	applied.SetName(m.Name)
	return sameJSON(applied.Object, m.desired.Object)
}

// remember covers what the server stores in another form than it was given, such
// as a quantity, or a list that gains defaults.
func (p *pass) remember(m *member) {
	if !p.DryRun {
		p.Memory.settled.Store(m.Ref, fingerprint(m, p.managedFields(m.live)))
	}
}

func fingerprint(m *member, fields []byte) [sha256.Size]byte {
	// The object came from JSON, so it encodes.
	desired, _ := json.Marshal(m.desired.Object)
	return sha256.Sum256(bytes.Join([][]byte{[]byte(m.live.GetUID()), desired, fields}, []byte{0}))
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
