package lifecycle

import (
	"cmp"
	"path"
	"slices"

	"github.com/pontoon-dev/pontoon/internal/api"
)

// A Sibling is another object of the same kind and namespace.
type Sibling struct {
	api.Heir
	// Owns is the resource that its status claims, if any.
	Owns string
	// Leaving is set if it is being deleted or only observes.
	Leaving bool
	// Unread is set until a pass has looked at its newest spec. Names and Binding are what
	// that pass found; Names is empty if it could not tell.
	Unread  bool
	Names   string
	Binding api.Binding
	// ID is its resourceID, or else its name.
	ID string
}

// An interest is how near a Sibling is to taking the object's resource.
type interest int

const (
	noInterest interest = iota
	// mayName has the resource's ID, and lacks what it takes to tell the full name.
	mayName
	unread
	names
	hasTaken
)

func interestOf(f *Facts, s Sibling) interest {
	r := &f.Status.Record
	switch {
	case s.Owns == r.Identity.Ref && (offeredTo(f, s) || !s.Leaving):
		return hasTaken
	case s.Owns != "" || s.Leaving:
		return noInterest
	case s.Unread:
		return unread
	case s.Names == r.Identity.Ref && s.Binding == r.Binding:
		return names
	case s.Names == "" && s.ID == path.Base(r.Identity.Ref):
		return mayName
	}
	return noInterest
}

// MayInherit reports whether a Sibling matters to the object's deletion.
func (f *Facts) MayInherit(s Sibling) bool { return interestOf(f, s) != noInterest }

func offeredTo(f *Facts, s Sibling) bool {
	d := f.Status.Deletion
	return d != nil && d.Heir != nil && *d.Heir == s.Heir
}

// handOver gives the resource of a deleted object to a sibling that names it, as after a
// rename. The owner offers it in its status, deletes nothing while the offer stands, and
// goes once the heir's status has the claim.
func handOver(f *Facts) *Step {
	switch {
	case !f.Status.Trusted || f.Status.Record.Identity.Ref == "" || f.Kind.Shared:
		return nil
	case !took(f, CheckSiblings):
		return once(f, CheckSiblings)
	case !slices.ContainsFunc(f.Cluster.Siblings, f.MayInherit):
		return nil
	}
	heir := slices.MaxFunc(f.Cluster.Siblings, func(a, b Sibling) int {
		return cmp.Or(cmp.Compare(interestOf(f, a), interestOf(f, b)), compareBool(offeredTo(f, a), offeredTo(f, b)), cmp.Compare(b.Name, a.Name))
	})
	s, who := withHolds(f, holdsOn(f)), f.Kind.GVK.Kind+" "+heir.Name
	switch interestOf(f, heir) {
	case hasTaken:
		s = f.Status
		s.Record.HandedOver = true
		return keep("it is handed over to " + who).with(s)
	case names:
		s.Deletion.Heir = &heir.Heir
		return expect(api.ReasonDeleting, UntilWoken, "The resource is being handed over to %s, which names it too", who).with(s)
	case mayName:
		return expect(api.ReasonDeleting, UntilWoken, "Waiting for %s, which has the same ID and may take the resource "+
			"over once it is valid and not paused; to have the resource deleted, delete that object too", who).with(s)
	}
	return pause(untestedWait)
}

func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// inherit takes up an offer. The owner made it on what an earlier pass found, so the
// credentials are compared again.
func inherit(f *Facts) *Step {
	if step := findOwner(f); step != nil {
		return step
	}
	switch owner := f.Cluster.Owner; {
	case owner == nil || !f.Claimant().isHeirOf(owner) || owner.Binding != f.Spec.Binding:
		return nil
	case !took(f, OpenOwner):
		return once(f, OpenOwner)
	}
	return proceed(Resuming)
}
