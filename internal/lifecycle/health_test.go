package lifecycle_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

func TestReadyIsTrueOnlyOfWhatWorks(t *testing.T) {
	slow, job := traits{Slow: true}, traits{Slow: true, ServerNamed: true, StoredState: true}
	failCreation := func(w *world) { w.armed = []fault{failsHalfway}; w.settle() }
	killInCreation := func(w *world) { w.runUntil("a", lifecycle.Apply); w.kill(); w.run("a") }
	grow := func(w *world) { w.edit("a", func(s *spec) { s.size++ }) }
	leaveStopped := func(w *world) {
		w.settle()
		stopped := &lifecycle.Description{Identity: identity("x", "things/x"), Missing: []string{"start it"}}
		w.answers, w.armed = map[lifecycle.Op]lifecycle.Outcome{lifecycle.Decode: {Description: stopped}}, []fault{failsHalfway}
		grow(w)
		w.settle()
	}
	for name, c := range map[string]struct {
		kind    traits
		history func(*world)
		reason  string
		// says is in the message, and omits is not.
		says, omits        string
		created, destroyed int
	}{
		"a failed creation gives its error after a restart": {
			kind: slow, history: func(w *world) { failCreation(w); w.kill(); w.settle() },
			reason: api.ReasonUnhealthy, says: errTimeout.Error(), created: 1,
		},
		"it is replaced on request": {
			kind: slow, history: func(w *world) { failCreation(w); w.allow("a", true); w.settle() },
			reason: api.ReasonUpToDate, created: 2, destroyed: 1,
		},
		"but not under abandon": {
			kind: slow, history: func(w *world) {
				failCreation(w)
				w.allow("a", true)
				w.annotate("a", func(s *api.Settings) { s.Abandon = true })
				w.settle()
			},
			reason: api.ReasonUnhealthy, omits: api.Replace, created: 1,
		},
		"nor if its ID would stay taken": {
			kind: traits{LaterSteps: true}, history: func(w *world) { w.info.Irreplaceable = true; failCreation(w); w.allow("a", true); w.settle() },
			reason: api.ReasonCreateIncomplete, says: api.Accept, omits: api.Replace, created: 1,
		},
		"what has worked is not offered for deletion": {
			kind: slow, history: func(w *world) { w.settle(); w.resourceOf("a").failed = true; w.settle() },
			reason: api.ReasonUnhealthy, omits: api.Replace, created: 1,
		},
		"a creation that still runs is awaited": {
			kind: slow, history: killInCreation, reason: api.ReasonUpdating, says: "CREATING", created: 1,
		},
		"so is an update": {
			kind: slow, history: func(w *world) {
				w.settle()
				grow(w)
				w.runUntil("a", lifecycle.Apply)
				w.kill()
				w.answers = map[lifecycle.Op]lifecycle.Outcome{lifecycle.ReadHealth: {Health: kind.Health{State: kind.Pending}}}
				w.run("a")
			},
			reason: api.ReasonUpdating, says: "not working yet", created: 1,
		},
		"a failed creation that heals is still incomplete": {
			kind: traits{Slow: true, LaterSteps: true}, history: func(w *world) { failCreation(w); w.resourceOf("a").failed = false; w.settle() },
			reason: api.ReasonCreateIncomplete, says: "remove the default user", created: 1,
		},
		"a retry does not hide what a failed update left undone": {
			history: leaveStopped, reason: api.ReasonUpdateFailed, says: "start it", omits: api.Replace, created: 1,
		},
		"which a person can accept": {
			history: func(w *world) {
				leaveStopped(w)
				w.annotate("a", func(s *api.Settings) { s.Accept = w.objects["a"].status.plan.ID })
				w.settle()
			},
			reason: api.ReasonUpToDate, created: 1,
		},
		"a job that has finished is not run again": {
			kind: job, history: func(w *world) { w.settle(); w.resourceOf("a").finished = true; w.settle(); w.kill(); w.settle() },
			reason: api.ReasonUpToDate, says: "as it was last seen", created: 1,
		},
		"nor is one that has failed": {
			kind: job, history: func(w *world) {
				w.settle()
				w.answers = map[lifecycle.Op]lifecycle.Outcome{lifecycle.Read: {}, lifecycle.ReadHealth: {Health: kind.Health{State: kind.Failed}}}
				w.settle()
			},
			reason: api.ReasonUnhealthy, says: api.Replace, created: 1,
		},
		"what cannot be read is neither Ready nor changed": {
			kind: slow, history: func(w *world) {
				w.settle()
				w.answers = map[lifecycle.Op]lifecycle.Outcome{lifecycle.ReadHealth: {Err: engine.Mark(errors.New("db is stopped"), kind.ErrUnreadable)}}
				w.edit("a", func(s *spec) { s.zone++ })
				w.settle()
			},
			reason: api.ReasonDependencyNotReady, says: "db is stopped", omits: api.Replace, created: 1,
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, c.kind)
			w.apply("a", spec{name: "x"}, api.Settings{})
			c.history(w)
			ready := w.objects["a"].status.ready
			if ready.Reason != c.reason || !strings.Contains(ready.Message, c.says) || c.omits != "" && strings.Contains(ready.Message, c.omits) {
				t.Errorf("%v; want %s, with %q and without %q", w.objects["a"], c.reason, c.says, c.omits)
			}
			if writes := w.cloud.writes; writes[engine.Create] != c.created || writes[engine.Delete] != c.destroyed {
				t.Errorf("writes = %v, want %d creations and %d deletions", writes, c.created, c.destroyed)
			}
		})
	}
}

func TestALostResourceIsReportedBeforeItIsMadeAgain(t *testing.T) {
	w := newWorld(t, traits{})
	lost := func(e lifecycle.Event) bool { return e.Reason == api.EventResourceLost && e.Warning }
	w.apply("a", spec{name: "x"}, api.Settings{})
	if w.settle(); slices.ContainsFunc(w.events, lost) {
		t.Fatalf("a first creation gave %v", w.events)
	}
	clear(w.cloud.resources)
	w.runUntil("a", lifecycle.Apply)
	w.kill()
	if w.settle(); !slices.ContainsFunc(w.events, lost) || w.objects["a"].status.record.Recreated != 1 {
		t.Errorf("the events are %v, and the record is %+v", w.events, w.objects["a"].status.record)
	}
}
