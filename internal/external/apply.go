package external

import (
	"context"
	"fmt"

	"github.com/pontoon-dev/pontoon/internal/google/computepatch"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// apply carries out a plan, and then clears what an update of a Compute Engine resource has left behind.
func (s *Session) apply(ctx context.Context, f *lifecycle.Facts) (engine.State, error) {
	e, plan, before := s.engine(f.Spec.Identity), f.Change.Request, f.Resource.Values()
	state, err := e.Apply(ctx, plan)
	address := computepatch.Address(before)
	if err != nil || plan.Action != engine.Update || address == "" || !s.Entry.CallsGoogle(s.Credentials) {
		return state, err
	}
	after, err := e.Values(ctx, state)
	leftovers := computepatch.Leftovers(plan.Changes, f.Spec.Desired.Config(before, f.KindPass()).Values, after)
	if err != nil || len(leftovers) == 0 {
		return state, err
	}
	client, err := s.Entry.GoogleClient(s.Credentials)
	var sent bool
	if err == nil {
		sent, err = computepatch.Clear(ctx, client, address, leftovers)
	}
	if err == nil && sent {
		var cleared engine.State
		if cleared, err = e.Read(ctx, f.Spec.Identity, state); err == nil {
			return cleared, nil
		}
	}
	if err != nil {
		err = fmt.Errorf("clearing what the provider left: %s", err) //nolint:errorlint // It is neither absence nor a refusal.
	}
	return state, err
}
