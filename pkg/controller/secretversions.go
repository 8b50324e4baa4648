package controller

import (
	"context"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/google/rest"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/internal/operator/tenancy"
	"github.com/pontoon-dev/pontoon/internal/watch"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// secretVersions is a resolver that also reads Secret Manager.
type secretVersions struct {
	resolver
	of *reconciliation
}

// unwatched is the verdict on a lack whose end does not wake the object.
func unwatched(err error) error {
	return &lifecycle.Verdict{Reason: api.ReasonDependencyNotFound, Until: lifecycle.UntilBackoff, Message: err.Error()}
}

func (s secretVersions) SecretVersion(name string) ([]byte, error) {
	creds, err := s.credentials(s.ctx)
	if err != nil {
		return nil, err
	}
	value, err := s.cluster.Kinds.Catalog().SecretManager.Read(s.ctx, creds, name)
	if rest.NotFound(err) {
		return nil, engine.Mark(unwatched(err), kind.ErrNotFound)
	}
	return value, err
}

func (s secretVersions) credentials(ctx context.Context) (none engine.Credentials, err error) {
	if s.provider == tenancy.Google {
		return s.of.session.Credentials, nil
	}
	request := tenancy.Request{Namespace: s.key.Namespace, NamespaceLabels: s.namespace.Labels}
	if request.Configs, err = s.tenants.ProviderConfigs(ctx); err != nil {
		return none, err
	}
	if request.Context, err = s.tenants.Context(ctx, s.key.Namespace); err != nil {
		return none, err
	}
	grant, err := tenancy.ChooseForSecrets(request)
	if err != nil {
		return none, unwatched(err)
	}
	return grant.Credentials(func(ref api.SecretKeyRef) ([]byte, error) {
		return s.value(ctx, watch.CoreKey(watch.KindSecret, ref.Namespace, ref.Name), ref.Key)
	})
}
