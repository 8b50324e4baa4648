// Package external carries out the lifecycle's steps that need an object's kind or engine.
// The controller and the plan command share it, so that what one shows is what the other does.
package external

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/text/redact"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// A Subject is one translated object with the engine that serves it.
type Subject struct {
	Kind     kind.Kind
	Desired  kind.Desired
	Engine   engine.Engine
	Identity engine.Identity
	Pass     kind.Pass
	// MustCreate, Held and Recorded go into the engine's Config.
	Recorded   func(receipt string) bool
	MustCreate bool
	Held       func(ctx context.Context, share string) (bool, error)
	// Credentials are the provider's secret settings, which Redact hides too.
	Credentials []string
}

// Live is a resource as it was read. The zero value is an absent one.
type Live struct {
	State  engine.State
	Values engine.Object
}

// Exists reports whether the resource was found.
func (l Live) Exists() bool { return !l.State.IsZero() }

// Read returns a zero State for a resource that is absent or has no ID yet. seen
// says whether it is known to have existed.
func (s *Subject) Read(ctx context.Context, last engine.State, seen bool) (engine.State, error) {
	id, info := s.Identity, s.Kind.Info()
	if id.Ref == "" && last.IsZero() {
		return engine.State{}, nil
	}
	state, err := s.Engine.Read(ctx, id, last)
	if errors.Is(err, engine.ErrAbsent) && !last.IsZero() && s.canConfirmAbsence() {
		state, err = s.Engine.Read(ctx, id, engine.State{})
	}
	if err == nil && info.Deleted != nil {
		var values engine.Object
		if values, err = s.Engine.Values(ctx, state); err == nil && info.Deleted(values) {
			return engine.State{}, nil
		}
	}
	if errors.Is(err, engine.ErrAbsent) || (err != nil && info.MeansAbsent != nil && info.MeansAbsent(err, seen)) {
		return engine.State{}, nil
	}
	if err != nil {
		return engine.State{}, fmt.Errorf("reading %s: %w", id.Ref, err)
	}
	return state, nil
}

// canConfirmAbsence reports whether a doubtful "gone" can be put to the importer,
// which has no way to say that but an error, and so gives the real cause.
func (s *Subject) canConfirmAbsence() bool {
	return s.Kind.Info().UnreliableAbsence && !s.Kind.Info().StoredState
}

// ConfirmDeleted checks a deletion by a provider that may have skipped it, taking
// a resource that it could not reach, or may not delete, for one that was gone.
func (s *Subject) ConfirmDeleted(ctx context.Context, last engine.State) error {
	if !s.Kind.Info().UnreliableAbsence {
		return nil
	}
	if s.canConfirmAbsence() {
		last = engine.State{}
	}
	state, err := s.Read(ctx, last, true)
	if err == nil && !state.IsZero() {
		return errors.New("the provider reported success, but the resource is still there; check that the credentials may delete it")
	}
	return err
}

// Decode adds a state's values to it.
func Decode(ctx context.Context, e engine.Engine, state engine.State) (Live, error) {
	if state.IsZero() {
		return Live{}, nil
	}
	values, err := e.Values(ctx, state)
	return Live{state, values}, err
}

// Compare plans what the object itself asks for. Pontoon's own labels never make
// a change of their own, so only a creation includes the marker, until it is complete.
func (s *Subject) Compare(ctx context.Context, live Live) (engine.Plan, error) {
	pass := s.Pass
	pass.Stamp = pass.Stamp || !live.Exists()
	return s.plan(ctx, live, pass)
}

// Stamped plans the change as it is sent: with the marker, labels and, on a
// creation, the owner's token.
func (s *Subject) Stamped(ctx context.Context, live Live, labels map[string]string, owner string) (engine.Plan, error) {
	pass := s.Pass
	pass.Stamp, pass.Labels, pass.Owner = true, maps.Clone(labels), owner
	return s.plan(ctx, live, pass)
}

func (s *Subject) plan(ctx context.Context, live Live, pass kind.Pass) (engine.Plan, error) {
	config := s.Desired.Config(live.Values, pass)
	config.MustCreate, config.Held = s.MustCreate && !live.Exists(), s.Held
	config.Recorded = s.Recorded
	plan, err := s.Engine.Plan(ctx, s.Identity, live.State, config)
	if err != nil {
		return plan, fmt.Errorf("planning the change: %w", err)
	}
	return plan, nil
}

// Redact strikes the object's secret inputs and its credentials from a message.
func (s *Subject) Redact(message string) string {
	secrets := s.Credentials
	if holder, ok := s.Desired.(kind.SecretHolder); ok {
		secrets = slices.Concat(secrets, holder.Secrets())
	}
	return redact.Text(message, secrets)
}
