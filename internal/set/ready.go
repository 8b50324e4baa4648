package set

import (
	"cmp"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kstatus "sigs.k8s.io/cli-utils/pkg/kstatus/status"
)

// A requirement is one part of the ready-when annotation. That is no expression,
// because tenants write it and the controller would have to run it.
type requirement struct{ path, value string }

func parseReadyWhen(text string) ([]requirement, error) {
	var all []requirement
	for part := range strings.SplitSeq(text, ",") {
		if strings.TrimSpace(part) == "" {
			continue
		}
		path, value, _ := strings.Cut(part, "=")
		r := requirement{strings.TrimSpace(path), strings.TrimSpace(value)}
		if r.path == "" || r.value == "" || r.value[0] == '=' {
			return nil, fmt.Errorf("annotation %s: %.80q is not of the form status.field=value or condition=Type", ReadyWhenAnnotation, part)
		}
		all = append(all, r)
	}
	return all, nil
}

func (r requirement) met(obj *unstructured.Unstructured) bool {
	if r.path == "condition" {
		return conditionOf(obj, r.value)["status"] == "True"
	}
	value, found, _ := unstructured.NestedFieldNoCopy(obj.Object, strings.Split(strings.TrimPrefix(r.path, "."), ".")...)
	return found && fmt.Sprint(value) == r.value
}

func conditionOf(obj *unstructured.Unstructured, conditionType string) map[string]any {
	conditions, _, _ := unstructured.NestedSlice(obj.Object, "status", "conditions")
	for _, item := range conditions {
		if condition, _ := item.(map[string]any); condition["type"] == conditionType {
			return condition
		}
	}
	return nil
}

// whyNotReady returns "" for an object that is ready.
func whyNotReady(obj *unstructured.Unstructured, reports bool) string {
	// A faulty annotation was refused before the apply.
	requirements, _ := parseReadyWhen(obj.GetAnnotations()[ReadyWhenAnnotation])
	observed, found, _ := unstructured.NestedInt64(obj.Object, "status", "observedGeneration")
	if found && observed != obj.GetGeneration() || reports && !found {
		return "its controller has yet to report on it"
	}
	for _, r := range requirements {
		if !r.met(obj) {
			return fmt.Sprintf("waits for %s=%s", r.path, r.value)
		}
	}
	if len(requirements) > 0 {
		return ""
	}
	result, err := kstatus.Compute(obj)
	switch {
	case err != nil:
		return "its status cannot be read: " + err.Error()
	case result.Status == kstatus.CurrentStatus:
		return ""
	}
	return cmp.Or(result.Message, "is not ready")
}
