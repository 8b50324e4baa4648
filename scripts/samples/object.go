package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/pontoon-dev/pontoon/internal/digest"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/kind/kindtest"
	"github.com/pontoon-dev/pontoon/internal/steps"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// An object is a manifest with what a controller would have stored of it.
type object struct {
	kind.Object
	trial   *trial
	backend engine.Backend
	subject steps.Subject
	stored  engine.State
}

func addSecret(into map[string][]byte, u *unstructured.Unstructured) error {
	var secret corev1.Secret
	err := runtime.DefaultUnstructuredConverter.FromUnstructured(u.Object, &secret)
	for key, value := range secret.Data {
		into[secret.Name+"/"+key] = value
	}
	for key, value := range secret.StringData {
		into[secret.Name+"/"+key] = []byte(value)
	}
	return err
}

func newObject(ctx context.Context, t *trial, u *unstructured.Unstructured) (*object, error) {
	entry := t.kinds.Lookup(u.GroupVersionKind().GroupKind(), "")
	if entry == nil {
		return nil, errors.New("the kind is not served")
	}
	k, err := entry.Kind(ctx)
	if err != nil {
		return nil, err
	}
	if err := kindtest.Admit(k.CRD(), u); err != nil {
		return nil, err
	}
	o := &object{trial: t, backend: entry.Backend, subject: steps.Subject{Kind: k, Pass: kind.Pass{Digest: digest.Key{}.Named}}}
	u.SetNamespace(t.place.Project)
	return o, runtime.DefaultUnstructuredConverter.FromUnstructured(u.Object, &o.Object)
}

func (o *object) abandoned() bool {
	return o.Annotations["cnrm.cloud.google.com/deletion-policy"] == "abandon"
}

// plan translates the object and compares it with a read that has no earlier one to go by.
func (o *object) plan(ctx context.Context, pinned *engine.Identity) (engine.Plan, steps.Live, error) {
	s := &o.subject
	desired, err := s.Kind.Desired(kind.Input{Object: &o.Object, Pinned: pinned, Resolver: o.trial})
	if err != nil {
		return engine.Plan{}, steps.Live{}, err
	}
	s.Desired, s.Identity = desired, desired.Identity()
	s.Engine = o.backend.Engine(s.Identity.Type, engine.Credentials{})
	state, err := s.Read(ctx, o.stored, pinned != nil)
	if err != nil {
		return engine.Plan{}, steps.Live{}, err
	}
	live, err := steps.Decode(ctx, s.Engine, state)
	if err != nil {
		return engine.Plan{}, live, err
	}
	plan, err := s.Compare(ctx, live)
	return plan, live, err
}

func (o *object) create(ctx context.Context) error {
	s := &o.subject
	plan, live, err := o.plan(ctx, nil)
	if err != nil {
		return err
	}
	if plan.Action == engine.Replace {
		return o.unwanted(plan)
	}
	if plan.Action != engine.None {
		if live.State, err = s.Engine.Apply(ctx, plan); err != nil {
			return err
		}
	}
	if live, err = steps.Decode(ctx, s.Engine, live.State); err != nil {
		return err
	}
	if s.Identity, err = s.Kind.Identify(s.Identity, live.Values); err != nil {
		return err
	}
	o.Status, s.Pass.Memory = s.Kind.Status(s.Identity, live.Values), new(s.Desired.Memory(s.Pass))
	if s.Kind.Info().StoredState {
		o.stored = live.State
	}
	return nil
}

func (o *object) recheck(ctx context.Context) error {
	plan, _, err := o.plan(ctx, new(o.subject.Identity))
	if err == nil && plan.Action != engine.None {
		return o.unwanted(plan)
	}
	return err
}

func (o *object) unwanted(plan engine.Plan) error {
	changes, err := json.Marshal(o.subject.Kind.Describe(o.subject.Identity, plan.Changes))
	return errors.Join(fmt.Errorf("planned %s %s", plan.Action, changes), err)
}

func (o *object) delete(ctx context.Context) error {
	if o.abandoned() {
		return nil
	}
	s := &o.subject
	config, err := s.Kind.Deletion(&o.Object, s.Identity)
	if err != nil {
		return err
	}
	state, err := s.Read(ctx, o.stored, true)
	if err != nil || state.IsZero() {
		return err
	}
	return s.Engine.Delete(ctx, s.Identity, state, config)
}
