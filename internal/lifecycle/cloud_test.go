package lifecycle_test

import (
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// traits say what is special about the modelled kind.
type traits struct {
	ServerNamed, Findable, StoredState bool
	// PartialList says that a search which finds nothing proves nothing.
	PartialList bool
	// Slow resources are pending for a while after their creation.
	Slow bool
	// LaterSteps says that a creation takes a second write, which no update repeats.
	LaterSteps bool
	// Operations says that a write returns the name of an operation, and the engine does not wait for it.
	Operations bool
}

// job reports whether a resource can finish.
func (k traits) job() bool {
	return k.Slow && k.ServerNamed && k.StoredState && !k.Findable && !k.Operations
}

// A spec names a resource, or the place of a server-named one. Its zone cannot change.
type spec struct {
	name       string
	size, zone int
}

// A resource is what the cloud holds.
type resource struct {
	spec
	ref, token      string
	labels          map[string]string
	created         time.Time
	pending, failed bool
	// finished is set on a job that has done its work, which reads then miss.
	finished bool
	// whole is unset if the creation's later steps never ran.
	whole bool
	// foreign is set if the controller did not make it, and accounted once a person
	// has been told, or has said, that no object manages it.
	foreign, accounted bool
}

const (
	// listLag is how long a new resource is missing from searches.
	listLag = 10 * time.Second
	// startTime is how long a slow resource is pending.
	startTime = 20 * time.Second
)

type cloud struct {
	traits
	resources map[string]*resource
	// states holds what each engine.State stands for.
	states map[string]resource
	serial int
	// keyed says that a server-named resource is the only one in its place.
	keyed bool
	// smallest is a size to which the cloud silently raises any other.
	smallest int
	// writes counts creations, updates and deletions by action.
	writes map[engine.Action]int
	// operations are by name.
	operations map[string]*operation
}

func (c *cloud) add(s spec, token string, now time.Time) *resource {
	r := &resource{spec: s, ref: "things/" + s.name, token: token, created: now, pending: c.Slow, whole: true}
	if c.serial++; c.ServerNamed {
		r.ref = fmt.Sprintf("%s/%d", r.ref, c.serial)
	}
	r.size = max(r.size, c.smallest)
	c.resources[r.ref] = r
	return r
}

func (c *cloud) state(r *resource) engine.State {
	if r == nil {
		return engine.State{}
	}
	data := fmt.Appendf(nil, "%s %d %d %t %t", r.ref, r.size, r.zone, r.pending, r.failed)
	data = append(data, r.labels[lifecycle.LeaseHolderLabel]+r.labels[lifecycle.LeaseExpiryLabel]...)
	c.states[string(data)] = *r
	return engine.State{Data: data}
}

func (c *cloud) decode(state engine.State) resource { return c.states[string(state.Data)] }

func (c *cloud) describe(state engine.State, applying *api.Attempt) *lifecycle.Description {
	r := c.decode(state)
	d := &lifecycle.Description{Values: engine.Object{}, Identity: identity(r.name, r.ref), Labels: r.labels}
	if c.LaterSteps && applying != nil && applying.Action == engine.Create {
		d.Missing = []string{"remove the default user"}
	}
	return d
}

func (c *cloud) health(state engine.State) kind.Health {
	switch r := c.decode(state); {
	case r.failed:
		return kind.Health{State: kind.Failed, Message: "The cloud reports state ERROR."}
	case r.pending:
		return kind.Health{State: kind.Pending, Message: "The cloud reports state CREATING."}
	}
	return kind.Health{}
}

func (c *cloud) plan(state engine.State, want spec, labels map[string]string) lifecycle.Outcome {
	r := c.decode(state)
	var out lifecycle.Outcome
	switch {
	case state.IsZero():
		out.Plan.Action = engine.Create
	case r.zone != want.zone:
		out.Plan.Action, out.Changes = engine.Replace, []api.Change{{Path: "spec.zone", Replaces: true}}
	case r.size != want.size:
		out.Plan.Action, out.Changes = engine.Update, []api.Change{{Path: "spec.size"}}
	case labels != nil && !maps.Equal(labels, r.labels):
		out.Plan.Action = engine.Update
	default:
		out.Plan.Action = engine.None
	}
	return out
}

func (c *cloud) search(place, token string, now time.Time) (*engine.Identity, error) {
	for _, r := range c.resources {
		if r.token == token && r.name == place && now.Sub(r.created) >= listLag {
			return new(identity(r.name, r.ref)), nil
		}
	}
	if c.PartialList {
		return nil, engine.ErrNotListed
	}
	return nil, engine.ErrAbsent
}

var (
	errTimeout = errors.New("the connection was reset")
	errRefused = engine.Mark(errors.New("400 invalid argument"), engine.ErrRefused)
)

func identity(place, ref string) engine.Identity {
	return engine.Identity{Ref: ref, Values: map[string]string{"name": place}}
}

// desired is a spec as the modelled kind translates it.
type desired struct {
	kind.Desired
	traits
	spec
	id    engine.Identity
	keyed bool
}

func (c *cloud) translate(s spec, pinned *engine.Identity) (kind.Desired, error) {
	d := &desired{traits: c.traits, keyed: c.keyed, spec: s, id: identity(s.name, "things/"+s.name)}
	switch {
	case pinned != nil && pinned.Values["name"] != s.name:
		return nil, &kind.SpecError{Field: "spec.name", Cause: "cannot change; revert the edit"}
	case pinned != nil:
		d.id = *pinned
	case c.ServerNamed:
		d.id.Ref = ""
	}
	return d, nil
}

func (d *desired) Identity() engine.Identity { return d.id }
func (d *desired) ServerNamed() bool         { return d.traits.ServerNamed }
func (d *desired) Fingerprint() []byte       { return append([]byte(d.name), byte(d.size), byte(d.zone)) }
func (*desired) Memory(kind.Pass) api.Memory { return api.Memory{} }
func (*desired) Shares() []string            { return nil }

func (d *desired) Find(owner string) (engine.Query, bool) {
	return engine.Query{Arguments: engine.Object{"owner": owner, "place": d.name}}, d.Findable
}

func (d *desired) NaturalKey() *kind.Search {
	if !d.keyed {
		return nil
	}
	return &kind.Search{}
}

func (c *cloud) lookUp(place string) *engine.Identity {
	for _, r := range c.resources {
		if r.name == place {
			return new(identity(r.name, r.ref))
		}
	}
	return nil
}
