package controller

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/watch"
)

// secrets writes an object's Secrets: its outputs, and its state.
type secrets struct {
	of *reconciliation
	// versions are as the pass first found or last wrote them, by name; an absent one's is
	// empty. The cache as it is when the pass ends would hide what others did meanwhile.
	versions map[string]string
}

func (s *secrets) client() coreclient.SecretInterface {
	return s.of.cluster.Core.Secrets(s.of.key.Namespace)
}

func (s *secrets) note(name, version string) {
	if s.versions == nil {
		s.versions = map[string]string{}
	}
	s.versions[name] = version
}

// watchOutputs digests the versions of the Secrets whose change brings a pass about. The state
// Secret counts only while the object is ready, or an apply that fails with a new state each
// time would wake itself and never back off.
func (s *secrets) watchOutputs(ready bool) (sum uint64, missing bool) {
	c, k := s.of, s.of.session.Kind
	var names []string
	if name := c.facts.Settings.OutputsSecret; name != "" {
		names = append(names, name)
	}
	if k != nil && k.WantsSecret(c.session.Input.Object) {
		names = append(names, c.key.Name)
	}
	if k != nil && k.Info().StoredState && ready {
		names = append(names, s.stateName())
	}
	var text []byte
	for _, name := range names {
		c.lookups.watch(watch.CoreKey(watch.KindSecret, c.key.Namespace, name))
		if _, seen := s.versions[name]; !seen {
			s.note(name, "")
			if secret := c.cluster.Secrets.Get(c.key.Namespace, name); secret != nil {
				s.note(name, secret.Version)
			}
		}
		text, missing = append(append(text, s.versions[name]...), ','), missing || s.versions[name] == ""
	}
	return watch.Sum(text), missing
}

// storeOutputs writes the Secret that the mapping asks for and the one that the
// user does, which may be the same.
func (s *secrets) storeOutputs(ctx context.Context) error {
	f, k := &s.of.facts, s.of.session.Kind
	wanted := map[string]map[string][]byte{}
	data, err := k.Secret(s.of.session.Input.Object, f.Resource.Values())
	if err != nil {
		return err
	}
	if data != nil {
		wanted[s.of.key.Name] = data
	}
	if name := f.Settings.OutputsSecret; name != "" {
		all := map[string][]byte{}
		maps.Copy(all, k.Outputs(f.Spec.Identity, f.Resource.Values()))
		maps.Copy(all, wanted[name])
		wanted[name] = all
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if err := s.writeOwned(ctx, name, wanted[name]); err != nil {
			return err
		}
	}
	return nil
}

func (s *secrets) writeOwned(ctx context.Context, name string, data map[string][]byte) error {
	c, entry := s.of, s.of.session.Entry
	owner := metav1.OwnerReference{
		APIVersion: entry.GVK.GroupVersion().String(), Kind: entry.GVK.Kind, Name: c.key.Name, UID: c.found.UID, Controller: new(true),
	}
	secret, err := s.client().Get(ctx, name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		meta := metav1.ObjectMeta{Name: name, Labels: map[string]string{api.OutputsLabel: "true"}, OwnerReferences: []metav1.OwnerReference{owner}}
		return s.put(ctx, &corev1.Secret{Type: corev1.SecretTypeOpaque, Data: data, ObjectMeta: meta})
	}
	if err != nil {
		return fmt.Errorf("reading Secret %s: %w", name, err)
	}
	s.note(name, secret.ResourceVersion)
	// Ownership goes by name, since a restore gives the object another UID.
	i := slices.IndexFunc(secret.OwnerReferences, func(o metav1.OwnerReference) bool {
		ofKind := schema.FromAPIVersionAndKind(o.APIVersion, o.Kind).GroupKind() == c.key.Kind
		return ofKind && o.Name == owner.Name && o.Controller != nil && *o.Controller
	})
	if i < 0 {
		field := "metadata.name"
		if name == c.facts.Settings.OutputsSecret {
			field = "annotation " + api.OutputsSecret
		}
		return &kind.SpecError{Field: field, Cause: fmt.Sprintf("Secret %s exists and does not belong to this object, so it is left alone", name)}
	}
	if secret.OwnerReferences[i].UID == owner.UID && maps.EqualFunc(secret.Data, data, bytes.Equal) {
		return nil
	}
	secret.OwnerReferences[i], secret.Data = owner, data
	return s.put(ctx, secret)
}

func (s *secrets) put(ctx context.Context, secret *corev1.Secret) error {
	var written *corev1.Secret
	var err error
	if secret.ResourceVersion == "" {
		written, err = s.client().Create(ctx, secret, metav1.CreateOptions{FieldManager: api.FieldManager})
	} else {
		written, err = s.client().Update(ctx, secret, metav1.UpdateOptions{FieldManager: api.FieldManager})
	}
	if err != nil {
		return fmt.Errorf("writing Secret %s: %w", secret.Name, err)
	}
	s.of.cluster.Secrets.Put(written)
	s.note(written.Name, written.ResourceVersion)
	return nil
}
