package terraform

import (
	"context"

	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform/internal/wire"
)

// BareRead starts a provider outside the pool, and returns a function that makes
// its Read call and nothing else.
func (b *Backend) BareRead(ctx context.Context, resourceType string, state engine.State) (read func() error, stop func(), err error) {
	instance, err := b.start(ctx, engine.Credentials{})
	if err != nil {
		return nil, nil, err
	}
	private, _ := splitPrivate(state.Private)
	req := &wire.Request{Method: wire.Read, Type: resourceType, State: state.Data, Private: private}
	return func() error {
		resp, err := instance.Call(ctx, req)
		if err == nil && len(resp.Errors) > 0 {
			return newComplaint(resp.Errors, nil)
		}
		return err
	}, instance.Stop, nil
}
