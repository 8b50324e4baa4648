package world

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"
)

// Parse reads YAML documents into objects.
func Parse(manifests string) ([]Object, error) {
	var objects []Object
	decoder := utilyaml.NewYAMLToJSONDecoder(strings.NewReader(manifests))
	for {
		var o *unstructured.Unstructured
		switch err := decoder.Decode(&o); {
		case errors.Is(err, io.EOF):
			return objects, nil
		case err != nil:
			return nil, err
		case o != nil:
			objects = append(objects, Object{o})
		}
	}
}

// TryApply applies YAML documents on the server, in the test's namespace unless
// they name another. Applying again without a field removes it.
func (w *World) TryApply(manifests string) ([]Object, error) {
	objects, err := Parse(w.Expand(manifests))
	if err != nil {
		return nil, err
	}
	for _, o := range objects {
		namespaced, err := w.Client.IsObjectNamespaced(o.Unstructured)
		if err != nil {
			return nil, err
		}
		if namespaced && o.GetNamespace() == "" {
			o.SetNamespace(w.Namespace)
		}
		if err := w.Client.Apply(context.Background(), client.ApplyConfigurationFromUnstructured(o.Unstructured), client.ForceOwnership); err != nil {
			return nil, fmt.Errorf("apply %s: %w", o, err)
		}
		w.mu.Lock()
		w.applied = append(w.applied, Object{o.key()})
		w.mu.Unlock()
	}
	return objects, nil
}

// ApplyAll is TryApply that must succeed.
func (w *World) ApplyAll(manifests string) []Object {
	w.t.Helper()
	objects, err := w.TryApply(manifests)
	w.check(err)
	return objects
}

// Apply applies exactly one object.
func (w *World) Apply(manifest string) Object {
	w.t.Helper()
	objects := w.ApplyAll(manifest)
	if len(objects) != 1 {
		w.t.Fatalf("Apply was given %d objects; use ApplyAll", len(objects))
	}
	return objects[0]
}

// ApplyFile applies the objects in files.
func (w *World) ApplyFile(paths ...string) []Object {
	w.t.Helper()
	var objects []Object
	for _, path := range paths {
		content, err := os.ReadFile(path)
		w.check(err)
		objects = append(objects, w.ApplyAll(string(content))...)
	}
	return objects
}

// Ref returns a handle on an object in the test's namespace, which need not exist.
func (w *World) Ref(apiVersion, kind, name string) Object {
	return Object{&unstructured.Unstructured{Object: map[string]any{
		"apiVersion": apiVersion, "kind": kind, "metadata": map[string]any{"namespace": w.Namespace, "name": name},
	}}}
}

// TryGet reads an object.
func (w *World) TryGet(o Object) (Object, error) {
	now := o.key()
	return Object{now}, w.Client.Get(context.Background(), client.ObjectKeyFromObject(now), now)
}

// Get reads an object that must exist.
func (w *World) Get(o Object) Object {
	w.t.Helper()
	now, err := w.TryGet(o)
	w.check(err)
	return now
}

// TryPatch applies a merge patch written in YAML, in which null removes a field.
func (w *World) TryPatch(o Object, patch string) error {
	data, err := yaml.YAMLToJSON([]byte(w.Expand(patch)))
	if err != nil {
		return err
	}
	return w.Client.Patch(context.Background(), o.key(), client.RawPatch(types.MergePatchType, data))
}

// Patch is TryPatch that must succeed: w.Patch(topic, `spec: {messageRetentionDuration: 600s}`).
func (w *World) Patch(o Object, patch string) {
	w.t.Helper()
	w.check(w.TryPatch(o, patch))
}

// Edit reads an object, lets change alter it and writes it back, again if it conflicts.
func (w *World) Edit(o Object, change func(Object)) {
	w.t.Helper()
	w.check(retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		now, err := w.TryGet(o)
		if err != nil {
			return err
		}
		change(now)
		return w.Client.Update(w.t.Context(), now.Unstructured)
	}))
}

// Annotate sets an annotation.
func (w *World) Annotate(o Object, key, value string) {
	w.t.Helper()
	w.Patch(o, annotation(key, value))
}

func annotation(key, value string) string {
	return fmt.Sprintf(`{"metadata": {"annotations": {%q: %q}}}`, key, value)
}

// Delete asks for objects to be deleted, and does not wait.
func (w *World) Delete(objects ...Object) {
	w.t.Helper()
	for _, o := range objects {
		w.check(w.Client.Delete(w.t.Context(), o.key()))
	}
}

// Await waits until the object exists and satisfies check, and returns it.
func (w *World) Await(o Object, check func(Object) error) (now Object) {
	w.t.Helper()
	w.Eventually(func() (err error) {
		if now, err = w.TryGet(o); err == nil {
			err = check(now)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", o, err)
		}
		return nil
	})
	return now
}

// AwaitReady waits until each object is Ready at its latest generation, and
// returns the last. Kubernetes' own kinds, such as Secrets, need only exist. An
// edit to labels or annotations makes no new generation: wait for its effect instead.
func (w *World) AwaitReady(objects ...Object) (last Object) {
	w.t.Helper()
	for _, o := range objects {
		last = w.Await(o, func(now Object) error {
			if c := now.Ready(); !w.Client.Scheme().Recognizes(now.GroupVersionKind()) && (c.Status != "True" || !c.Current) {
				return fmt.Errorf("not ready: %s", c)
			}
			return nil
		})
	}
	return last
}

// AwaitReason waits until Ready, at the latest generation, has the reason and a
// message with all the phrases in it.
func (w *World) AwaitReason(o Object, reason string, phrases ...string) Object {
	w.t.Helper()
	return w.Await(o, func(now Object) error {
		if c := now.Ready(); c.Reason != reason || !c.Current || !containsAll(c.Message, phrases) {
			return fmt.Errorf("%s, want reason %s and the words %q", c, reason, phrases)
		}
		return nil
	})
}

func containsAll(text string, phrases []string) bool {
	return !slices.ContainsFunc(phrases, func(p string) bool { return !strings.Contains(text, p) })
}

// AwaitGone waits until the objects no longer exist.
func (w *World) AwaitGone(objects ...Object) {
	w.t.Helper()
	for _, o := range objects {
		w.Eventually(func() error {
			now, err := w.TryGet(o)
			if err == nil {
				return fmt.Errorf("%s still exists, with finalizers %v and %s", o, now.GetFinalizers(), now.Ready())
			}
			if apierrors.IsNotFound(err) {
				return nil
			}
			return err
		})
	}
}

// Events returns the events about objects of this kind and name, oldest first.
// They are sent in the background, so use AwaitEvent to expect one.
func (w *World) Events(o Object) []corev1.Event {
	w.t.Helper()
	var events corev1.EventList
	w.check(w.Client.List(w.t.Context(), &events, client.InNamespace(o.GetNamespace()),
		client.MatchingFields{"involvedObject.kind": o.GetKind(), "involvedObject.name": o.GetName()}))
	return events.Items // An event's name ends in the time of its creation.
}

// AwaitEvent waits for an event with all the phrases in its message and with the
// reason, unless that is empty.
func (w *World) AwaitEvent(o Object, reason string, phrases ...string) (found corev1.Event) {
	w.t.Helper()
	w.Eventually(func() error {
		var seen []string
		for _, found = range w.Events(o) {
			if (reason == "" || found.Reason == reason) && containsAll(found.Message, phrases) {
				return nil
			}
			seen = append(seen, found.Reason+": "+found.Message)
		}
		return fmt.Errorf("%s has no event %s with the words %q, only %q", o, reason, phrases, seen)
	})
	return found
}

// Recheck asks for a check now, and waits until the controller has read from the
// test's project and then fallen silent there. That is no proof that the check
// is over: await an effect that you expect, and check twice to show there is none.
func (w *World) Recheck(o Object) {
	w.t.Helper()
	before := len(w.Cloud.Calls())
	w.Annotate(o, ReconcileNow, rand.Text())
	seen := before
	w.Eventually(func() error {
		calls := w.Cloud.Calls()
		previous := seen
		if seen = len(calls); seen == before {
			return fmt.Errorf("%s was not checked against the cloud", o)
		}
		if seen > previous || calls[seen-1].Status == 0 {
			return fmt.Errorf("the check of %s does not end", o)
		}
		return nil
	})
}

// AssertQuiet re-checks a settled object n times, and fails the test if that
// writes to the project or the namespace, or leaves the object unready.
func (w *World) AssertQuiet(o Object, n int) {
	w.t.Helper()
	w.AwaitReady(o)
	w.Recheck(o) // Let the pass that made it so finish.
	start := time.Now().Truncate(time.Second).Add(time.Second)
	time.Sleep(time.Until(start))
	cloudWrites, apiWrites := len(w.Cloud.Writes()), len(w.API.Writes())
	// One more, because the start of each check shows the end of the last.
	for range n + 1 {
		w.Recheck(o)
	}
	for _, call := range w.Cloud.Writes()[cloudWrites:] {
		w.t.Errorf("a re-check of %s wrote to the cloud: %s", o, describe(call))
	}
	for _, call := range w.API.Writes()[apiWrites:] {
		if !call.reportsBefore(start) {
			w.t.Errorf("a re-check of %s wrote to the API server: %s %.500s", o, call, call.Body)
		}
	}
	if c := w.Get(o).Ready(); c.Status != "True" {
		w.t.Errorf("after re-checks %s has %s", o, c)
	}
}
