package controller

import (
	"time"

	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/internal/watch"
	"github.com/pontoon-dev/pontoon/internal/watch/schedule"
	"github.com/pontoon-dev/pontoon/internal/watch/sweep"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/jitter"
)

// newSweeper returns nil if sweeps are off.
func (r *reconciler) newSweeper() *sweep.Sweeper[watch.Key] {
	if r.opts.DisableSweeps {
		return nil
	}
	r.cluster.Observe(watch.Observer{Object: func(_ *watch.Served, key watch.Key, _, after *watch.Object) {
		if after == nil {
			r.sweeper.Leave(key)
		}
	}})
	return sweep.New(sweep.Options[watch.Key]{
		Wake: func(key watch.Key) { r.cluster.Queue.Wake(key, watch.Suspected) },
		Draw: r.drawFor,
		Listed: func(calls, checked int) {
			r.metrics.checks.sweepCalls.Add(float64(calls))
			r.metrics.checks.sweepChecks.Add(float64(checked))
		},
	})
}

// drawFor asks the Generator about an object between its passes.
func (r *reconciler) drawFor(key watch.Key) time.Duration {
	_, found := r.cluster.Index.Current(key)
	if found == nil {
		return 0
	}
	obj, _, err := found.Decode()
	if err != nil {
		return 0
	}
	wait, _ := r.jitter().JitteredReenqueue(key.Kind.WithVersion(obj.GroupVersionKind().Version), obj)
	return wait
}

// joinSweep tells the sweeps what the pass found, and lengthens the object's timer if they
// stand in for its reads.
func (t *timer) joinSweep(check lifecycle.Check, next schedule.Next) schedule.Next {
	c := t.of
	if c.sweeper == nil || check == lifecycle.Unread && !t.suspicion.ticket.Member {
		return next
	}
	e := c.entry
	group, source, ok := t.sweepOf(check)
	switch {
	case ok && check == lifecycle.Unread && c.sweeper.Refresh(c.key, group, source):
	case ok && check != lifecycle.Unread && next.After > 0:
		next.After = c.sweeper.Rest(c.key, sweep.Read{
			Ticket: t.suspicion.ticket, Unchanged: check == lifecycle.Unchanged,
			Name: c.facts.Spec.Identity.Ref, Group: group, Source: source, Wait: next.After,
		})
		e.Due = c.facts.Now.Add(next.After)
	case c.sweeper.Leave(c.key) && e.Due.Equal(t.suspicion.due) && !e.Due.IsZero():
		// The timer that still runs was set for a full read.
		if e.Due = c.facts.Now; check == lifecycle.Unread {
			next = schedule.Next{After: 1}
		}
	}
	return next
}

// sweepOf reports false unless the object can be swept.
func (t *timer) sweepOf(check lifecycle.Check) (sweep.Group, sweep.Source, bool) {
	c := t.of
	if check == lifecycle.Unsettled {
		return sweep.Group{}, sweep.Source{}, false
	}
	s, id := &c.session, c.facts.Spec.Identity
	if id.Ref == "" {
		id = c.facts.Status.Record.Identity
	}
	collection := kind.CollectionOf(s.Kind, id)
	if collection == nil || !collection.Rule.Sweep {
		return sweep.Group{}, sweep.Source{}, false
	}
	lister, err := s.Entry.Lister(id.Type, s.Credentials)
	if err != nil {
		return sweep.Group{}, sweep.Source{}, false
	}
	group := sweep.Group{Kind: c.key.Kind.Kind, Type: id.Type, Credentials: s.Credentials.Name, URL: collection.URL}
	switch c.jitter().(type) {
	case *jitter.DefaultJitterGenerator, jitter.SimpleJitterGenerator, *jitter.SimpleJitterGenerator:
		group.Interval = t.meanInterval()
	}
	return group, sweep.Source{
		Lister: c.meter.budgeted(lister, c.calls.scope()), Collection: collection.Collection,
		Name: func(item engine.Object) string {
			id, _ := collection.Identify(item) // A member whose item has no name is read.
			return id.Ref
		},
	}, true
}
