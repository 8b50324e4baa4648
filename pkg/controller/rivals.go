package controller

import (
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/types"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/internal/watch"
)

// rivals finds the other objects that claim an object's resource, or a share of it.
type rivals struct {
	facts *lifecycle.Facts
	*lookups
	served *watch.Served
}

func (r rivals) declare() {
	if f := r.facts; f.Kind.Shared && f.Settings.Mode != api.Observe {
		r.cluster.Index.Declare(r.key, watch.Shares(f.Spec.Identity.Ref, f.Spec.Shares()), false)
	}
}

func (r rivals) owner(ctx context.Context) (*lifecycle.Claim, error) {
	f := r.facts
	owner := r.cluster.Index.Contend(r.key, watch.Resource{Kind: r.key.Kind, Ref: f.Spec.Identity.Ref}, f.Claimant().YieldsTo)
	var err error
	if owner == nil && !f.Memory.Uncontested {
		owner, err = r.inOtherShards(ctx, r.served, func(rival *watch.Rival) bool { return f.Claimant().YieldsTo(&rival.Claim) })
	}
	if owner == nil {
		return nil, err
	}
	if r.watch(owner.Key); owner.Deleting && owner.Heir == "" && owner.Key.Namespace == r.key.Namespace {
		r.cluster.Queue.Wake(owner.Key, watch.DependencyChanged) // It may hand the resource over.
	}
	return &owner.Claim, nil
}

func (r rivals) contender(ctx context.Context) (*lifecycle.Claim, error) {
	contender, err := r.inOtherShards(ctx, r.served, func(rival *watch.Rival) bool { return r.facts.Claimant().Contends(&rival.Claim) })
	if contender == nil {
		return nil, err
	}
	return &contender.Claim, nil
}

// inOtherShards asks the API server for a claim to the object's resource that this shard does not cache.
func (r rivals) inOtherShards(ctx context.Context, s *watch.Served, match func(*watch.Rival) bool) (*watch.Rival, error) {
	if r.cluster.Gate == nil {
		return nil, nil
	}
	selector := fields.OneTermEqualSelector("status.externalRef", r.facts.Spec.Identity.Ref).String()
	list, err := s.Client.List(ctx, metav1.ListOptions{FieldSelector: selector})
	if err != nil {
		return nil, fmt.Errorf("looking for other owners: %w", err)
	}
	for i := range list.Items {
		key := s.Key(types.NamespacedName{Namespace: list.Items[i].GetNamespace(), Name: list.Items[i].GetName()})
		obj := watch.Reduce(&list.Items[i])
		if rival := watch.RivalOf(key, obj); obj.Claim != nil && !r.cluster.Gate.Assigned(key.Namespace) && match(&rival) {
			return &rival, nil
		}
	}
	return nil, nil
}

// held is the engine's question before it revokes a share: does any other object still declare it?
func (r rivals) held(ctx context.Context, share string) (bool, error) {
	res := watch.Resource{Ref: r.facts.Spec.Identity.Ref, Share: lifecycle.ShareDigest(share)}
	if slices.ContainsFunc(r.cluster.Index.Rivals(r.key, res), watch.Rival.Keeps) {
		return true, nil
	}
	for _, s := range r.siblingKinds() {
		holder, err := r.inOtherShards(ctx, s, func(r *watch.Rival) bool { return r.Keeps() && slices.Contains(r.Shares, res.Share) })
		if holder != nil || err != nil {
			return holder != nil, err
		}
	}
	return false, nil
}

// siblingKinds are those whose objects may declare the same shares.
func (r rivals) siblingKinds() []*watch.Served {
	return slices.DeleteFunc(r.cluster.Kinds.All(), func(s *watch.Served) bool { return s.Entry().Backend != r.served.Entry().Backend })
}

func (r rivals) sharers(ctx context.Context) (found lifecycle.Cluster, err error) {
	siblings := r.siblingKinds()
	found.Unlistable, err = watch.Unlistable(ctx, siblings)
	found.UnreadSharers = r.cluster.Index.AnyUnread(func(key watch.Key) bool {
		return key != r.key && slices.ContainsFunc(siblings, func(s *watch.Served) bool { return s.Entry().GVK.GroupKind() == key.Kind })
	})
	return found, err
}
