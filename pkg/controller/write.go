package controller

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/pontoon-dev/pontoon/internal/api"
)

// persistence is how long a pass keeps trying to record what it did in the cloud.
// After that the record stays in memory for the next pass.
const persistence = 30 * time.Second

type patchOp struct {
	Op    string `json:"op"`
	Path  string `json:"path"`
	Value any    `json:"value"`
}

// saveStatus writes only if something differs, and then gives a changed
// condition its event.
func (p *pass) saveStatus(ctx context.Context, condition api.Condition, eventType string) error {
	old := p.status.Ready()
	condition = condition.After(old)
	status := api.Status{ObservedGeneration: p.obj.Generation, Plan: p.plan}
	if condition.Type != "" {
		status.Conditions = []api.Condition{condition}
	}
	if p.trusted {
		status.Record, status.ExternalRef = new(*p.record), p.record.Identity.Ref
		if p.record.Memory != nil {
			status.UnmanagedFields = p.record.Memory.Unmanaged
		}
	}
	text, err := encodeStatus(status, p.fields)
	if err != nil || sum(text) == p.item.status {
		return err
	}
	// A poke alone is not worth a write, so it is noted only beside another change.
	if p.trusted && p.record.Poked != p.poked() {
		p.record.Poked, status.Record.Poked = p.poked(), p.poked()
		if text, err = encodeStatus(status, p.fields); err != nil {
			return err
		}
	}
	if err := p.patchStatus(ctx, text); err != nil {
		return err
	}
	p.status = status
	if condition.Reason != old.Reason || condition.Message != old.Message {
		p.event(eventType, condition.Reason, condition.Message)
		p.log.V(1).Info(condition.Reason, "object", p.key.String(), "message", condition.Message)
	}
	return nil
}

// saveIfNewest is saveStatus that checks the object's version even when there is
// nothing to write.
func (p *pass) saveIfNewest(ctx context.Context, condition api.Condition) error {
	version := p.item.version
	if err := p.saveStatus(ctx, condition, corev1.EventTypeNormal); err != nil || p.committed || p.item.version != version {
		return err
	}
	return p.refresh(ctx)
}

// encodeStatus sorts every key, as the cached form does, so that they compare.
func encodeStatus(status api.Status, fields map[string]any) ([]byte, error) {
	text, err := json.Marshal(status)
	if err != nil {
		return nil, err
	}
	all := map[string]any{}
	maps.Copy(all, fields)
	if err := json.Unmarshal(text, &all); err != nil {
		return nil, err
	}
	return json.Marshal(all)
}

func (p *pass) patchStatus(ctx context.Context, status json.RawMessage) error {
	return p.persist(ctx, func() error {
		ops := []patchOp{{"test", "/metadata/uid", p.item.uid}, {"add", "/status", status}}
		if !p.committed {
			ops[0] = patchOp{"replace", "/metadata/resourceVersion", p.item.version}
		}
		return p.patch(ctx, types.JSONPatchType, ops, "status")
	})
}

// saveMeta stores the finalizer and the identity annotation.
func (p *pass) saveMeta(ctx context.Context) error {
	pin := p.record.Pin
	// Leaving this out where nothing depends on it saves a write for each creation.
	pin.Exists = pin.Exists && p.careful()
	text, err := json.Marshal(pin)
	if err != nil {
		return err
	}
	if p.item.finalizer && p.item.annotated && p.samePin(pin, text) {
		return nil
	}
	err = p.persist(ctx, func() error {
		meta := map[string]any{"uid": p.item.uid, "annotations": map[string]string{api.IdentityAnnotation: string(text)}}
		if !p.committed || !p.item.finalizer {
			meta["resourceVersion"] = p.item.version
		}
		if !p.item.finalizer && !p.item.deleting {
			meta["finalizers"] = append(p.finalizers(), api.Finalizer)
		}
		return p.patch(ctx, types.MergePatchType, map[string]any{"metadata": meta})
	})
	if err == nil {
		p.pinned = string(text)
	}
	return err
}

// samePin also accepts an annotation that knows more than pin needs to say.
func (p *pass) samePin(pin api.Pin, text []byte) bool {
	if p.pinned == string(text) {
		return true
	}
	pin.Exists = p.record.Exists
	full, err := json.Marshal(pin)
	return err == nil && p.pinned == string(full)
}

// finalizers returns those of others.
func (p *pass) finalizers() []string {
	var head struct {
		Metadata struct{ Finalizers []string }
	}
	_ = json.Unmarshal(p.item.raw, &head) // It was encoded here.
	return slices.DeleteFunc(head.Metadata.Finalizers, func(f string) bool { return f == api.Finalizer })
}

func (p *pass) dropFinalizer(ctx context.Context) error {
	return p.persist(ctx, func() error {
		meta := map[string]any{"resourceVersion": p.item.version, "finalizers": p.finalizers()}
		return p.patch(ctx, types.MergePatchType, map[string]any{"metadata": meta})
	})
}

// persist tries a write once or, after a change in the cloud, for a good while.
func (p *pass) persist(ctx context.Context, write func() error) error {
	err := write()
	if err == nil || !p.committed {
		return err
	}
	_ = wait.PollUntilContextTimeout(ctx, firstBackoff, persistence, false, func(context.Context) (bool, error) {
		if _, it := p.index.current(p.key); it != nil && it.uid != p.item.uid || p.gone {
			return true, nil
		}
		err = write()
		return err == nil, nil
	})
	return err
}

// patch feeds the result to the cache, so that the next pass starts from it.
func (p *pass) patch(ctx context.Context, patchType types.PatchType, patch any, subresource ...string) error {
	body, err := json.Marshal(patch)
	if err != nil {
		return err
	}
	obj, err := p.served.client.Namespace(p.key.namespace).
		Patch(ctx, p.key.name, patchType, body, metav1.PatchOptions{FieldManager: api.FieldManager}, subresource...)
	if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		_ = p.refresh(ctx)
		return errStale
	}
	if err != nil {
		return fmt.Errorf("writing to the API server: %w", err)
	}
	p.take(obj)
	return nil
}

func (p *pass) take(obj metav1.Object) {
	p.served.store.Put(obj)
	if it := p.served.store.Get(p.key.namespace, p.key.name); it != nil && it.version == obj.GetResourceVersion() {
		p.item = it
	} else {
		p.item = reduceObject(obj)
	}
}

// refresh reads the object past the cache, and gives errStale if the pass has
// been looking at an older one.
func (p *pass) refresh(ctx context.Context) error {
	obj, err := p.served.client.Namespace(p.key.namespace).Get(ctx, p.key.name, metav1.GetOptions{})
	if p.gone = apierrors.IsNotFound(err) || err == nil && obj.GetUID() != p.item.uid; p.gone {
		return errStale
	}
	if err != nil {
		return fmt.Errorf("reading the object: %w", err)
	}
	if obj.GetResourceVersion() != p.item.version {
		p.take(obj)
		return errStale
	}
	return nil
}
