package controller

import (
	"context"
	"encoding/json"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/external"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/internal/watch"
)

// predecessors passes a record from one object to the next, for undo and for a hand-over.
type predecessors struct{ of *reconciliation }

// carry gives the record, if the step opens one.
func (s predecessors) carry(ctx context.Context, op lifecycle.Op) (*api.SavedRecord, error) {
	switch op {
	case lifecycle.SaveRecord:
		return nil, s.saveRecord(ctx)
	case lifecycle.DropRecord:
		return nil, s.dropSaved(ctx)
	case lifecycle.OpenSavedRecord:
		return s.openSaved(ctx)
	case lifecycle.OpenOwner:
		return s.openOwner(ctx)
	}
	return nil, s.restoreState(ctx)
}

// A saved record is a Secret in the controller's own namespace, which tenants can neither
// read nor forge, and which outlasts the object's namespace.
func (s predecessors) savedKey() watch.Key {
	key := s.of.key
	return watch.CoreKey(watch.KindSecret, s.of.opts.Namespace, api.SavedRecordName(api.SavedRecordOwner(key.Kind, key.Namespace, key.Name)))
}

// hasSaved may be true of a record that has just been dropped, but is never false of one that this process saved.
func (s predecessors) hasSaved() bool {
	key := s.savedKey()
	_, recent := s.of.justSaved.Load(key)
	return recent || s.of.cluster.Secrets.Get(key.Namespace, key.Name) != nil
}

// stateOf gives the content of an object's state Secret, or nil.
func (s predecessors) stateOf(ctx context.Context, name string) ([]byte, error) {
	if !s.of.facts.Kind.StoredState {
		return nil, nil
	}
	secret, err := s.of.secrets.client().Get(ctx, api.StateSecretName(s.of.key.Kind, name), metav1.GetOptions{})
	if apierrors.IsNotFound(err) || err == nil && secret.Type != external.StateSecretType {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("reading the state Secret of %s: %w", name, err)
	}
	return secret.Data[external.StateKey], nil
}

func (s predecessors) saveRecord(ctx context.Context) (err error) {
	saved, key := s.of.facts.Saved(), s.savedKey()
	if saved.State, err = s.stateOf(ctx, s.of.key.Name); err != nil {
		return err
	}
	text, err := json.Marshal(saved)
	if err != nil {
		return err
	}
	secret := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Name: key.Name, Annotations: map[string]string{api.SavedRecordOf: saved.Object}},
		Type:       api.SavedRecordType, Data: map[string][]byte{api.SavedRecordKey: text},
	}
	s.of.justSaved.Store(key, true)
	client := s.of.cluster.Core.Secrets(key.Namespace)
	if _, err = client.Create(ctx, secret, metav1.CreateOptions{}); apierrors.IsAlreadyExists(err) {
		_, err = client.Update(ctx, secret, metav1.UpdateOptions{})
	}
	if err != nil {
		return fmt.Errorf("saving the record for undo in %s: %w", key, err)
	}
	return nil
}

func (s predecessors) openSaved(ctx context.Context) (*api.SavedRecord, error) {
	key := s.savedKey()
	s.of.lookups.watch(key)
	secret, err := s.of.cluster.Core.Secrets(key.Namespace).Get(ctx, key.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		s.of.justSaved.Delete(key)
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("reading the record that undo saved: %w", err)
	}
	saved, err := api.ParseSavedRecord(secret.Data[api.SavedRecordKey], s.of.facts.SavedRecordOwner())
	if err != nil {
		return nil, lifecycle.WaitFor(api.ReasonUpdateFailed, "%s, in which undo saved this object's record, %v, so nothing is "+
			"done; an operator can restore it, or delete it to start afresh", key, err)
	}
	return saved, nil
}

func (s predecessors) dropSaved(ctx context.Context) error {
	key := s.savedKey()
	if err := s.of.cluster.Core.Secrets(key.Namespace).Delete(ctx, key.Name, metav1.DeleteOptions{}); err != nil && !apierrors.IsNotFound(err) {
		return fmt.Errorf("removing the record that undo saved: %w", err)
	}
	s.of.justSaved.Delete(key)
	return nil
}

// openOwner reads the record of the object that has offered this one its resource. It asks
// the API server, as an offer may have been withdrawn.
func (s predecessors) openOwner(ctx context.Context) (*api.SavedRecord, error) {
	c := s.of
	for _, rival := range c.cluster.Index.Rivals(c.key, watch.Resource{Kind: c.key.Kind, Ref: c.facts.Spec.Identity.Ref}) {
		if rival.Heir != c.found.UID || rival.Key.Namespace != c.key.Namespace {
			continue
		}
		return s.recordOf(ctx, rival.Key.Name, c.found.UID)
	}
	return nil, lifecycle.ErrStale
}

func (s predecessors) recordOf(ctx context.Context, name string, heir types.UID) (*api.SavedRecord, error) {
	c := s.of
	live, err := c.writer.served.Client.Namespace(c.key.Namespace).Get(ctx, name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, lifecycle.ErrStale
	} else if err != nil {
		return nil, fmt.Errorf("reading the object that hands the resource over: %w", err)
	}
	owner := watch.Reduce(live)
	obj, status, err := owner.Decode()
	if err != nil || owner.Claim == nil || owner.Claim.Heir != heir {
		return nil, lifecycle.ErrStale
	}
	facts, err := external.Facts("", obj, &status, lifecycle.Memory{})
	if err != nil {
		return nil, err
	}
	facts.Kind = c.facts.Kind
	saved := facts.Saved()
	saved.State, err = s.stateOf(ctx, name)
	return saved, err
}

func (s predecessors) restoreState(ctx context.Context) error {
	s.of.entry.SavedState = 0
	return s.of.secrets.writeStateText(ctx, s.of.facts.Cluster.Predecessor.State)
}
