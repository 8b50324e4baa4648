package controller

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/internal/watch/schedule"
)

const (
	firstBackoff = 250 * time.Millisecond
	lastBackoff  = 2 * time.Minute
	// A pass that is cut short is repeated after restartWait, so many times in a row.
	restartWait    = 10 * time.Millisecond
	promptRestarts = 3
)

// A timer says when an object is looked at again, by how its pass ended and by what
// the sweeps and the feed say of it.
type timer struct {
	of        *reconciliation
	suspicion suspicion
}

// next turns the last step of a pass, and the error of its status write, into the next visit.
func (t *timer) next(last lifecycle.Step, writeErr error) schedule.Next {
	c := t.of
	e, v, now := c.entry, last.Verdict, c.facts.Now
	gvk, obj := c.session.Entry.GVK, c.session.Input.Object
	// A pass that has not dealt with the user's edit leaves it to the next.
	if c.facts.Object.Touched && (writeErr != nil || v.Quiet() && v.Until != lifecycle.UntilRecheck) {
		e.Touched.Store(true)
	}
	if writeErr != nil || v.Until == lifecycle.UntilRestart {
		next := schedule.Next{After: c.random.around(restartWait), Priority: max(c.visit.Priority, schedule.Retry)}
		if e.Restarts++; writeErr != nil || e.Restarts > promptRestarts {
			next.After = t.backoff(e.Restarts - 1)
		}
		return next
	}
	if e.Restarts = 0; !v.Quiet() || v.Until == lifecycle.UntilRecheck {
		e.WaitingSince = time.Time{}
	}
	next := schedule.Next{Priority: schedule.Retry}
	switch v.Until {
	case lifecycle.UntilAsked:
		return c.calls.comeBack
	case lifecycle.UntilTimer:
		if e.Due.IsZero() {
			return schedule.Next{}
		}
		return schedule.Next{After: max(e.Due.Sub(now), 1)}
	case lifecycle.UntilBackoff:
		e.Failures++
		return schedule.Next{After: t.backoff(e.Failures - 1), Priority: schedule.Retry}
	case lifecycle.UntilPoll:
		return schedule.Next{After: c.random.around(v.After), Priority: schedule.Retry}
	case lifecycle.UntilAfter:
		if v.Quiet() {
			return schedule.Next{After: v.After, Priority: min(c.visit.Priority, schedule.Woken)}
		}
		next.After = v.After + c.random.around(time.Second)
	case lifecycle.UntilWoken:
		next.After, _ = c.jitter().WatchJitteredTimeoutFor(gvk, obj)
	case lifecycle.UntilFirstTimer:
		next = schedule.Next{After: c.random.upTo(t.meanInterval()), Priority: schedule.Recheck}
	case lifecycle.UntilRecheck:
		next.Priority = schedule.Recheck
		// Even an error that looks final is tried again, if slowly.
		if next.After, _ = c.jitter().JitteredReenqueue(gvk, obj); next.After == 0 && !c.writer.current.Ready {
			next.After = c.jitter().WatchJitteredTimeout()
		}
	}
	if e.Failures, e.Due = 0, (time.Time{}); next.After > 0 {
		e.Due = now.Add(next.After)
	}
	return next
}

// backoff doubles with each failure, but a failing object is never looked at less
// often than a healthy one.
func (t *timer) backoff(failures int) time.Duration {
	c := t.of
	after := c.random.around(min(firstBackoff<<min(failures, 10), lastBackoff))
	if interval, _ := c.jitter().JitteredReenqueue(c.session.Entry.GVK, c.session.Input.Object); interval > 0 {
		return min(after, interval)
	}
	return after
}

// An intervalTeller is a jitter.Generator that tells its mean.
type intervalTeller interface {
	Interval(schema.GroupVersionKind, metav1.Object) (time.Duration, error)
}

// meanInterval falls back on one draw for a Generator that does not tell its mean.
func (t *timer) meanInterval() time.Duration {
	c := t.of
	g := c.jitter()
	interval := g.JitteredReenqueue
	if teller, ok := g.(intervalTeller); ok {
		interval = teller.Interval
	}
	mean, _ := interval(c.session.Entry.GVK, c.session.Input.Object)
	return mean
}
