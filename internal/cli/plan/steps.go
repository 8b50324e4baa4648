package plan

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// The texts that stand for values in a Change, and for a plan's ID.
const (
	sensitiveText = "(sensitive)"
	unknownText   = "(known after apply)"
	unknownID     = "<status.plan.id>"
)

// preview takes the lifecycle's steps as far as the first that writes, or that ends the pass.
func preview(f *lifecycle.Facts, carry func(lifecycle.Step) lifecycle.Outcome) lifecycle.Step {
	f.Now, f.Pass.Preview, f.Object.Touched = time.Now(), true, true
	for {
		step := lifecycle.Decide(f)
		if step.Op.Writes() || step.Verdict != nil || step.Phase == lifecycle.Sending {
			return step
		}
		out := carry(step)
		out.Now = f.Now
		lifecycle.Advance(f, step, out)
	}
}

// outcomeOf gives the error for a verdict that keeps an action from being carried out.
func outcomeOf(f *lifecycle.Facts, v *lifecycle.Verdict) error {
	switch {
	case f.Pass.Failure != nil:
		return f.Pass.Failure
	case f.Spec.Fault != nil:
		return f.Spec.Fault
	}
	outcomes := map[string]Outcome{
		api.ReasonAwaitingApproval: NeedsApproval, api.ReasonPaused: Held, api.ReasonDeleted: Held,
		api.ReasonCreateUnconfirmed: Blocked, api.ReasonDependencyNotReady: Blocked, api.ReasonUpdating: Blocked,
		api.ReasonDeleting: Blocked,
	}
	if outcome, ok := outcomes[v.Reason]; ok {
		return &stop{outcome, v.Message}
	}
	return refuse("%s", v.Message)
}

// plan finds what the controller would do with one object.
func (n *node) plan(ctx context.Context) error {
	if n.facts.Object.Deleting {
		return nil // planDeletions has the rest.
	}
	if err := n.compareWithCloud(ctx); n.predecessor == nil {
		return err
	}
	return n.inherit(ctx)
}

func (n *node) compareWithCloud(ctx context.Context) error {
	if err := n.connect(ctx); err != nil {
		return err
	}
	f := &n.facts
	// An object that is paused is compared all the same, as one that is observed is.
	if n.paused = n.paused || f.Settings.Mode == api.Paused; n.paused {
		f.Settings.Mode = api.Observe
	}
	if f.Settings.Lease && f.Kind.Leasable && f.Namespace.UID == "" {
		n.notef("Its lease is not checked, because the holder is the cluster's namespace.")
		f.Settings.Lease = false
	}
	n.session.Input = n.input(nil)
	n.session.Input.Resolver = resolver{ctx, n}
	n.session.Held = func(context.Context, string) (bool, error) { n.contested = true; return false, nil }
	return n.resume(ctx)
}

// resume goes on from wherever the facts stand.
func (n *node) resume(ctx context.Context) error {
	f := &n.facts
	last := preview(f, func(step lifecycle.Step) lifecycle.Outcome { return n.carry(ctx, step) })
	if f.Spec.Desired != nil {
		n.Resource = f.Spec.Identity.Ref
	}
	if n.Action != "" {
		n.offer(f.Spec.Identity, f.Resource.Values())
	}
	if f.Pass.Phase == lifecycle.Observing {
		return n.hold()
	}
	n.Adopts = f.Resource.Exists() && !f.Status.Record.IsClaimed() && !n.unseen && !f.Kind.Part
	asks := last.Op == lifecycle.Wait && last.Verdict.Reason == api.ReasonAwaitingApproval
	if startsOver := f.Spec.Anew != nil || n.Action == engine.Replace; startsOver && (last.Op != lifecycle.Wait || asks) {
		if _, id, err := f.Spec.Successor(); err == nil {
			n.offer(id, nil)
		}
	}
	switch {
	case asks && !f.Resource.Exists():
		n.notef("What refers to it waits until then.")
	case n.Action == engine.None && f.Lease().Due() && last.Op != lifecycle.Wait:
		n.notef("Its lease labels are due to be written.")
	case n.Action == engine.Create && n.unseen && n.Resource == "" && !f.Kind.StoredState && last.Op != lifecycle.Wait:
		n.notef("The server chooses its ID, so without spec.resourceID or the cluster's object it looks new.")
	}
	if last.Op != lifecycle.Wait {
		return nil
	}
	return outcomeOf(f, last.Verdict)
}

// carry answers a step from the manifests, the cluster as the caller may see it, and the cloud.
func (n *node) carry(ctx context.Context, step lifecycle.Step) (out lifecycle.Outcome) {
	f := &n.facts
	switch step.Op {
	case lifecycle.CheckCredentials:
		out.Binding = n.binding
	case lifecycle.CheckDependencies:
		out.Err = n.awaitDependsOn(ctx)
	case lifecycle.OpenState:
		out.Identity, out.Err = n.openState(ctx)
	case lifecycle.Declare:
		n.Resource, n.Notes = f.Spec.Identity.Ref, append(n.Notes, n.unread...)
	case lifecycle.CheckOwner:
		out.Cluster.Owner, out.Err = n.owner(ctx)
	case lifecycle.Read:
		return n.read(ctx, step)
	case lifecycle.Plan:
		return n.compare(ctx, step)
	case lifecycle.Proceed:
		if r := &step.Status.Record; step.Phase == lifecycle.Replacing && n.unseen {
			// The object may well own the resource, and any permission that it gives may be good.
			r.Claimed, r.Exists = new(metav1.NowMicro()), true
		}
	default:
		return n.session.Carry(ctx, f, step)
	}
	return out
}

func (n *node) awaitDependsOn(ctx context.Context) error {
	for _, d := range n.facts.Settings.DependsOn {
		if _, err := (resolver{ctx, n}).Target(d.Kind, "", d.Name); err != nil {
			return fmt.Errorf("annotation %s: %w", api.DependsOn, err)
		}
	}
	// What merely comes first is no reason for a read to fail.
	n.pending = nil
	return nil
}

func (n *node) read(ctx context.Context, step lifecycle.Step) (out lifecycle.Outcome) {
	if slices.ContainsFunc(n.awaited, n.liesInNew) {
		return out
	}
	out = n.session.Carry(ctx, &n.facts, step)
	if r := &n.facts.Status.Record; out.Err != nil && len(n.pending) > 0 && (!r.IsClaimed() || !r.Exists) {
		n.notef("It cannot be read, and is taken to be absent because %s is yet to be made.", n.pending[0])
		out.Err = nil
	}
	return out
}

// liesInNew reports whether the resource would be in one that is yet to be made,
// so that there is nothing to read.
func (n *node) liesInNew(outer *node) bool {
	return n.await(outer) && outer.target != nil && outer.target.Pending && !outer.Entry.Part &&
		slices.Contains(slices.Collect(enclosing(n.Resource)), outer.target.Identity.Ref)
}

func (n *node) compare(ctx context.Context, step lifecycle.Step) lifecycle.Outcome {
	n.beforeComparing = n.facts
	out := n.session.Carry(ctx, &n.facts, step)
	switch {
	case errors.Is(out.Err, engine.ErrAbsent) && slices.ContainsFunc(n.awaited, n.liesInNew):
		n.notef("It cannot be created, but comes with the resource that holds it, and is compared then.")
		out = lifecycle.Outcome{Plan: engine.Plan{Action: engine.Update}, Changes: []api.Change{{Path: "spec", To: unknownText}}}
	case out.Err != nil:
		return out
	case out.Plan.Action == engine.Create:
		out.Changes = slices.DeleteFunc(out.Changes, n.implied)
	case len(n.unread) > 0:
		// A stand-in differs from any real value, which says nothing.
		out.Changes = slices.DeleteFunc(out.Changes, func(c api.Change) bool { return c.To == sensitiveText })
		if len(out.Changes) == 0 {
			out.Plan.Action = engine.None
		} else if lifecycle.Paths(out.Changes, true) == "" {
			out.Plan.Action = engine.Update
		}
	}
	n.Action, n.Changes = out.Plan.Action, out.Changes
	n.facts.Change.AssumedID = n.assumedID()
	return out
}

// implied reports whether a creation's value goes without saying: it is in the
// resource's name, or is the marker label or a switch that only the provider has.
func (n *node) implied(c api.Change) bool {
	switch c.Path {
	case "spec.resourceID", "metadata.annotations[" + api.ProjectID + "]":
		return slices.Contains(strings.Split(n.Resource, "/"), c.To) || c.To == n.Resource
	case "metadata.labels." + n.Entry.Provider.Defaults.Labels.Marker:
		return true
	}
	return !strings.HasPrefix(c.Path, "spec.") && !strings.HasPrefix(c.Path, "metadata.")
}

// assumedID is empty if the ID that the controller would give the plan can be worked out.
// Otherwise it is the one in status if that is for the same changes, or else a text that
// says where the ID will be.
func (n *node) assumedID() string {
	stored, given := n.obj.Common.Plan, n.facts.Settings.Replace
	switch {
	case n.keyed && n.obj.UID != "" && len(n.pending)+len(n.unread) == 0:
		return ""
	case stored != nil && stored.Action == n.Action && slices.Equal(stored.Changes, n.Changes):
		return stored.ID
	case n.Action == engine.Replace && given != "":
		n.notef("Whether annotation %s names this very plan cannot be checked from here.", api.Replace)
		return given
	}
	return unknownID
}

// offer sets what references to the object resolve to. values is nil for a resource that is yet to be made.
func (n *node) offer(id engine.Identity, values engine.Object) {
	obj, k := *n.obj.Object, n.session.Kind
	if obj.Status = nil; values != nil {
		obj.Status = k.Status(id, values)
	}
	n.target = &kind.Target{Kind: k, Object: &obj, Identity: id, Pending: values == nil}
}

func (n *node) hold() error {
	if !n.facts.Resource.Exists() {
		n.target = nil
	}
	switch {
	case n.Action == engine.None:
		return nil
	case n.paused:
		return &stop{Held, "the object or its namespace is paused, so nothing is written"}
	}
	return &stop{Held, "the mode is observe, so nothing is written"}
}
