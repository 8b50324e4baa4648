package controller

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
)

// outputNames are the Secrets whose change brings a pass about. The state Secret
// counts only while the object is Ready, or an apply that fails with a new state
// each time would wake itself and never back off.
func (p *pass) outputNames() []string {
	var names []string
	if p.wishes.OutputsSecret != "" {
		names = append(names, p.wishes.OutputsSecret)
	}
	if p.kind != nil && p.kind.WantsSecret(p.obj) {
		names = append(names, p.key.name)
	}
	if p.kind != nil && p.kind.Info().StoredState && p.item.ready {
		names = append(names, stateSecretName(p.key))
	}
	return names
}

// watchOutputs gives those Secrets' versions as the pass first found or last wrote
// them; an absent one's is empty. The cache as it is when the pass ends would
// hide what others did meanwhile.
func (p *pass) watchOutputs() []string {
	var versions []string
	for _, name := range p.outputNames() {
		p.watch(coreRequest(kindSecret, p.key.namespace, name))
		if _, seen := p.outputs[name]; !seen {
			var version string
			if secret := p.cluster.secrets.Get(p.key.namespace, name); secret != nil {
				version = secret.version
			}
			p.outputs = with(p.outputs, name, version)
		}
		versions = append(versions, p.outputs[name])
	}
	return versions
}

func (p *pass) outputVersions() uint64 { return sum([]byte(strings.Join(p.watchOutputs(), ","))) }

func (p *pass) outputMissing() bool { return slices.Contains(p.watchOutputs(), "") }

// writeOutputs writes the Secret that the mapping asks for and the one that the
// user does, which may be the same.
func (p *pass) writeOutputs(ctx context.Context) error {
	secrets := map[string]map[string][]byte{}
	data, err := p.kind.Secret(p.obj, p.live.Values)
	if err != nil {
		return err
	}
	if data != nil {
		secrets[p.key.name] = data
	}
	if name := p.wishes.OutputsSecret; name != "" {
		all := map[string][]byte{}
		maps.Copy(all, p.kind.Outputs(p.subject.Identity, p.live.Values))
		maps.Copy(all, secrets[name])
		secrets[name] = all
	}
	for _, name := range slices.Sorted(maps.Keys(secrets)) {
		if err := p.writeOwned(ctx, name, secrets[name]); err != nil {
			return err
		}
	}
	return nil
}

func (p *pass) writeOwned(ctx context.Context, name string, data map[string][]byte) error {
	gvk := p.gvk()
	owner := metav1.OwnerReference{
		APIVersion: gvk.GroupVersion().String(), Kind: gvk.Kind, Name: p.key.name, UID: p.item.uid, Controller: new(true),
	}
	secret, err := p.api.core.Secrets(p.key.namespace).Get(ctx, name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return p.putSecret(ctx, &corev1.Secret{Type: corev1.SecretTypeOpaque, Data: data, ObjectMeta: metav1.ObjectMeta{
			Name: name, Labels: map[string]string{"managed-by-cnrm": "true"}, OwnerReferences: []metav1.OwnerReference{owner},
		}})
	}
	if err != nil {
		return fmt.Errorf("reading Secret %s: %w", name, err)
	}
	p.outputs = with(p.outputs, name, secret.ResourceVersion)
	// Ownership goes by name, since a restore gives the object another UID.
	i := slices.IndexFunc(secret.OwnerReferences, func(o metav1.OwnerReference) bool {
		ofKind := schema.FromAPIVersionAndKind(o.APIVersion, o.Kind).GroupKind() == p.key.kind
		return ofKind && o.Name == owner.Name && o.Controller != nil && *o.Controller
	})
	if i < 0 {
		field := "metadata.name"
		if name == p.wishes.OutputsSecret {
			field = "annotation " + api.OutputsSecret
		}
		return &kind.SpecError{Field: field, Cause: fmt.Sprintf("Secret %s exists and does not belong to this object, so it is left alone", name)}
	}
	if secret.OwnerReferences[i].UID == owner.UID && maps.EqualFunc(secret.Data, data, bytes.Equal) {
		return nil
	}
	secret.OwnerReferences[i], secret.Data = owner, data
	return p.putSecret(ctx, secret)
}

func (p *pass) putSecret(ctx context.Context, secret *corev1.Secret) error {
	secrets := p.api.core.Secrets(p.key.namespace)
	var written *corev1.Secret
	var err error
	if secret.ResourceVersion == "" {
		written, err = secrets.Create(ctx, secret, metav1.CreateOptions{FieldManager: api.FieldManager})
	} else {
		written, err = secrets.Update(ctx, secret, metav1.UpdateOptions{FieldManager: api.FieldManager})
	}
	if err != nil {
		return fmt.Errorf("writing Secret %s: %w", secret.Name, err)
	}
	p.cluster.secrets.Put(written)
	p.outputs = with(p.outputs, written.Name, written.ResourceVersion)
	return nil
}
