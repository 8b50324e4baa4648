package catalog

import (
	"context"
	"fmt"
	"maps"
	"net/http"

	"github.com/pontoon-dev/pontoon/internal/google/rest"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// Health judges a resource by its kind's rule, reading its state from the API where
// the provider hides it, and with it the status fields that the provider lacks. The error
// matches engine.ErrAbsent if that read finds nothing.
func (e *Entry) Health(
	ctx context.Context, creds engine.Credentials, desired kind.Desired, id engine.Identity, live engine.Object,
) (kind.Health, error) {
	k, err := e.Kind(ctx)
	if err != nil {
		return kind.Health{}, err
	}
	// One call serves the rule and the status, where both read the resource itself.
	replies := map[string]engine.Object{}
	read := func(address string) (_ engine.Object, err error) {
		if replies[address] == nil {
			if replies[address], err = e.get(ctx, creds, address); err != nil {
				return nil, fmt.Errorf("reading the state of %s: %w", id.Ref, err)
			}
		}
		return replies[address], nil
	}
	health, err := judge(k.Info().Health, desired, id, live, read)
	if address := kind.ReportAddress(k, id); err == nil && address != "" && e.CallsGoogle(creds) {
		var reply engine.Object
		if reply, err = read(address); err == nil {
			health.Status = kind.Reported(k, id, reply)
		}
	}
	return health, err
}

func judge(
	rule *kind.HealthRule, desired kind.Desired, id engine.Identity, live engine.Object, read func(string) (engine.Object, error),
) (kind.Health, error) {
	if covered, err := rule.Covers(desired); !covered || err != nil {
		return kind.Health{}, err
	}
	address, err := rule.Address(id, live)
	if err != nil {
		return kind.Health{}, err
	}
	if address != "" {
		reply, err := read(address)
		if err != nil {
			return kind.Health{}, err
		}
		both := engine.Object{}
		maps.Copy(both, live)
		maps.Copy(both, reply)
		live = both
	}
	return rule.Judge(desired, live)
}

func (e *Entry) get(ctx context.Context, creds engine.Credentials, address string) (reply engine.Object, err error) {
	client, err := e.google.Client(creds)
	if err != nil {
		return nil, err
	}
	err = rest.Client{HTTP: client}.JSON(ctx, http.MethodGet, address, nil, &reply)
	if rest.NotFound(err) {
		err = engine.Mark(err, engine.ErrAbsent)
	}
	return reply, err
}
