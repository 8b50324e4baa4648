package plan

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/cli/view"
	"github.com/pontoon-dev/pontoon/internal/external"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/kind/catalog"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
)

// claimants returns the cluster's objects of a kind that have claimed a resource.
func (p *planner) claimants(ctx context.Context, entry *catalog.Entry, ref string) ([]*view.Object, error) {
	list, err := p.Cluster.List(ctx, entry.Resource(), "")
	if apierrors.IsForbidden(err) {
		p.note("You may not list every namespace, so other objects that manage the same resource or grant are not seen.")
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.claims[entry] == nil {
		p.claims[entry] = map[string][]*view.Object{}
		for _, u := range list {
			// The controller, too, sees no claim in a record that it cannot read.
			if obj, err := view.Decode(entry, u); err == nil && obj.Claimed() {
				claimed := obj.Record.Identity.Ref
				p.claims[entry][claimed] = append(p.claims[entry][claimed], obj)
			}
		}
	}
	return p.claims[entry][ref], nil
}

// server tells apart the resources of one name that different ProviderConfigs reach.
func (n *node) server(b api.Binding) string {
	if n.facts.Kind.NeedsProviderConfig {
		return b.ProviderConfig
	}
	return ""
}

func (n *node) owner(ctx context.Context) (*lifecycle.Claim, error) {
	rivals, err := n.p.claimants(ctx, n.Entry, n.facts.Spec.Identity.Ref)
	for _, r := range rivals {
		claim := lifecycle.ClaimOf(r.Key.String(), r.Record, r.Common.Record != nil, r.CreationTimestamp.Time)
		claim.Refuted = !claim.InStatus && n.refuted(ctx, r)
		if r.Key == n.Key || !n.facts.Claimant().YieldsTo(claim) || n.predecessor == r {
			continue
		}
		switch n.p.departureOf(ctx, r) {
		case abandons:
			continue
		case deletes:
			if claim.InStatus && r.Namespace == n.Namespace && claim.Binding == n.binding {
				n.predecessor = r
			}
		}
		return claim, nil
	}
	return nil, err
}

// refuted reports whether a rival's spec contradicts its identity annotation, as its own pass would find.
func (n *node) refuted(ctx context.Context, rival *view.Object) bool {
	namespace, err := n.p.namespace(ctx, rival.Namespace)
	if err != nil {
		return false
	}
	var f lifecycle.Facts
	in := kind.Input{Object: rival.Object, NamespaceAnnotations: namespace.GetAnnotations(), Pinned: &rival.Record.Identity}
	_, _, f.Spec.Fault = external.Survey(n.session.Kind, in)
	return f.Refuted()
}

// settleRivals decides what depends on all the other objects: which of two gets a
// resource, and whether a grant that one drops is still declared by another.
func (p *planner) settleRivals(ctx context.Context) {
	type resource struct {
		entry       *catalog.Entry
		server, ref string
	}
	owners, sharers := map[resource]*node{}, map[string][]*node{}
	for _, n := range p.ordered {
		if n.facts.Spec.Desired == nil || n.facts.Settings.Mode == api.Observe {
			continue
		}
		if n.facts.Kind.Shared {
			sharers[n.Resource] = append(sharers[n.Resource], n)
		}
		if n.stopped() || !n.facts.Exclusive() {
			continue
		}
		if res := (resource{n.Entry, n.server(n.binding), n.Resource}); owners[res] == nil {
			owners[res] = n
		} else {
			n.Action, n.Changes = "", nil
			n.fail(refuse("%s is also declared by %s, and only one can manage it", n.Resource, owners[res].Key))
		}
	}
	for _, n := range p.ordered {
		if n.contested && !n.stopped() {
			n.session.Held = func(ctx context.Context, share string) (bool, error) { return n.held(ctx, sharers[n.Resource], share) }
			n.Outcome, n.Reason, n.facts = Proceeds, "", n.beforeComparing
			n.fail(n.resume(ctx))
		}
	}
}

func (n *node) held(ctx context.Context, sharers []*node, share string) (bool, error) {
	if slices.ContainsFunc(sharers, func(o *node) bool { return o != n && slices.Contains(o.facts.Spec.Desired.Shares(), share) }) {
		return true, nil
	}
	for _, entry := range n.p.Catalog.Entries() {
		if entry.Backend != n.Entry.Backend {
			continue
		}
		rivals, err := n.p.claimants(ctx, entry, n.Resource)
		if err != nil {
			return false, err
		}
		for _, r := range rivals {
			planned := n.p.nodes[r.Key] != nil && n.p.nodes[r.Key].facts.Spec.Desired != nil
			if !planned && n.p.leaving[r.Key] == nil && r.DeletionTimestamp == nil && slices.Contains(r.Record.Shares, lifecycle.ShareDigest(share)) {
				return true, nil
			}
		}
	}
	return false, nil
}
