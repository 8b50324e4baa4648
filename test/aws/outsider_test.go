package aws

import (
	"context"
	"errors"
	"maps"
	"os/exec"
	"reflect"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/test/world"
)

// command prepares a pontoon command that needs no sandbox.
func command(t *testing.T, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), suite.Binary(t), args...)
	cmd.Env = append(cmd.Environ(), "AWS_EC2_METADATA_DISABLED=true")
	return cmd
}

// An outsider reads and changes one resource with a provider of its own, knowing only its identity.
type outsider struct {
	ctx    context.Context
	engine engine.Engine
	kind   kind.Kind
	schema *engine.Schema
	id     engine.Identity
	unset  world.Document
}

// outside calls visit for each passing run. The controller must be stopped.
func (tr *trial) outside(step string, visit func(*run, outsider) error) {
	c, runs := tr.catalog(), tr.passing()
	defer c.Close()
	var group errgroup.Group
	faults := make([]error, len(runs))
	for i, r := range runs {
		group.Go(func() error {
			entry := c.Lookup(r.entry.GVK.GroupKind(), "")
			o := outsider{ctx: tr.t.Context(), engine: entry.Backend.Engine(r.id.Type, engine.Credentials{}), id: r.id, unset: r.Unset}
			var errs [2]error
			o.kind, errs[0] = entry.Kind(o.ctx)
			o.schema, errs[1] = entry.Backend.Schema(o.ctx, r.id.Type)
			if err := errors.Join(errs[:]...); err != nil {
				return err
			}
			faults[i] = visit(r, o)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		tr.t.Fatal(err)
	}
	for i, r := range runs {
		tr.fail(r, step, faults[i])
	}
}

// read gives nil values for a resource that does not exist.
func (o outsider) read() (engine.State, engine.Object, error) {
	state, err := o.engine.Read(o.ctx, o.id, engine.State{})
	if errors.Is(err, engine.ErrAbsent) || err != nil && o.kind.Info().MeansAbsent(err, true) {
		return state, nil, nil
	} else if err != nil {
		return state, nil, err
	}
	values, err := o.engine.Values(o.ctx, state)
	for name, unset := range o.unset {
		if err == nil && reflect.DeepEqual(values[name], unset) {
			return state, nil, nil
		}
	}
	return state, values, err
}

// set gives some attributes the values that they have in from. What the provider requires
// and no read shows is taken from the spec.
func (o outsider) set(state engine.State, attributes []string, from engine.Object, spec world.Document) error {
	unread := engine.Object{}
	for name, a := range o.schema.Attributes {
		if declared := spec[kind.FieldName(name)]; a.Required && from[name] == nil && declared != nil {
			unread[name] = declared
		}
	}
	values := maps.Clone(unread)
	for _, name := range attributes {
		values[name] = settable(o.schema.Attributes[name], from[name])
	}
	plan, err := o.engine.Plan(o.ctx, o.id, state, engine.Config{Values: values, Prior: unread})
	if err == nil && plan.Action != engine.Update {
		err = errors.New("the outsider's plan is " + string(plan.Action))
	}
	if err == nil {
		_, err = o.engine.Apply(o.ctx, plan)
	}
	return err
}

// settable strips the outputs from a value.
func settable(a *engine.Attribute, value any) any {
	switch v := value.(type) {
	case []any:
		out := make([]any, len(v))
		for i := range v {
			out[i] = settable(a.Elem, v[i])
		}
		return out
	case map[string]any:
		out := map[string]any{}
		for name, member := range v {
			if a.Attributes == nil {
				out[name] = member
			} else if a.Attributes[name].Writable() && member != "" {
				out[name] = settable(a.Attributes[name], member)
			}
		}
		return out
	}
	return value
}
