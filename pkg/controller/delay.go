package controller

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/internal/watch/schedule"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// delayPoll is how often a step that is held up looks at why.
const delayPoll = 2 * time.Second

// patienceLeft is how much longer the object may wait without saying so. The wait is
// counted over all the passes since the last that reached a verdict.
func (c *reconciliation) patienceLeft() time.Duration {
	now := c.opts.Clock.Now()
	if c.entry.WaitingSince.IsZero() {
		c.entry.WaitingSince = now
	}
	return lifecycle.Patience - now.Sub(c.entry.WaitingSince)
}

// showDelay writes the condition, if any, that the lifecycle gives for a delay. It returns
// an error only if the pass must start again, as the object is no longer the one that it read.
func (c *reconciliation) showDelay(ctx context.Context, d lifecycle.Delay) error {
	f := &c.facts
	if o, ok := c.meter.outages.Of(c.calls.scope()); ok {
		d.Outage = o.String()
	}
	if _, now := c.cluster.Index.Current(c.key); now != nil {
		d.Deleted = now.Deleting
	}
	v := lifecycle.Delayed(f, c.writer.stored.Ready(), d)
	if v == nil || !c.opts.Leading() {
		return nil
	}
	err := c.writer.storeInterim(ctx, lifecycle.Step{Status: new(f.Status), Verdict: v})
	if !f.Pass.Committed && (errors.Is(err, lifecycle.ErrStale) || errors.Is(err, lifecycle.ErrGone)) {
		return err
	}
	return nil
}

// park ends a pass that the budget has no slot for. One that may have to say so comes back once.
func (c *reconciliation) park(ctx context.Context) error {
	if _, down := c.meter.outages.Of(c.calls.scope()); !c.facts.Unanswered() && (!down || c.found.Ready) {
		return lifecycle.ErrParked
	}
	if left := c.patienceLeft(); left > 0 {
		c.calls.comeBack = schedule.Next{After: left, Priority: c.calls.priority}
		return lifecycle.ErrParked
	}
	return cmp.Or(c.showDelay(ctx, lifecycle.Delay{Parked: true}), lifecycle.ErrParked)
}

// askEngine carries out a step that may wait for the cloud, and meanwhile has the object say so.
// The step only reads the facts, and until it returns the timer alone uses the writer.
func (c *reconciliation) askEngine(ctx context.Context, step lifecycle.Step) lifecycle.Outcome {
	f := &c.facts
	if step.Op == lifecycle.Proceed || step.Op == lifecycle.Decode {
		return c.session.Carry(ctx, f, step)
	}
	importing := f.ImportWaitsFor(step)
	if limit := f.Timeout(step); limit > 0 {
		ctx = engine.WithTimeout(ctx, limit)
	}
	if c.calls.long = step.Op.Writes() || importing != ""; c.found.Ready && !f.Unanswered() && !c.calls.long {
		return c.session.Carry(ctx, f, step)
	}
	wait := lifecycle.Patience
	if f.Unanswered() && !f.Pass.Committed {
		// A step gets a moment even if the object has long been waiting, as most need no more.
		wait = max(c.patienceLeft(), time.Second)
	}
	var waiting atomic.Pointer[string]
	waiting.Store(new(""))
	ctx, cancel := context.WithCancel(engine.WithTrace(ctx, &engine.Trace{Waiting: func(what string) { waiting.Store(&what) }}))
	var restart error
	stop := repeat(wait, func(first bool) {
		d := lifecycle.Delay{For: cmp.Or(*waiting.Load(), importing)}
		if first && importing != "" && lifecycle.Delayed(f, c.writer.stored.Ready(), d) == nil {
			c.writer.event(lifecycle.Event{Reason: api.EventWaiting, Message: "Waiting for " + d.String()})
		}
		if err := c.showDelay(ctx, d); err != nil {
			restart = err
			cancel()
		}
	})
	out := func() lifecycle.Outcome {
		defer func() { cancel(); stop() }()
		return c.session.Carry(ctx, f, step)
	}()
	if restart != nil {
		return lifecycle.Outcome{Err: restart}
	}
	return out
}

// repeat calls do after a wait, and then every delayPoll. Once stop has returned, no call is running.
func repeat(wait time.Duration, do func(first bool)) (stop func()) {
	var mu sync.Mutex
	var timer *time.Timer
	first, stopped := true, false
	mu.Lock()
	defer mu.Unlock()
	timer = time.AfterFunc(wait, func() {
		mu.Lock()
		defer mu.Unlock()
		if !stopped {
			do(first)
			first = false
			timer.Reset(delayPoll)
		}
	})
	return func() {
		mu.Lock()
		defer mu.Unlock()
		stopped = true
		timer.Stop()
	}
}
