package dcl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"

	lib "github.com/GoogleCloudPlatform/declarative-resource-client-library/dcl"
	"github.com/GoogleCloudPlatform/declarative-resource-client-library/unstructured"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// stateVersion is the version of a State's format: DCL's fields as JSON.
const stateVersion = 1

type typeEngine struct {
	backend *Backend
	name    string
	creds   engine.Credentials
}

func (e *typeEngine) begin(ctx context.Context, readOnly bool) (*call, error) {
	client, err := e.backend.client(e.creds)
	if err != nil {
		return nil, err
	}
	if client.Transport == nil {
		return newCall(ctx, http.DefaultTransport, readOnly), nil
	}
	return newCall(ctx, client.Transport, readOnly), nil
}

// A target is a resource as far as it is known before any call.
type target struct {
	*resourceType
	// place holds the fields by which DCL finds the resource.
	place engine.Object
	// live is nil if no state was given.
	live engine.Object
}

func (e *typeEngine) target(id engine.Identity, s engine.State) (t target, err error) {
	if t.resourceType, err = e.backend.lookup(e.name); err != nil {
		return t, err
	}
	if t.place, err = t.resourceType.place(id); err != nil {
		return t, err
	}
	if t.live, err = t.values(s); err != nil {
		return t, err
	}
	if t.unnamed() && t.live["name"] != nil {
		t.place["name"] = t.live["name"]
	}
	return t, nil
}

func (t target) unnamed() bool { return t.serverNamed && t.place["name"] == nil }

// fetch reads the resource by its place alone, because DCL respells what it
// reads after whatever else it is given.
func (t target) fetch(c *call) (engine.Object, error) {
	var got *unstructured.Resource
	err := c.run(func() (err error) {
		got, err = unstructured.Get(c.ctx, c.config, t.resource(t.place))
		return err
	})
	if err != nil {
		return nil, err
	}
	return got.Object, nil
}

// inRecycleBin reports a resource that was deleted and that its API still shows.
func (t *resourceType) inRecycleBin(live engine.Object) bool {
	return t.deletable && (live["state"] == "DELETED" || live["lifecycleState"] == "DELETE_REQUESTED")
}

func (e *typeEngine) Read(ctx context.Context, id engine.Identity, last engine.State) (engine.State, error) {
	t, err := e.target(id, last)
	if err != nil {
		return engine.State{}, err
	}
	if t.unnamed() {
		return engine.State{}, engine.ErrAbsent
	}
	c, err := e.begin(ctx, true)
	if err != nil {
		return engine.State{}, err
	}
	live, err := t.fetch(c)
	if err != nil {
		return engine.State{}, err
	}
	if t.inRecycleBin(live) {
		return engine.State{}, engine.ErrAbsent
	}
	return t.state(live)
}

func (e *typeEngine) Apply(ctx context.Context, p engine.Plan) (engine.State, error) {
	w, ok := p.Private.(*work)
	switch {
	case !ok:
		return engine.State{}, refuse("the plan was made by another engine")
	case p.Action == engine.None:
		return w.state(w.live)
	case p.Action != engine.Create && p.Action != engine.Update:
		return engine.State{}, refuse("the change needs a new resource")
	case w.incomplete:
		return engine.State{}, refuse("the plan holds values that are not known yet")
	}
	c, err := e.begin(ctx, false)
	if err != nil {
		return engine.State{}, engine.Mark(err, engine.ErrRefused)
	}
	state, err := w.apply(c, p.Action == engine.Create)
	if err != nil && !c.wrote {
		err = engine.Mark(err, engine.ErrRefused)
	}
	return state, err
}

func refuse(why string) error {
	return engine.Mark(errors.New(why), engine.ErrInvalid, engine.ErrRefused)
}

// apply does what was planned and no more. Left alone, DCL would create a
// resource that has just gone, or update one that has just appeared.
func (w *work) apply(c *call, creating bool) (engine.State, error) {
	forbidden := lib.BlockCreation
	if creating {
		forbidden = lib.BlockAcquire
	}
	options := append(w.options(), lib.WithLifecycleParam(lib.BlockDestruction), lib.WithLifecycleParam(forbidden))
	c.secrets, c.spared = w.secrets(), w.spared
	var made *unstructured.Resource
	err := c.run(func() (err error) {
		made, err = unstructured.Apply(c.ctx, c.config, w.resource(w.desired), options...)
		return err
	})
	if creating && errors.Is(err, errBlocked) {
		return engine.State{}, w.explainTaken(c)
	}

	t := w.target
	if t.unnamed() {
		id := c.createdID
		if made != nil {
			id, _ = made.Object["name"].(string)
		}
		if id == "" {
			return engine.State{}, cmp.Or(err, errors.New("the cloud did not say what it named the resource"))
		}
		t.place = overlay(t.root, t.place, engine.Object{"name": *lib.SelfLinkToName(&id)})
	}
	if err == nil {
		// DCL has just read the resource, so this makes no request.
		c.readOnly = true
		var live engine.Object
		if live, err = t.fetch(c); err == nil {
			return t.state(live)
		}
		err = fmt.Errorf("reading the resource back: %s", err) //nolint:errorlint // It must not match ErrAbsent.
	}
	if !w.unnamed() {
		return engine.State{}, err
	}
	state, _ := t.state(t.place) // Strings always encode.
	return state, err
}

func (w *work) explainTaken(c *call) error {
	c.readOnly = true
	if live, err := w.fetch(c); err == nil && w.inRecycleBin(live) {
		return errors.New("a deleted resource still holds this name; undelete it, or choose another name")
	}
	return errors.New("a resource with this name already exists")
}

func (e *typeEngine) Delete(ctx context.Context, id engine.Identity, live engine.State, want engine.Config) error {
	t, err := e.target(id, live)
	if err != nil || !t.deletable {
		return err
	}
	if t.unnamed() {
		return errors.New("the resource's ID is not known")
	}
	settings, err := t.conform(want.Prior)
	if err != nil {
		return err
	}
	c, err := e.begin(ctx, true)
	if err != nil {
		return err
	}
	// A second deletion of what lies in a recycle bin would fail for ever.
	now, err := t.fetch(c)
	if errors.Is(err, engine.ErrAbsent) || t.inRecycleBin(now) {
		return nil
	} else if err != nil {
		return err
	}
	c.readOnly = false
	doomed := overlay(t.root, overlay(t.root, now, settings), t.place)
	return c.run(func() error { return unstructured.Delete(ctx, c.config, t.resource(doomed)) })
}

func (e *typeEngine) Values(_ context.Context, s engine.State) (engine.Object, error) {
	t, err := e.backend.lookup(e.name)
	if err != nil {
		return nil, err
	}
	return t.values(s)
}

func (e *typeEngine) Save(_ context.Context, s engine.State) (engine.Saved, error) {
	return engine.Saved{SchemaVersion: stateVersion, Values: s.Data}, nil
}

func (e *typeEngine) Load(ctx context.Context, s engine.Saved) (engine.State, error) {
	if s.SchemaVersion > stateVersion {
		return engine.State{}, fmt.Errorf("the state has version %d, and this program reads up to %d", s.SchemaVersion, stateVersion)
	}
	t, err := e.backend.lookup(e.name)
	if err != nil {
		return engine.State{}, err
	}
	values, err := t.values(engine.State{Data: s.Values})
	if err != nil || values == nil {
		return engine.State{}, err
	}
	return t.state(values)
}
