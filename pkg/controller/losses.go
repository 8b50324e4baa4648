package controller

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/internal/operator/guardrail"
	"github.com/pontoon-dev/pontoon/internal/operator/tenancy"
	"github.com/pontoon-dev/pontoon/internal/watch"
)

// losses finds the other objects that a deletion concerns: its heirs, its contents and its users.
type losses struct {
	facts *lifecycle.Facts
	*lookups
	found  *watch.Object
	served *watch.Served
}

// watchUntilChanged is watch for an object that has been looked at already.
func (l losses) watchUntilChanged(key watch.Key, seen *watch.Object) {
	l.watch(key)
	if _, now := l.cluster.Index.Current(key); now != seen {
		l.cluster.Queue.Wake(l.key, watch.DependencyChanged)
	}
}

// noteNaming tells the deletions of the object's siblings which resource it asks for.
func (l losses) noteNaming(obj *kind.Object) {
	f := l.facts
	var found lifecycle.Sibling
	if obj != nil {
		id, _ := obj.Spec["resourceID"].(string)
		found = lifecycle.Sibling{ID: cmp.Or(id, obj.Name), Binding: f.Spec.Binding, Leaving: f.Settings.Mode == api.Observe}
	}
	if f.Spec.Desired != nil {
		found.Names = f.Spec.Identity.Ref
	}
	l.cluster.NoteNaming(l.key, l.found, found)
}

// siblings returns those that may take the resource over. One that has not been read is enough to wait for.
func (l losses) siblings() (found []lifecycle.Sibling) {
	look := func() []lifecycle.Sibling { return l.cluster.Index.Siblings(l.key, l.facts.Status.Record.Identity.Ref) }
	unread := false
	for _, s := range look() {
		if l.facts.MayInherit(s) && (!s.Unread || !unread) {
			found, unread = append(found, s), unread || s.Unread
			l.watch(watch.AsSibling(watch.Key{Kind: l.key.Kind, Namespace: l.key.Namespace, Name: s.Name}))
		}
	}
	if len(found) > 0 {
		if now := look(); slices.ContainsFunc(found, func(s lifecycle.Sibling) bool { return !slices.Contains(now, s) }) {
			l.cluster.Queue.Wake(l.key, watch.DependencyChanged)
		}
	}
	return found
}

// contents returns, for each Guardrail, an object that it guards and whose resource lies in this one.
func (l losses) contents(ctx context.Context) (found lifecycle.Cluster, err error) {
	f, all := l.facts, l.facts.Guardrails.All
	ref := f.Status.Record.Identity.Ref
	if ref == "" {
		return found, nil
	}
	if found.UnlistableContents, err = watch.Unlistable(ctx, slices.DeleteFunc(l.cluster.Kinds.All(), func(s *watch.Served) bool {
		protects := func(g *api.Guardrail) bool {
			return g.Spec.Protect && guardrail.CoversKind(g, s.Entry().GVK.GroupKind())
		}
		return !slices.ContainsFunc(all, protects) || s.Entry().Service != f.Kind.Service && !tenancy.IsProject(ref)
	})); err != nil {
		return found, err
	}
	var contents []guardrail.Content
	seen := map[watch.Key]*watch.Object{}
	l.cluster.Kinds.Each(func(key watch.Key, _ *watch.Served, o *watch.Object) {
		if key == l.key || o.Claim == nil || !o.Mentions(path.Base(ref)) {
			return
		}
		obj, status, _ := o.Decode() // One with a damaged status has only its annotation.
		if record, _ := api.RecordOf(&status, obj.Annotations); record != nil && guardrail.Contains(ref, record.Identity) {
			contents, seen[key] = append(contents, guardrail.ContentOf(all, key.Kind, obj, status.Guardrails, f.Now)), o
		}
	})
	found.Contents = guardrail.Guarded(all, contents)
	for _, content := range found.Contents {
		key := watch.Key{Kind: content.Kind, Namespace: content.Namespace, Name: content.Name}
		l.watchUntilChanged(key, seen[key])
	}
	return found, nil
}

func supportOf(account string, s *watch.Served, o *watch.Object) tenancy.Support {
	if account == "" || o.Claim == nil {
		return tenancy.NoSupport
	}
	return tenancy.SupportOf(account, o.Claim.Ref, s.Entry().Part, o.Mentions)
}

// users finds the objects that act as an account which depends on this resource. Of two
// that each need the other, the lesser support goes first.
func (l losses) users(ctx context.Context) (found lifecycle.Cluster, err error) {
	own := l.found
	if own.Claim == nil || !l.facts.Kind.Part && !tenancy.MaySupport(own.Claim.Ref) {
		return found, nil
	}
	if _, err := watch.Unlistable(ctx, l.cluster.Kinds.All()); err != nil {
		return found, err
	}
	supports := map[string]tenancy.Support{}
	var first watch.Key
	var seen *watch.Object
	l.cluster.Kinds.Each(func(key watch.Key, s *watch.Served, o *watch.Object) {
		account := l.tenants.accountOf(o.Claim)
		if _, known := supports[account]; !known {
			supports[account] = supportOf(account, l.served, own)
		}
		if key == l.key || !o.Finalizer || supports[account] <= supportOf(l.tenants.accountOf(own.Claim), s, o) {
			return
		}
		ns := l.cluster.Namespaces.Get("", key.Namespace)
		switch leaving := o.Deleting || ns != nil && ns.Terminating; {
		case !leaving:
			found.LiveUsers = true
		case slices.Contains(l.cluster.Index.Dependants(key), l.key):
		case seen == nil || strings.Compare(key.String(), first.String()) > 0:
			first, seen = key, o
		}
	})
	if seen != nil {
		found.User = first.String()
		l.watchUntilChanged(first, seen)
	}
	return found, nil
}
