package terraform

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform/internal/shape"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform/internal/wire"
)

var _ engine.Keeper = (*resource)(nil)

// Save gives the values as Terraform's own state files hold them.
func (r *resource) Save(ctx context.Context, state engine.State) (engine.Saved, error) {
	s, v, err := r.open(ctx, state)
	if err != nil {
		return engine.Saved{}, err
	}
	values, err := ctyjson.Marshal(v, s.Type)
	if err != nil {
		return engine.Saved{}, fmt.Errorf("encode the state of a %s: %w", r.typeName, err)
	}
	private, _ := splitPrivate(state.Private)
	return engine.Saved{SchemaVersion: s.Version, Values: values, Private: private}, nil
}

// Load always asks the provider, which may drop attributes without a new version.
func (r *resource) Load(ctx context.Context, saved engine.Saved) (engine.State, error) {
	s, err := r.schema(ctx)
	if err != nil {
		return engine.State{}, err
	}
	if saved.SchemaVersion > s.Version {
		return engine.State{}, fmt.Errorf("the stored state has schema version %d, but provider %s %s knows only up to %d: go back to the newer provider",
			saved.SchemaVersion, r.backend.opts.Source, r.backend.opts.Version, s.Version)
	}
	var values engine.Object
	if json.Unmarshal(saved.Values, &values) != nil || values == nil {
		return engine.State{}, errors.New("the stored state is not a JSON object")
	}
	resp, err := r.send(ctx, engine.Identity{}, &wire.Request{Method: wire.Upgrade, State: saved.Values, Version: saved.SchemaVersion})
	switch {
	case err != nil:
	case len(resp.Errors) > 0:
		// Today's schema cannot tell which values of an older one were secret.
		err = newComplaint(resp.Errors, append(r.backend.secrets(r.creds), shape.Strings(values)...))
	case isNull(resp.State):
		err = errors.New("the provider returned nothing")
	}
	if err != nil {
		return engine.State{}, fmt.Errorf("upgrade the stored state: %w", err)
	}
	resp.Private = saved.Private
	return r.state(ctx, resp)
}
