package export

import (
	"context"
	"fmt"

	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/kind/catalog"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// connect chooses the credentials that a kind is read with.
func (e *Exporter) connect(ctx context.Context, entry *catalog.Entry, k kind.Kind) (creds engine.Credentials, grant *kind.Grant, err error) {
	if grant = (&kind.Grant{}); e.Credentials != nil {
		creds, grant, err = e.Credentials(k.Info())
	} else if k.Info().NeedsProviderConfig {
		err = fmt.Errorf("a %s needs a ProviderConfig; name one with --provider-config", entry.GVK.Kind)
	}
	if err == nil {
		grant.Scope = entry.Scope(ctx, creds)
	}
	return creds, grant, err
}

// locate completes a name with the project, or with the credentials' account and region.
func (e *Exporter) locate(ctx context.Context, entry *catalog.Entry, k kind.Kind, name string) (engine.Identity, error) {
	scoped, ok := kind.AsScoped(k)
	if !ok {
		return kind.Locate(k, name, e.Project)
	}
	_, grant, err := e.connect(ctx, entry, k)
	if err != nil {
		return engine.Identity{}, err
	}
	return scoped.LocateIn(name, grant.Scope)
}

// locateState is locate for a resource's attributes in a Terraform state.
func (e *Exporter) locateState(ctx context.Context, it *item, resourceType string, attributes engine.Object) (engine.Identity, error) {
	scoped, ok := kind.AsScoped(it.kind)
	if !ok {
		return kind.LocateState(it.kind, resourceType, attributes)
	}
	_, grant, err := e.connect(ctx, it.entry, it.kind)
	if err != nil {
		return engine.Identity{}, err
	}
	return scoped.IdentifyIn(attributes, grant.Scope)
}
