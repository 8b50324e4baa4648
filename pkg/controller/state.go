package controller

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/digest"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// A state Secret has a finalizer and no owner reference, so that neither the
// garbage collector nor a namespace's deletion takes it before its resource.
const (
	stateSecretType   corev1.SecretType = "pontoon.dev/state"
	stateOfAnnotation                   = "pontoon.dev/state-of"
	stateKey                            = "state.json"
	stateVersion                        = 1
)

// savedState is the stored format of a state Secret.
type savedState struct {
	Version  int             `json:"version"`
	Identity engine.Identity `json:"identity"`
	// State is nil until the creation has returned one.
	State *engine.Saved `json:"state,omitempty"`
}

// stateSecretName does not depend on the UID, so that it holds after a restore.
func stateSecretName(key request) string {
	name := "pontoon-" + strings.ToLower(key.kind.Kind) + "-" + key.name
	name = strings.TrimRight(name[:min(len(name), 200)], ".-")
	return name + "-" + digest.Key{}.Sum([]byte(stateOwner(key)))[:8]
}

func stateOwner(key request) string { return key.kind.String() + "/" + key.name }

func (p *pass) stateSecret(ctx context.Context) (*corev1.Secret, error) {
	name := stateSecretName(p.key)
	secret, err := p.api.core.Secrets(p.key.namespace).Get(ctx, name, metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("reading state Secret %s: %w", name, err)
	case secret.Type != stateSecretType:
		return nil, p.stateFault("is not of type " + string(stateSecretType))
	}
	return secret, nil
}

func (p *pass) stateFault(fault string) error {
	name := stateSecretName(p.key)
	p.watch(coreRequest(kindSecret, p.key.namespace, name))
	reason := api.ReasonUpdateFailed
	if p.found.deleting {
		reason = api.ReasonDeleteFailed
	}
	return waitFor(reason, "state Secret %s %s, so nothing is created, changed or deleted; "+
		"restore it, or delete this object with annotation %s set to abandon", name, fault, api.DeletionPolicy)
}

// openState returns the stored state, unless there is none or it is in memory.
// It is written before the identity is, so it can supply a missing one.
func (p *pass) openState(ctx context.Context) (*savedState, error) {
	if !p.kind.Info().StoredState || !p.entry.state.IsZero() && p.claimed() {
		return nil, nil
	}
	secret, err := p.stateSecret(ctx)
	if err != nil {
		return nil, err
	}
	saved := &savedState{Version: stateVersion}
	if secret != nil {
		if err := json.Unmarshal(secret.Data[stateKey], saved); err != nil {
			return nil, p.stateFault("is damaged")
		}
	}
	switch {
	case saved.Version != stateVersion:
		return nil, p.stateFault(fmt.Sprintf("has format version %d, and this release reads only %d", saved.Version, stateVersion))
	case saved.State == nil && p.claimed() && p.record.Exists:
		return nil, p.stateFault("is missing")
	case saved.State == nil:
		return nil, nil
	case !p.claimed():
		p.record = &api.Record{Pin: api.Pin{Version: api.FormatVersion, Identity: saved.Identity}}
	case p.record.Identity.Ref == "":
		p.record.Identity, p.record.Exists, p.record.Creating = saved.Identity, true, nil
	case p.record.Identity.Ref != saved.Identity.Ref:
		return nil, p.stateFault(fmt.Sprintf("is for %s, not %s", saved.Identity.Ref, p.record.Identity.Ref))
	}
	return saved, nil
}

func (p *pass) keeper() (engine.Keeper, error) {
	keeper, ok := p.subject.Engine.(engine.Keeper)
	if !ok {
		return nil, fmt.Errorf("the mapping asks for stored state, which the %s engine cannot give", p.served.entry().Engine)
	}
	return keeper, nil
}

func (p *pass) loadState(ctx context.Context, saved *savedState) error {
	if saved == nil {
		return nil
	}
	keeper, err := p.keeper()
	if err != nil {
		return err
	}
	if p.entry.state, err = keeper.Load(ctx, *saved.State); err != nil {
		return fmt.Errorf("opening state Secret %s: %w", stateSecretName(p.key), err)
	}
	return nil
}

// reserveState makes the Secret before a creation, so that a quota, a missing
// right or a namespace's deletion stops the creation and not the saving of its
// result. The state of a resource that only seems gone is kept.
func (p *pass) reserveState(ctx context.Context) error {
	if !p.kind.Info().StoredState || !p.entry.state.IsZero() {
		return nil
	}
	p.entry.saved = 0
	return p.writeState(ctx, savedState{Version: stateVersion, Identity: p.subject.Identity})
}

func (p *pass) saveState(ctx context.Context) error {
	if !p.kind.Info().StoredState || p.entry.state.IsZero() {
		return nil
	}
	current := sum(slices.Concat(p.entry.state.Data, p.entry.state.Private))
	if current == p.entry.saved && (p.committed || p.cluster.secrets.Get(p.key.namespace, stateSecretName(p.key)) != nil) {
		return nil
	}
	keeper, err := p.keeper()
	if err != nil {
		return err
	}
	state, err := keeper.Save(ctx, p.entry.state)
	if err != nil {
		return fmt.Errorf("saving the state: %w", err)
	}
	saved := savedState{Version: stateVersion, Identity: p.subject.Identity, State: &state}
	if err := p.persist(ctx, func() error { return p.writeState(ctx, saved) }); err != nil {
		return err
	}
	p.entry.saved = current
	return nil
}

func (p *pass) writeState(ctx context.Context, saved savedState) error {
	text, err := json.Marshal(saved)
	if err != nil {
		return err
	}
	secret, err := p.stateSecret(ctx)
	if err != nil {
		return err
	}
	if secret == nil {
		secret = &corev1.Secret{Type: stateSecretType, ObjectMeta: metav1.ObjectMeta{
			Name: stateSecretName(p.key), Annotations: map[string]string{stateOfAnnotation: stateOwner(p.key)},
		}}
	}
	protected := slices.Contains(secret.Finalizers, api.InUseFinalizer) || secret.DeletionTimestamp != nil
	if protected && slices.Equal(secret.Data[stateKey], text) {
		return nil
	}
	if !protected {
		secret.Finalizers = append(secret.Finalizers, api.InUseFinalizer)
	}
	secret.Data = map[string][]byte{stateKey: text}
	return p.putSecret(ctx, secret)
}

// releaseState lets the Secret go with its resource. Beside a resource that is
// kept it stays, for a later object of the same name.
func (p *pass) releaseState(ctx context.Context, keep bool) error {
	if !p.kind.Info().StoredState {
		return nil
	}
	secrets := p.api.core.Secrets(p.key.namespace)
	secret, err := secrets.Get(ctx, stateSecretName(p.key), metav1.GetOptions{})
	if err == nil && secret.Type == stateSecretType {
		err = p.setFinalizer(ctx, coreResource("secrets"), secret, api.InUseFinalizer, false)
		if err == nil && !keep {
			err = secrets.Delete(ctx, secret.Name, metav1.DeleteOptions{})
		}
	}
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}
