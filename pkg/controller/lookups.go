package controller

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/internal/watch"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// lookups finds what an object needs in the cluster, and has every answer watched
// so that a change wakes the object.
type lookups struct {
	*reconciler
	key       watch.Key
	provider  string
	namespace *watch.Namespace
	context   *api.Context
	watched   []watch.Key
	targets   lifecycle.Targets
}

// A resolver answers a kind's questions.
type resolver struct {
	ctx context.Context
	*lookups
}

func (r resolver) Secret(name, key string) ([]byte, error) {
	return r.value(r.ctx, watch.CoreKey(watch.KindSecret, r.key.Namespace, name), key)
}

func (r resolver) ConfigMap(name, key string) ([]byte, error) {
	return r.value(r.ctx, watch.CoreKey(watch.KindConfigMap, r.key.Namespace, name), key)
}

func (r resolver) Target(gk schema.GroupKind, namespace, name string) (*kind.Target, error) {
	t, err := r.find(r.ctx, watch.Key{Kind: gk, Namespace: cmp.Or(namespace, r.key.Namespace), Name: name})
	if err != nil {
		return nil, err
	}
	k, err := t.served.Entry().Kind(r.ctx)
	if err != nil {
		return nil, err
	}
	obj, status, err := t.Decode()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.key, err)
	}
	r.targets.Recreated += status.Record.Recreated
	return &kind.Target{Kind: k, Object: obj, Identity: status.Record.Identity}, nil
}

func (l *lookups) watch(target watch.Key) {
	if !slices.Contains(l.watched, target) {
		l.watched = append(l.watched, target)
		l.cluster.Index.Watch(l.key, target)
	}
}

// A target is an object that another depends on.
type target struct {
	*watch.Object
	key    watch.Key
	served *watch.Served
}

func notFound(format string, args ...any) error {
	return lifecycle.WaitFor(api.ReasonDependencyNotFound, format, args...)
}

func notReady(key watch.Key) error {
	return lifecycle.WaitFor(api.ReasonDependencyNotReady, "%s is not ready", key)
}

// find fails unless references to the object resolve.
func (l *lookups) find(ctx context.Context, key watch.Key) (t target, err error) {
	if len(validation.IsDNS1123Label(key.Namespace))+len(validation.IsDNS1123Subdomain(key.Name)) > 0 {
		return t, notFound("no %s can be called %q in namespace %q", key.Kind.Kind, key.Name, key.Namespace)
	}
	if err := l.checkConsent(key); err != nil {
		return t, err
	}
	entry := l.cluster.Kinds.Catalog().Lookup(key.Kind, l.provider)
	if entry == nil {
		return t, notFound("%s cannot exist: no mapping serves that kind; refer to the resource by external", key)
	}
	key.Kind = entry.GVK.GroupKind()
	l.watch(key)
	if t = (target{key: key, served: l.cluster.Kinds.Get(key.Kind)}); t.served == nil {
		l.watch(watch.Key{Kind: key.Kind})
		remedy := "run pontoon install --services " + entry.Service
		if !l.cluster.Kinds.Chosen(entry) {
			remedy += ", and add that service to the controller's --services"
		}
		return t, notFound("%s cannot be found: that kind is not installed; %s", key, remedy)
	}
	switch t.Object, err = l.fetch(ctx, t.served, key); {
	case err != nil:
		return t, err
	case t.Object == nil:
		return t, notFound("%s does not exist", key)
	case !t.Usable:
		return t, notReady(key)
	case t.Unhealthy:
		l.targets.Unhealthy = cmp.Or(l.targets.Unhealthy, key.String())
	}
	return t, nil
}

// fetch asks the API server only for another shard's object.
func (l *lookups) fetch(ctx context.Context, s *watch.Served, key watch.Key) (*watch.Object, error) {
	if err := s.Store.Listed(ctx); err != nil {
		l.watch(watch.Key{Kind: key.Kind})
		return nil, notFound("%s cannot be found: %v", key, err)
	}
	if l.cluster.Gate == nil || s.Store.Complete(key.Namespace) {
		return s.Store.Get(key.Namespace, key.Name), nil
	}
	obj, err := s.Client.Namespace(key.Namespace).Get(ctx, key.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", key, err)
	}
	return watch.Reduce(obj), nil
}

// checkConsent comes before the lookup, so that a refusal tells nothing of what
// the other namespace holds.
func (l *lookups) checkConsent(target watch.Key) error {
	if !l.opts.RequireReferenceConsent || target.Namespace == l.key.Namespace {
		return nil
	}
	l.watch(watch.CoreKey(watch.KindNamespace, "", target.Namespace))
	if ns := l.cluster.Namespaces.Get("", target.Namespace); ns != nil {
		allowed := strings.FieldsFunc(ns.Annotations[api.AllowReferencesFrom], func(r rune) bool { return r == ',' || r == ' ' })
		if slices.Contains(allowed, l.key.Namespace) || slices.Contains(allowed, "*") {
			return nil
		}
	}
	return lifecycle.WaitFor(api.ReasonDependencyInvalid, "the reference to %s is refused: namespace %s must list %s in its annotation %s",
		target, target.Namespace, l.key.Namespace, api.AllowReferencesFrom)
}

func (l *lookups) awaitDependsOn(ctx context.Context, dependencies []api.Dependency) error {
	for _, d := range dependencies {
		t, err := l.find(ctx, watch.Key{Kind: d.Kind, Namespace: l.key.Namespace, Name: d.Name})
		if err == nil && !t.Observed {
			err = notReady(t.key)
		}
		if err != nil {
			return fmt.Errorf("annotation %s: %w", api.DependsOn, err)
		}
		if _, status, _ := t.Decode(); t.Claim != nil && !slices.Contains(status.Record.DependantKinds, l.key.Kind.String()) {
			l.cluster.Queue.Wake(t.key, watch.DependencyChanged)
		}
	}
	return nil
}

// dependants finds what names the object in depends-on.
func (l *lookups) dependants(ctx context.Context) (found lifecycle.Cluster, err error) {
	found.Unlistable, err = watch.Unlistable(ctx, l.cluster.Kinds.All())
	for _, dependant := range l.cluster.Index.Dependants(l.key) {
		l.watch(dependant)
		if _, obj := l.cluster.Index.Current(dependant); obj != nil {
			found.Dependants = append(found.Dependants, dependant.String())
		}
	}
	slices.Sort(found.Dependants)
	return found, err
}

// confirmNamespace asks the API server itself whether the namespace says what the pass was told.
func (l *lookups) confirmNamespace(ctx context.Context) error {
	ns, err := l.cluster.Metadata.Resource(watch.CoreResource("namespaces")).Get(ctx, l.key.Namespace, metav1.GetOptions{})
	if err != nil {
		return fmt.Errorf("nothing is deleted while the namespace cannot be read: %w", err)
	}
	if ns.UID != l.namespace.UID || ns.Annotations[api.Mode] != l.namespace.Annotations[api.Mode] {
		return lifecycle.ErrStale
	}
	return nil
}

// value reads one key of a Secret or ConfigMap.
func (l *lookups) value(ctx context.Context, source watch.Key, key string) ([]byte, error) {
	l.watch(source)
	data, found, err := l.cluster.Data(ctx, source)
	value, ok := data[key]
	switch {
	case err != nil:
		return nil, fmt.Errorf("reading %s: %w", source, err)
	case !found:
		return nil, engine.Mark(notFound("%s does not exist", source), kind.ErrNotFound)
	case !ok:
		return nil, lifecycle.WaitFor(api.ReasonDependencyInvalid, "%s has no key %q", source, key)
	}
	return value, nil
}
