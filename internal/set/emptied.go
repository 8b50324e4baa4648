package set

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
)

// emptied returns the fields for which a write was refused only because it took
// their last entries away. Server-side apply turns such a map or list into null,
// which a CRD's schema then rejects.
func emptied(m *member, refusal error) map[string]any {
	status, ok := errors.AsType[*apierrors.StatusError](refusal)
	if !ok || m.live == nil || status.ErrStatus.Details == nil {
		return nil
	}
	fields := map[string]any{}
	for _, cause := range status.ErrStatus.Details.Causes {
		path := strings.Split(cause.Field, ".")
		wanted, _, _ := unstructured.NestedFieldNoCopy(m.desired.Object, path...)
		held, _, _ := unstructured.NestedFieldNoCopy(m.live.Object, path...)
		empty := sameJSON(wanted, map[string]any{}) || sameJSON(wanted, []any{})
		if cause.Type == metav1.CauseTypeTypeInvalid && strings.HasSuffix(cause.Message, `"null"`) && empty && held != nil {
			fields["/"+strings.Join(path, "/")] = wanted
		}
	}
	return fields
}

// emptyAndWrite empties those fields by a plain patch, after which the apply works.
func (p *pass) emptyAndWrite(ctx context.Context, m *member, fields map[string]any) error {
	steps := []map[string]any{{"op": "replace", "path": "/metadata/resourceVersion", "value": m.live.GetResourceVersion()}}
	for path, value := range fields {
		steps = append(steps, map[string]any{"op": "replace", "path": path, "value": value})
	}
	body, err := json.Marshal(steps)
	if err != nil {
		return err
	}
	sending, err := p.turn(ctx)
	if err != nil {
		return err
	}
	after, err := p.Cluster.client(m.resource, m.Namespace).
		Patch(sending, m.Name, types.JSONPatchType, body, metav1.PatchOptions{FieldManager: p.manager(), DryRun: p.dryRun()})
	if err == nil && !p.DryRun {
		m.live = after
		err = p.write(ctx, m)
	}
	if err == nil {
		m.Action = Configured
	}
	return err
}
