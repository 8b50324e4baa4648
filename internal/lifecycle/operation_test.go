package lifecycle_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// operationTime is how long the modelled cloud takes over a write.
const operationTime = 5 * time.Second

// An operation makes its resource at once, and changes or deletes it when it ends.
type operation struct {
	engine.Operation
	resource *resource
	size     int
	ends     time.Time
	fails    bool
	done     bool
	// result is the resource as it was at the end.
	result engine.State
}

func (w *world) begin(p *pass, action engine.Action, r *resource) error {
	c := &w.cloud
	// The object's own operation must have ended. One whose name was lost only makes the cloud refuse.
	for _, op := range c.operations {
		if stored := p.found.status.record; !op.done && stored.IsClaimed() && stored.Operation != nil && stored.Operation.Name == op.Name &&
			!slices.Contains(w.forgotten, op.Name) {
			w.t.Fatalf("%s sends a write while its operation %s runs", p.name, op.Name)
		}
		if !op.done && op.resource == r {
			return errRefused
		}
	}
	if action == engine.Create {
		w.checkCreation(p)
		r = c.add(p.found.spec, p.facts.OwnerToken(), w.now)
		w.noteMade(p, r)
	}
	if c.writes[action]++; action != engine.Delete {
		r.labels = p.facts.Lease().Labels()
	}
	op := &operation{
		Operation: engine.Operation{Action: action, Name: fmt.Sprint("operations/", len(c.operations))},
		resource:  r, size: p.found.spec.size, ends: w.now.Add(operationTime), fails: w.strikes(operationFails),
	}
	if c.operations[op.Name] = op; w.strikes(replyLost) {
		return errTimeout
	}
	return &engine.PendingError{Operation: op.Operation}
}

func (w *world) endOperations() {
	c := &w.cloud
	for _, op := range c.operations {
		if op.done || w.now.Before(op.ends) {
			continue
		}
		r := op.resource
		removes := op.Action == engine.Create && op.fails || op.Action == engine.Delete && !op.fails
		switch op.done = true; {
		case removes && c.resources[r.ref] == r:
			delete(c.resources, r.ref)
		case !op.fails && op.Action == engine.Update:
			r.size = max(op.size, c.smallest)
		}
		op.result = c.state(r)
	}
}

func (w *world) resume(p *pass) (engine.State, error) {
	stored := p.facts.Status.Record.Operation.Operation
	switch op := w.cloud.operations[stored.Name]; {
	case w.strikes(readFails):
		return engine.State{}, &engine.PendingError{Operation: stored, Cause: errTimeout}
	case w.strikes(operationLost):
		w.forgotten = append(w.forgotten, stored.Name)
		return engine.State{}, errors.New("the outcome is unknown")
	case !op.done:
		return engine.State{}, &engine.PendingError{Operation: stored}
	case op.fails:
		return engine.State{}, errors.New("no capacity")
	case op.Action == engine.Delete:
		if o := w.objects[p.name]; o != nil && !o.deleting {
			o.past.granted = nil
		}
		return engine.State{}, nil
	default:
		return op.result, nil
	}
}

func TestOperations(t *testing.T) {
	grow := func(w *world) { w.edit("a", func(s *spec) { s.size++ }) }
	made := func(w *world) { w.settle(); clear(w.cloud.writes) }
	ends := func(w *world) { w.wait(operationTime); w.run("a") }
	kill := (*world).kill
	remove := func(w *world) { w.delete("a") }
	type steps []func(*world)
	type writes map[engine.Action]int
	for name, tc := range map[string]struct {
		steps steps
		// says is in the condition after the steps, or empty if the object is gone.
		says   string
		writes writes
	}{
		"a creation waits":          {steps{passes, passes}, "Updating: Waiting for the cloud to create the resource, in operations/0", writes{engine.Create: 1}},
		"a restart resumes it":      {steps{passes, kill, passes, kill, ends}, "UpToDate", writes{engine.Create: 1}},
		"an edit waits for it":      {steps{passes, grow, passes}, "the edit comes after that", writes{engine.Create: 1}},
		"and is then sent":          {steps{passes, grow, ends, passes, ends}, "UpToDate", writes{engine.Create: 1, engine.Update: 1}},
		"a deletion waits for it":   {steps{passes, remove, passes}, "Deleting: Waiting for the cloud to create", writes{engine.Create: 1}},
		"and deletes what it made":  {steps{passes, remove, kill, ends, passes, kill, ends}, "", writes{engine.Create: 1, engine.Delete: 1}},
		"a failed poll is reported": {steps{passes, strikes(readFails), ends}, "UpdateFailed: checking on operations/0", writes{engine.Create: 1}},
		"and ends nothing":          {steps{passes, strikes(readFails), ends, passes}, "UpToDate", writes{engine.Create: 1}},
		"a forgotten one is doubt":  {steps{passes, strikes(operationLost), ends, passes}, "CreateUnconfirmed", writes{engine.Create: 1}},
		"an old result is not Ready": {
			steps{passes, func(w *world) { w.wait(operationTime); clear(w.cloud.resources) }, passes}, "is reported gone", writes{engine.Create: 1},
		},
		"a failure stays on show during its retry": {
			steps{made, grow, strikes(operationFails), passes, ends, passes, passes}, "UpdateFailed: updating things/x/2: no capacity", writes{engine.Update: 2},
		},
		"an update that changes nothing slows down": {
			steps{made, func(w *world) { w.cloud.smallest = 5 }, grow, passes, ends, passes, ends, passes, ends, passes}, "still differs", writes{engine.Update: 2},
		},
		"a failed deletion keeps the object": {
			steps{made, remove, strikes(operationFails), passes, ends}, "DeleteFailed: deleting things/x/2: no capacity", writes{engine.Delete: 1},
		},
		"a replacement needs one permission": {
			steps{made, func(w *world) { w.edit("a", func(s *spec) { s.zone++ }); passes(w); w.allow("a", true) }, passes, kill, ends, kill, ends},
			"UpToDate", writes{engine.Delete: 1, engine.Create: 1},
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, traits{Operations: true, ServerNamed: true})
			w.apply("a", spec{name: "x"}, api.Settings{})
			for _, step := range tc.steps {
				step(w)
			}
			if o := w.objects["a"]; (o == nil) != (tc.says == "") || o != nil && !strings.Contains(o.String(), tc.says) {
				t.Errorf("the object is %v, want %q", o, tc.says)
			}
			if diff := cmp.Diff(tc.writes, writes(maps.Clone(w.cloud.writes))); diff != "" {
				t.Errorf("cloud writes (-want +got):\n%s", diff)
			}
		})
	}
}
