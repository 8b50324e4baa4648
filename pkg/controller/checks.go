package controller

import (
	"time"

	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/internal/watch"
	"github.com/pontoon-dev/pontoon/internal/watch/schedule"
	"github.com/pontoon-dev/pontoon/internal/watch/sweep"
)

// hintGap is the least time from an object's read to the one that a hint asks for.
const hintGap = time.Second

// A suspicion is what the sweeps and the feed had said of an object when its pass began.
type suspicion struct {
	ticket sweep.Ticket
	hint   *watch.Hint
	// due is when they or the timer wanted it read.
	due time.Time
}

// advance brings an object's re-check forward if a listing or the feed suspects drift.
// An object with no timer wants no check.
func (t *timer) advance() {
	c := t.of
	e, s := c.entry, &t.suspicion
	s.ticket, s.hint = c.sweeper.Begin(c.key), e.Hint.Load()
	for _, due := range []time.Time{s.ticket.Due, t.hintDue(s.hint)} {
		if !due.IsZero() && due.Before(e.Due) {
			e.Due = due
		}
	}
	if s.due = e.Due; s.hint != nil {
		c.facts.Object.DriftAuthor = s.hint.Author
	}
}

func (t *timer) hintDue(hint *watch.Hint) time.Time {
	c := t.of
	if hint == nil {
		return time.Time{}
	}
	if earliest := c.entry.Checked().Add(hintGap); earliest.After(hint.Arrived) {
		return earliest
	}
	return hint.Arrived
}

// noteCheck tells the sweeps and the feed how the pass ended, and gives the next visit.
func (t *timer) noteCheck(last lifecycle.Step, writeErr error, next schedule.Next) schedule.Next {
	c := t.of
	e, f, check := c.entry, &c.facts, lifecycle.Unsettled
	if writeErr == nil {
		check = f.Checked(last)
	}
	next = t.joinSweep(check, next)
	if f.Spec.Desired != nil {
		c.feed.note(c.key, c.session.Kind, f.Status.Record.Identity)
	}
	until := last.Verdict.Until
	if writeErr == nil && (until == lifecycle.UntilRecheck || until == lifecycle.UntilFirstTimer) {
		e.SetChecked(f.Now)
	}
	// A hint outlives a repair that fails, to name the author of the one that works.
	if writeErr == nil && (until == lifecycle.UntilRecheck || until == lifecycle.UntilWoken) {
		e.Hint.CompareAndSwap(t.suspicion.hint, nil)
	}
	due := t.hintDue(e.Hint.Load())
	if !due.IsZero() && due.Before(e.Due) && next.After > 0 && until != lifecycle.UntilBackoff {
		e.Due, next = due, schedule.Next{After: max(due.Sub(f.Now), 1), Priority: schedule.Retry}
	}
	return next
}

// timeRepair measures from the feed's entry, or else from the last check that found nothing.
func (t *timer) timeRepair() {
	c := t.of
	source, since := "timer", c.lastCheck(c.key, c.entry)
	if hint := t.suspicion.hint; hint != nil && !hint.Changed.IsZero() {
		source, since = "feed", hint.Changed
	}
	if !since.IsZero() {
		c.metrics.checks.repair.WithLabelValues(source).Observe(max(c.facts.Now.Sub(since), 0).Seconds())
	}
}

// lastCheck is by a read or a listing, and zero for an object that has no timer.
func (r *reconciler) lastCheck(key watch.Key, e *watch.Entry) time.Time {
	read, listed := e.Checked(), r.sweeper.Checked(key)
	if listed.After(read) {
		return listed
	}
	return read
}
