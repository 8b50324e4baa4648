package controller

import (
	"cmp"
	"context"
	"sync"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/internal/operator/tenancy"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// configuration is all that the reconciler asks of the operator's objects.
type configuration interface {
	ProviderConfigs(ctx context.Context) ([]*api.ProviderConfig, error)
	Context(ctx context.Context, namespace string) (*api.Context, error)
}

// tenants knows which credentials the namespaces may use, and whom those act as.
type tenants struct {
	configuration
	// accounts holds the service account of each api.Binding that does not name one itself.
	accounts sync.Map
}

func (t *tenants) noteAccount(binding api.Binding, creds engine.Credentials) {
	if binding.ServiceAccount == "" && binding.ProviderConfig != "" {
		t.accounts.Store(binding, tenancy.AccountOf(creds))
	}
}

// accountOf names the service account that a claim acts as, if that is known.
func (t *tenants) accountOf(claim *lifecycle.Claim) string {
	if claim == nil || claim.Binding == (api.Binding{}) {
		return ""
	}
	known, _ := t.accounts.Load(claim.Binding)
	account, _ := known.(string)
	return cmp.Or(claim.Binding.ServiceAccount, account)
}
