package controller

import (
	"context"
	"errors"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/external"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/internal/watch"
	"github.com/pontoon-dev/pontoon/internal/watch/schedule"
)

// A reconciliation is one pass over one object: its facts, and the parts that carry out steps.
type reconciliation struct {
	*reconciler
	key   watch.Key
	visit *schedule.Visit
	entry *watch.Entry
	// found is the object as the pass found it.
	found *watch.Object
	facts lifecycle.Facts

	session external.Session
	lookups lookups
	calls   calls
	secrets secrets
	writer  writer
	timer   timer
}

// reconcile makes one pass. It decides nothing: it carries out the lifecycle's steps
// until one of them ends the pass.
func (r *reconciler) reconcile(ctx context.Context, key watch.Key, v *schedule.Visit) schedule.Next {
	c, next := r.gather(ctx, key, v)
	if c == nil {
		return next
	}
	defer c.end()
	f := &c.facts
	for {
		step := lifecycle.Decide(f)
		if f.Pass.Committed {
			ctx = v.Committed
		}
		out := c.carry(ctx, step)
		if out.Err != nil && ctx.Err() != nil && !f.Pass.Committed {
			out.Err = lifecycle.ErrInterrupted
		}
		if errors.Is(out.Err, lifecycle.ErrGone) {
			out.Cluster.Edited = c.editedBeforeRemoval(ctx)
		}
		out.Now = r.opts.Clock.Now()
		lifecycle.Advance(f, step, out)
		c.entry.Memory = f.Memory
		c.sendEvents()
		if f.Pass.Ended {
			return c.timer.noteCheck(step, out.Err, c.timer.next(step, out.Err))
		}
	}
}

// carry carries out one step.
func (c *reconciliation) carry(ctx context.Context, step lifecycle.Step) (out lifecycle.Outcome) {
	f := &c.facts
	switch step.Op {
	case lifecycle.CheckCredentials:
		out.Binding, out.Err = c.connect(ctx)
	case lifecycle.CheckDependencies:
		out.Err = c.lookups.awaitDependsOn(ctx, f.Settings.DependsOn)
		out.Targets = c.lookups.targets
	case lifecycle.Translate, lifecycle.TranslateAnew:
		c.session.Input.Resolver = secretVersions{resolver{ctx, &c.lookups}, c}
		out = c.session.Carry(ctx, f, step)
		out.Targets = c.lookups.targets
	case lifecycle.Declare:
		c.rivals().declare()
		c.losses().noteNaming(c.session.Input.Object)
		c.warn()
	case lifecycle.CheckOwner:
		out.Cluster.Owner, out.Err = c.rivals().owner(ctx)
	case lifecycle.CheckContenders:
		out.Cluster.Owner, out.Err = c.rivals().contender(ctx)
	case lifecycle.CheckSharers:
		out.Cluster, out.Err = c.rivals().sharers(ctx)
	case lifecycle.CheckDependants:
		out.Cluster, out.Err = c.lookups.dependants(ctx)
	case lifecycle.CheckGuardrails:
		out.Guardrails, out.Err = c.guardrails.Count(ctx, f.Deletion())
	case lifecycle.CheckSiblings:
		out.Cluster.Siblings = c.losses().siblings()
	case lifecycle.CheckContents:
		out.Cluster, out.Err = c.losses().contents(ctx)
	case lifecycle.CheckUsers:
		out.Cluster, out.Err = c.losses().users(ctx)
	case lifecycle.CheckObject:
		out.Err = c.writer.refresh(ctx)
	case lifecycle.CheckNamespace:
		out.Err = c.lookups.confirmNamespace(ctx)
	case lifecycle.CheckDefinition:
		alive, err := c.cluster.DefinitionAlive(ctx, c.session.Entry.CRDName(), c.session.Input.Object)
		out.Cluster.DefinitionGone, out.Err = !alive && err == nil, err
	case lifecycle.CheckDeleteLimit:
		out.Cluster.DeleteAfter, out.Cluster.DeleteLimit = c.deletes.take(f.Now), c.deletes.perMinute
	case lifecycle.CheckBudget:
		out.Err = c.calls.admit(ctx)
	case lifecycle.CheckLeader:
		if out.Err = c.calls.reserve(ctx); ctx.Err() != nil || !c.opts.Leading() {
			out.Err = lifecycle.ErrInterrupted
		}
	case lifecycle.OpenState:
		out.Identity, out.Err = c.secrets.openState(ctx)
	case lifecycle.ReserveState:
		out.Err = c.secrets.reserveState(ctx)
	case lifecycle.StoreState:
		out.Err = c.secrets.storeState(ctx)
	case lifecycle.StoreOutputs:
		out.Err = c.secrets.storeOutputs(ctx)
	case lifecycle.SaveRecord, lifecycle.DropRecord, lifecycle.OpenSavedRecord, lifecycle.OpenOwner, lifecycle.RestoreState:
		out.Cluster.Predecessor, out.Err = predecessors{c}.carry(ctx, step.Op)
	case lifecycle.StoreClaim:
		out.Err = c.writer.storeClaim(ctx, &step.Status.Record)
	case lifecycle.StoreIntent:
		// The wait for the budget comes first, while an edit can still stop the change.
		if f.Pass.Phase != lifecycle.Preparing && f.Pass.Phase != lifecycle.Resuming {
			out.Err = c.calls.reserve(ctx)
		}
		if out.Err == nil {
			out.Err = c.writer.storeIfNewest(ctx, step)
		}
	case lifecycle.StoreLastCondition:
		out.Err = c.writer.storeStatus(ctx, step)
	case lifecycle.Release:
		if out.Err = c.secrets.releaseState(ctx); out.Err == nil && f.Pass.Phase != lifecycle.Orphaned {
			out.Err = c.writer.dropFinalizers(ctx)
		}
	case lifecycle.Wait, lifecycle.Done:
		out.Versions, out.Err = c.conclude(ctx, step)
	default:
		out = c.askEngine(c.calls.sharingReads(ctx, step), step)
	}
	return out
}

// conclude writes the status that a pass ends with.
func (c *reconciliation) conclude(ctx context.Context, step lifecycle.Step) (lifecycle.Versions, error) {
	f, v := &c.facts, step.Verdict
	if v.Quiet() {
		if v.Until == lifecycle.UntilRecheck {
			c.metrics.concluded(c.key.Kind.Kind, c.found.Reason)
		}
		return lifecycle.Versions{}, nil
	}
	c.metrics.concluded(c.key.Kind.Kind, v.Reason)
	// The Secrets are watched before anyone can see that the object is Ready.
	outputs, _ := c.secrets.watchOutputs(step.Op == lifecycle.Done)
	err := c.writer.storeStatus(ctx, step)
	if s := step.Status; err == nil && s.Trusted && s.Record.IsClaimed() && !f.Object.Deleting {
		err = c.writer.storeClaim(ctx, &s.Record)
	}
	if err != nil && !errors.Is(err, lifecycle.ErrStale) && !errors.Is(err, lifecycle.ErrGone) && ctx.Err() == nil {
		c.log.Error(err, "Could not write status", "object", c.key.String())
	}
	versions := lifecycle.Versions{Outputs: outputs}
	if now := c.writer.current; now.Meta == c.found.Meta && now.Generation == c.found.Generation {
		versions.Whole = wholeVersion(now, outputs)
	}
	return versions, err
}

func (c *reconciliation) end() {
	c.calls.slot.Leave()
	f := &c.facts
	if f.Pass.Phase == lifecycle.Orphaned {
		c.removed.Delete(c.key) // The pass has said what became of the resource.
	}
	if !errors.Is(f.Pass.Failure, lifecycle.ErrInterrupted) && !errors.Is(f.Pass.Failure, lifecycle.ErrStale) {
		c.losses().noteNaming(c.session.Input.Object)
	}
	// What a deleted object referred to stays known, to be woken when the object goes.
	if !f.Object.Deleting {
		c.cluster.Index.KeepWatches(c.key, c.lookups.watched)
	}
	if f.Object.Deleting || f.Spec.Desired == nil || !f.Kind.Shared {
		c.cluster.Index.Declare(c.key, nil, f.Refuted())
	}
}

// badRecord is the fault of an object whose identity annotation cannot be read.
func badRecord(err error) error {
	return &kind.SpecError{Field: "metadata.annotations", Cause: err.Error()}
}

func (c *reconciliation) rivals() rivals { return rivals{&c.facts, &c.lookups, c.writer.served} }

func (c *reconciliation) losses() losses {
	return losses{&c.facts, &c.lookups, c.found, c.writer.served}
}

func (c *reconciliation) sendEvents() {
	for _, e := range c.facts.Pass.Events {
		if e.Reason == api.EventDriftRepaired {
			c.metrics.drifted(c.key.Kind.Kind)
			c.timer.timeRepair()
		}
		c.writer.event(e)
	}
	c.facts.Pass.Events = nil
}
