package world

import (
	"fmt"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// An Object is a Kubernetes object as it was when last read. World's methods use
// only its kind, namespace and name, so an old one serves as a handle.
type Object struct{ *unstructured.Unstructured }

func (o Object) String() string { return o.GetKind() + "/" + o.GetName() }

// key returns an empty object of the same kind, namespace and name.
func (o Object) key() *unstructured.Unstructured {
	key := &unstructured.Unstructured{}
	key.SetGroupVersionKind(o.GroupVersionKind())
	key.SetNamespace(o.GetNamespace())
	key.SetName(o.GetName())
	return key
}

// Field returns the value at a path such as "status.plan.changes.0.path", or nil.
func (o Object) Field(path string) any { return Document(o.Object).Field(path) }

// Text returns Field as text, or "" where there is none.
func (o Object) Text(path string) string { return Document(o.Object).Text(path) }

// A Condition is an object's Ready condition.
type Condition struct {
	Status, Reason, Message, LastTransitionTime string
	// Current says that the status describes the object's latest spec.
	Current bool
}

func (c Condition) String() string {
	return fmt.Sprintf("Ready=%s reason=%s current=%t message=%q", c.Status, c.Reason, c.Current, c.Message)
}

// Ready returns the Ready condition, which is zero if there is none yet.
func (o Object) Ready() Condition {
	conditions, _ := o.Field("status.conditions").([]any)
	for _, item := range conditions {
		fields, _ := item.(map[string]any)
		if c := Document(fields); c.Text("type") == "Ready" {
			return Condition{
				Status: c.Text("status"), Reason: c.Text("reason"), Message: c.Text("message"),
				LastTransitionTime: c.Text("lastTransitionTime"),
				Current:            o.Field("status.observedGeneration") == any(o.GetGeneration()),
			}
		}
	}
	return Condition{}
}

// A Document is decoded JSON, such as a cloud resource.
type Document map[string]any

// Field returns the value at a path of keys and list indexes joined by dots, or nil.
func (d Document) Field(path string) any {
	var at any = map[string]any(d)
	for step := range strings.SplitSeq(path, ".") {
		switch v := at.(type) {
		case map[string]any:
			at = v[step]
		case []any:
			i, err := strconv.Atoi(step)
			if err != nil || i < 0 || i >= len(v) {
				return nil
			}
			at = v[i]
		default:
			return nil
		}
	}
	return at
}

// Text returns Field as text, or "" where there is none.
func (d Document) Text(path string) string { return text(d.Field(path)) }

func text(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	default:
		return fmt.Sprint(v)
	}
}

// Has returns an error unless d holds every field of want. Lists match item by
// item, scalars by their text (APIs quote large numbers), and a null means absent.
func (d Document) Has(want Document) error {
	return has("", map[string]any(d), map[string]any(want))
}

func has(path string, got, want any) error {
	switch want := want.(type) {
	case map[string]any:
		fields, ok := got.(map[string]any)
		if !ok {
			return fmt.Errorf("%s = %v, want %v", path, got, want)
		}
		for key, value := range want {
			if err := has(path+"."+key, fields[key], value); err != nil {
				return err
			}
		}
	case []any:
		items, _ := got.([]any)
		if len(items) != len(want) {
			return fmt.Errorf("%s = %v, want %v", path, got, want)
		}
		for i := range want {
			if err := has(path+"."+strconv.Itoa(i), items[i], want[i]); err != nil {
				return err
			}
		}
	default:
		if text(got) != text(want) {
			return fmt.Errorf("%s = %v, want %v", path, got, want)
		}
	}
	return nil
}
