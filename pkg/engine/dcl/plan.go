package dcl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	lib "github.com/GoogleCloudPlatform/declarative-resource-client-library/dcl"
	"github.com/GoogleCloudPlatform/declarative-resource-client-library/unstructured"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// work is the private part of a Plan.
type work struct {
	target
	// believed is the live resource with what a read cannot tell laid over it.
	believed engine.Object
	// desired is what DCL is given, and declared the same without placeholders.
	desired, declared engine.Object
	edits             edits
	// spared names the top-level fields that an update must send as it has read them.
	spared []string
	// incomplete is set if unknown values were left out of desired.
	incomplete bool
}

func (w *work) options() []lib.ApplyOption {
	if !w.takesHint || w.live == nil {
		return nil
	}
	return []lib.ApplyOption{unstructured.WithStateHint(w.resource(hint(w.root, w.desired, w.believed)))}
}

func (w *work) secrets() []string {
	return append(secrets(w.root, w.desired), secrets(w.root, w.believed)...)
}

func (e *typeEngine) Plan(ctx context.Context, id engine.Identity, live engine.State, want engine.Config) (engine.Plan, error) {
	t, err := e.target(id, live)
	if err != nil {
		return engine.Plan{}, err
	}
	declared, err := t.conform(want.Values)
	if err != nil {
		return engine.Plan{}, err
	}
	w := &work{target: t, edits: want.Edited, incomplete: engine.HasUnknown(declared)}
	if t.live != nil {
		prior, err := t.conform(want.Prior)
		if err != nil {
			return engine.Plan{}, err
		}
		w.believed = overlay(t.root, t.live, prior)
	}
	// The place wins, so that DCL acts on the resource that was read.
	w.desired = overlay(t.root, desire(t.root, declared, w.believed), t.place)
	unknown := filter(compare(t.root, nil, w.believed, declared, false), func(c engine.Change) bool { return engine.HasUnknown(c.To) })

	if t.live == nil {
		return w.planCreation(ctx, unknown)
	}
	c, err := e.begin(ctx, true)
	if err != nil {
		return engine.Plan{}, err
	}
	plan, err := w.planUpdate(c, unknown)
	if plan.Action == engine.Update {
		err = cmp.Or(want.RefuseUnsendable(plan.Changes), w.spareRivals(c, plan.Changes))
	}
	return plan, err
}

func (w *work) planCreation(ctx context.Context, unknown []engine.Change) (engine.Plan, error) {
	switch {
	case !w.creatable:
		return engine.Plan{}, engine.Mark(refuse("the resource does not exist, and its API can only change it; enable the service in the project first"), engine.ErrAbsent)
	case w.serverNamed && !w.unnamed():
		return engine.Plan{}, refuse("no resource has this ID, and a new one would get its ID from the server")
	}
	if !w.incomplete {
		// DCL checks a configuration only on the way to a read, so give it one.
		if _, err := w.hasDiff(newCall(ctx, emptyCloud{}, true)); err != nil {
			return engine.Plan{}, err
		}
	}
	changes := tidy(append(unknown, compare(w.root, nil, nil, w.desired, false)...))
	for i := range changes {
		changes[i].Replaces = false
	}
	return engine.Plan{Action: engine.Create, Changes: changes, Private: w}, nil
}

type emptyCloud struct{}

func (emptyCloud) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusNotFound, Body: http.NoBody}, nil
}

func (w *work) planUpdate(c *call, unknown []engine.Change) (engine.Plan, error) {
	w.declared = w.desired
	w.desired, _ = w.edits.withPlaceholders(w.root, "", w.believed, w.declared).(engine.Object)
	check := func(spot blindSpot) error { return spot.check(w.root, "", w.believed, w.desired) }
	if err := cmp.Or(check(emptied), w.refuseEditedRivals()); err != nil {
		return engine.Plan{}, err
	}
	differs, err := w.hasDiff(c)
	if err == nil && !differs {
		err = cmp.Or(check(namesake), check(w.edits.only(overlooked)))
	}
	if err != nil {
		return engine.Plan{}, err
	}
	if differs && len(c.diffs) == 0 {
		return engine.Plan{}, errors.New("the resource went away after it was read")
	}
	plan := engine.Plan{Action: engine.None, Changes: unknown, Private: w}
	if differs {
		plan.Changes = append(plan.Changes, explain(w.root, c.diffs, w.believed, w.declared)...)
	}
	plan.Changes = tidy(plan.Changes)
	if slices.ContainsFunc(plan.Changes, func(c engine.Change) bool { return c.Replaces }) {
		plan.Action = engine.Replace
	} else if len(plan.Changes) > 0 {
		plan.Action = engine.Update
	}
	return plan, nil
}

func (w *work) hasDiff(c *call) (differs bool, err error) {
	c.secrets = w.secrets()
	err = c.run(func() (err error) {
		differs, err = unstructured.HasDiff(c.ctx, c.config, w.resource(w.desired), w.options()...)
		if err != nil && c.failure == nil && len(c.replies) == 0 {
			return engine.Mark(fmt.Errorf("DCL refuses the configuration: %s", nameAlternatives(w.root, w.desired, err.Error())), engine.ErrInvalid)
		}
		return err
	})
	return differs, err
}
