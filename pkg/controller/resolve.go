package controller

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// A resolver answers a kind's questions for one pass, and has every answer
// watched so that a change wakes the object.
type resolver struct {
	ctx context.Context
	p   *pass
}

func waitFor(reason, format string, args ...any) *hold {
	return &hold{reason: reason, until: untilWoken, message: fmt.Sprintf(format, args...)}
}

func (r resolver) Secret(name, key string) ([]byte, error) {
	return r.p.sourceKey(r.ctx, kindSecret, r.p.key.namespace, name, key)
}

func (r resolver) ConfigMap(name, key string) ([]byte, error) {
	return r.p.sourceKey(r.ctx, kindConfigMap, r.p.key.namespace, name, key)
}

func (r resolver) Target(gk schema.GroupKind, namespace, name string) (*kind.Target, error) {
	s, it, key, err := r.p.find(r.ctx, gk, namespace, name)
	if err != nil {
		return nil, err
	}
	if !it.usable {
		return nil, waitFor(api.ReasonDependencyNotReady, "%s is not ready", key)
	}
	k, err := s.entry().Kind(r.ctx)
	if err != nil {
		return nil, err
	}
	obj, status, err := it.decode()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", key, err)
	}
	return &kind.Target{Kind: k, Object: obj, Identity: status.Record.Identity}, nil
}

// find returns an object that the pass depends on, Ready or not.
func (p *pass) find(ctx context.Context, gk schema.GroupKind, namespace, name string) (*served, *item, request, error) {
	if namespace == "" {
		namespace = p.key.namespace
	}
	key := request{gk, namespace, name}
	if len(validation.IsDNS1123Label(namespace))+len(validation.IsDNS1123Subdomain(name)) > 0 {
		return nil, nil, key, waitFor(api.ReasonDependencyNotFound, "no %s can be called %q in namespace %q", gk.Kind, name, namespace)
	}
	if err := p.checkConsent(key); err != nil {
		return nil, nil, key, err
	}
	entry := p.catalog.Load().Lookup(gk, p.kind.Info().Provider)
	if entry == nil {
		return nil, nil, key, waitFor(api.ReasonDependencyNotFound, "%s cannot exist: no mapping serves that kind; refer to the resource by external", key)
	}
	key.kind = entry.GVK.GroupKind()
	p.watch(key)
	s := p.servedKind(key.kind)
	if s == nil {
		p.watch(request{kind: key.kind})
		remedy := "run pontoon install --services " + entry.Service
		if !p.chosen(entry) {
			remedy += ", and add that service to the controller's --services"
		}
		return nil, nil, key, waitFor(api.ReasonDependencyNotFound, "%s cannot be found: that kind is not installed; %s", key, remedy)
	}
	it, err := p.fetch(ctx, s, key)
	if err == nil && it == nil {
		err = waitFor(api.ReasonDependencyNotFound, "%s does not exist", key)
	}
	return s, it, key, err
}

// fetch asks the API server only for another shard's object.
func (p *pass) fetch(ctx context.Context, s *served, key request) (*item, error) {
	if err := s.store.Wait(ctx); err != nil {
		return nil, err
	}
	if p.gate == nil || s.store.Complete(key.namespace) {
		return s.store.Get(key.namespace, key.name), nil
	}
	obj, err := s.client.Namespace(key.namespace).Get(ctx, key.name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", key, err)
	}
	return reduceObject(obj), nil
}

// checkConsent comes before the lookup, so that a refusal tells nothing of what
// the other namespace holds.
func (p *pass) checkConsent(target request) error {
	if !p.opts.RequireReferenceConsent || target.namespace == p.key.namespace {
		return nil
	}
	p.watch(coreRequest(kindNamespace, "", target.namespace))
	if ns := p.cluster.namespaces.Get("", target.namespace); ns != nil {
		allowed := strings.FieldsFunc(ns.annotations[api.AllowReferencesFrom], func(r rune) bool { return r == ',' || r == ' ' })
		if slices.Contains(allowed, p.key.namespace) || slices.Contains(allowed, "*") {
			return nil
		}
	}
	return waitFor(api.ReasonDependencyInvalid, "the reference to %s is refused: namespace %s must list %s in its annotation %s",
		target, target.namespace, p.key.namespace, api.AllowReferencesFrom)
}

func (p *pass) awaitDependsOn(ctx context.Context) error {
	for _, d := range p.wishes.DependsOn {
		_, it, key, err := p.find(ctx, d.Kind, "", d.Name)
		if err == nil && (!it.usable || !it.observed) {
			err = waitFor(api.ReasonDependencyNotReady, "%s is not ready", key)
		}
		if err != nil {
			return fmt.Errorf("annotation %s: %w", api.DependsOn, err)
		}
	}
	return nil
}

// sourceKey reads one key of a Secret or ConfigMap.
func (p *pass) sourceKey(ctx context.Context, sourceKind, namespace, name, key string) ([]byte, error) {
	target := coreRequest(sourceKind, namespace, name)
	p.watch(target)
	sources := p.cluster.secrets
	if sourceKind == kindConfigMap {
		sources = p.cluster.configMaps()
	}
	if err := sources.Wait(ctx); err != nil {
		return nil, err
	}
	missing := engine.Mark(waitFor(api.ReasonDependencyNotFound, "%s does not exist", target), kind.ErrNotFound)
	source := sources.Get(namespace, name)
	if source == nil {
		return nil, missing
	}
	if source.data.Load() == nil {
		data, err := p.sourceData(ctx, target)
		if apierrors.IsNotFound(err) {
			return nil, missing
		}
		if err != nil {
			return nil, fmt.Errorf("reading %s: %w", target, err)
		}
		source.data.Store(&data)
	}
	value, ok := (*source.data.Load())[key]
	if !ok {
		return nil, waitFor(api.ReasonDependencyInvalid, "%s has no key %q", target, key)
	}
	return value, nil
}

func (p *pass) sourceData(ctx context.Context, target request) (map[string][]byte, error) {
	if target.kind.Kind == kindSecret {
		secret, err := p.api.core.Secrets(target.namespace).Get(ctx, target.name, metav1.GetOptions{})
		if err != nil {
			return nil, err
		}
		return secret.Data, nil
	}
	configMap, err := p.api.core.ConfigMaps(target.namespace).Get(ctx, target.name, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	data := map[string][]byte{}
	maps.Copy(data, configMap.BinaryData)
	for key, text := range configMap.Data {
		data[key] = []byte(text)
	}
	return data, nil
}
