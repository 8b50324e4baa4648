package controller

import (
	"context"
	"time"

	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/internal/watch"
	"github.com/pontoon-dev/pontoon/internal/watch/outage"
	"github.com/pontoon-dev/pontoon/internal/watch/schedule"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// calls holds a pass's cloud calls to its budget, and counts them.
type calls struct {
	of     *reconciliation
	budget *schedule.Budget[watch.Key]
	slot   *schedule.Slot
	// reserved is set while the budget has allowed one call that is yet to be made.
	reserved bool
	priority schedule.Priority
	// long is set during a step that may take minutes with nothing wrong.
	long bool
	// comeBack is the next visit of a parked object, unless the budget calls it sooner.
	comeBack schedule.Next
}

func (c *calls) scope() outage.Scope {
	f := &c.of.facts
	s := outage.Scope{Provider: f.Kind.Provider, Credentials: c.of.session.Credentials.Name, Service: f.Kind.Service}
	s.Project, s.Level = outage.ProjectOf(f.Spec.Identity)
	return s
}

func (c *calls) projectBudget() *schedule.Budget[watch.Key] { return c.budget.In(c.scope().Project) }

// admit gets the pass its first cloud call, or parks it until there is one.
func (c *calls) admit(ctx context.Context) error {
	c.priority = c.urgency()
	if c.slot == nil {
		if c.slot = c.projectBudget().Admit(c.of.key, c.priority); c.slot == nil {
			return c.of.park(ctx)
		}
		c.reserved = true
	}
	if due := c.of.entry.Due; c.priority == schedule.Recheck && !due.IsZero() {
		c.of.metrics.lateness.Observe(max(c.of.facts.Now.Sub(due), 0).Seconds())
	}
	return nil
}

func (c *calls) urgency() schedule.Priority {
	queued := c.of.visit.Priority
	switch need := c.of.facts.Need(); {
	case c.of.facts.Object.Deleting:
		return schedule.Delete
	case need == lifecycle.Edited:
		return max(queued, schedule.Edit)
	case need == lifecycle.OutputChanged:
		return schedule.Woken
	case need == lifecycle.TimerDue && c.of.timer.suspicion.hint != nil:
		return schedule.Retry
	case need == lifecycle.TimerDue:
		return schedule.Recheck
	case queued == schedule.Verify:
		return schedule.Retry
	}
	return queued
}

// reserve waits for the budget to allow one more call.
func (c *calls) reserve(ctx context.Context) (err error) {
	if !c.reserved {
		err = c.projectBudget().Wait(ctx)
		c.reserved = err == nil
	}
	return err
}

// around makes every engine call that reaches the cloud.
func (c *calls) around(ctx context.Context, operation string, call func(context.Context) error) error {
	if err := c.reserve(ctx); err != nil {
		return err
	}
	c.reserved = false
	began := c.of.opts.Clock.Now()
	err := c.of.meter.call(ctx, c.scope(), operation, c.long, call)
	if action := engine.Action(operation); action == engine.Create || action == engine.Update || action == engine.Delete {
		c.logWrite(action, c.of.opts.Clock.Now().Sub(began), err)
	}
	return err
}

// sharedReadShare is the part of its interval by which a timed re-check may be
// out of date, in return for sharing a read with other objects.
const sharedReadShare = 20

func (c *calls) sharingReads(ctx context.Context, step lifecycle.Step) context.Context {
	f := &c.of.facts
	firstRead := step.Op == lifecycle.Read && f.Pass.Phase == lifecycle.Inspecting && f.Resource.ReadAt.IsZero()
	if hint := c.of.timer.suspicion.hint; firstRead && hint != nil && f.Need() == lifecycle.TimerDue {
		// The objects that one entry wakes share a read that was made after it.
		return engine.WithMaxAge(ctx, max(c.of.opts.Clock.Since(hint.Arrived)-time.Millisecond, 0))
	}
	if !firstRead || c.priority != schedule.Recheck || !f.Kind.Shared {
		return ctx
	}
	return engine.WithMaxAge(ctx, c.of.timer.meanInterval()/sharedReadShare)
}
