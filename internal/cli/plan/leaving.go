package plan

import (
	"cmp"
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/cli/view"
	"github.com/pontoon-dev/pontoon/internal/external"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// planDeletions returns all the nodes to report: those that would be deleted, and then those that stay.
func (p *planner) planDeletions(ctx context.Context) []*node {
	p.each(p.departures, func(n *node) { n.fail(n.loadLeaving(ctx)) })
	going := slices.DeleteFunc(slices.Clone(p.departures), func(n *node) bool { return n.obj == nil && !n.stopped() })
	var staying []*node
	for _, n := range p.ordered {
		if n.facts.Object.Deleting {
			going = append(going, n)
		} else {
			staying = append(staying, n)
		}
	}
	for _, n := range going {
		if !n.stopped() {
			n.fail(n.planDeletion())
		}
	}
	return append(going, staying...)
}

// loadLeaving reads an object that would be deleted. Where the cluster cannot be asked, its
// manifest is taken to have been applied. n.obj stays nil if the cluster has no such object.
func (n *node) loadLeaving(ctx context.Context) (err error) {
	if err := n.fetch(ctx); err != nil || n.stored == nil && !n.unseen {
		return err
	}
	if n.obj, err = view.Decode(n.Entry, cmp.Or(n.stored, n.doc.Unstructured)); err != nil {
		return err
	}
	if err := n.gather(ctx); err != nil || n.stored != nil {
		return err
	}
	f := &n.facts
	if _, desired, err := external.Survey(n.session.Kind, n.input(f.Pinned())); err == nil {
		f.Spec.Desired = desired
		f.Status.Record.Identity, f.Status.Record.Shares, f.Spec.Desired = desired.Identity(), f.Spec.Shares(), nil
	}
	f.Object.UID, f.Status.Record.Exists, f.Status.Record.Claimed = types.UID(n.Key.String()), true, new(metav1.NowMicro())
	return nil
}

// planDeletion does not ask the cloud: deletion goes by the stored identity, whose resource
// is taken to exist. It runs once the objects that stay are planned.
func (n *node) planDeletion() error {
	f := &n.facts
	n.Action, n.Resource = engine.Delete, f.Status.Record.Identity.Ref
	if f.Object.Deleting {
		n.notef("The object is being deleted. Applying it again does not stop that; pontoon undo does.")
	} else {
		f.Object.Deleting, f.Object.Finalizer, f.Object.DeletedAt = true, true, n.p.now
	}
	f.Status.Record.Version, f.Status.Trusted, f.Change.AssumedID = api.FormatVersion, true, unknownID
	if stored := n.obj.Common.Plan; stored != nil && stored.Action == engine.Delete {
		f.Change.AssumedID = stored.ID
	}
	if n.Resource == "" && n.unseen {
		// The rules go by a name, and the ID is as much of it as the manifest tells.
		f.Status.Record.Identity.Ref = n.id()
	}
	last := preview(f, func(step lifecycle.Step) (out lifecycle.Outcome) {
		switch step.Op {
		case lifecycle.Read:
			out.State = engine.State{Data: []byte(unknownText)}
		case lifecycle.Decode:
			out.Description = &lifecycle.Description{Identity: f.Spec.Identity}
		case lifecycle.CheckSiblings:
			out.Cluster.Siblings = n.siblings()
		}
		return out
	})
	switch waiting := last.Status.Deletion; {
	case last.Op == lifecycle.StoreIntent && n.grantsStay():
		return &stop{Held, "other objects declare the same grants, so none is revoked"}
	case last.Op == lifecycle.StoreIntent:
		n.warnOfMove()
		return nil
	case last.Verdict == nil || last.Verdict.Quiet():
		return &stop{Held, "the object is about to go, and deletes nothing more"}
	case waiting != nil && waiting.Heir != nil:
		n.HandedOverTo = waiting.Heir.Name
		return &stop{Held, "the resource passes to " + n.Kind + " " + n.HandedOverTo + ", with no write to the cloud"}
	}
	return outcomeOf(f, last.Verdict)
}

func (n *node) grantsStay() bool {
	revoked := slices.Clone(n.facts.Status.Record.Shares)
	if len(revoked) == 0 || n.Resource == "" {
		return false
	}
	for _, o := range n.p.ordered {
		if o.Resource == n.Resource && o.facts.Spec.Desired != nil && o.goesAhead() && o.facts.Settings.Mode != api.Observe {
			declared := o.facts.Spec.Shares()
			revoked = slices.DeleteFunc(revoked, func(share string) bool { return slices.Contains(declared, share) })
		}
	}
	return len(revoked) == 0
}

// id is the object's resourceID, or else its name.
func (n *node) id() string {
	id, _ := n.obj.Spec["resourceID"].(string)
	return cmp.Or(id, n.Name)
}

// newcomers are the planned objects of n's kind that own no resource yet.
func (n *node) newcomers() []*node {
	return slices.DeleteFunc(slices.Clone(n.p.ordered), func(o *node) bool {
		owns := o.obj == nil || o.obj.Common.Record.IsClaimed() || o.unseen && o.p.base[o.Key] != nil
		return o.Entry != n.Entry || owns || o.obj.DeletionTimestamp != nil || o.facts.Settings.Mode == api.Observe
	})
}

func (n *node) siblings() (all []lifecycle.Sibling) {
	for _, o := range n.newcomers() {
		s := lifecycle.Sibling{Heir: api.Heir{Name: o.Name}, Names: o.Resource, Binding: o.binding, ID: o.id()}
		if n.unseen {
			if s.Binding = n.facts.Status.Record.Binding; n.Resource == "" && s.ID == n.id() {
				s.Names = s.ID
			}
		}
		if o.Namespace == n.Namespace {
			all = append(all, s)
		}
	}
	return all
}

// warnOfMove tells a move that loses the resource from a rename.
func (n *node) warnOfMove() {
	for _, o := range n.newcomers() {
		if o.Resource == n.Resource && n.Resource != "" && !n.facts.Kind.Shared {
			n.notef("%s names this resource too, but it passes only within a namespace and under the same credentials. It would be "+
				"deleted and made again, empty. To move it, first set annotation %s to abandon here.", o.Key, api.DeletionPolicy)
		}
	}
}

// A departure is what an object that owns a resource is about to do with it.
type departure int

const (
	stays departure = iota
	abandons
	deletes
)

func (p *planner) departureOf(ctx context.Context, owner *view.Object) departure {
	namespace, err := p.namespace(ctx, owner.Namespace)
	if err != nil || p.leaving[owner.Key] == nil && owner.DeletionTimestamp == nil {
		return stays
	}
	switch settings, _ := api.ParseSettings(owner.Annotations, namespace.GetAnnotations(), p.AbandonByDefault); {
	case settings.Mode == api.Paused || settings.BadPolicy != nil:
		return stays
	case settings.Abandon || settings.Mode == api.Observe:
		return abandons
	}
	return deletes
}

// inherit starts the object's plan again from the record of the owner that hands it the resource.
func (n *node) inherit(ctx context.Context) error {
	owner, own := n.predecessor, n.obj
	heir := *own
	heir.Common.Record, heir.Common.Guardrails, heir.Record = owner.Common.Record, owner.Common.Guardrails, owner.Record
	heir.Object = new(*own.Object)
	heir.Status = owner.Status
	n.obj, n.Notes, n.pending, n.unread = &heir, nil, nil, nil
	defer func() { n.obj = own }()
	n.notef("It takes the resource over from %s.", owner.Key)
	if err := n.gather(ctx); err != nil {
		return err
	}
	return n.compareWithCloud(ctx)
}
