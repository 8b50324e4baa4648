package lifecycle

import (
	"cmp"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/text/digest"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// A Claim is an object's hold on a resource.
type Claim struct {
	// Holder names the object. Only a rival's has to be set, and the object's own in a tie.
	Holder  string
	Ref     string
	Binding api.Binding
	Shares  []string
	// Since is zero for a claim that a running pass is about to store.
	Since, Created time.Time
	// InStatus outranks a claim that only an annotation makes, which anyone who may edit
	// the object can write.
	InStatus bool
	// Heir is the object to which the holder, which is being deleted, offers the resource.
	Heir types.UID
	// Untested is set on such a claim until its object's spec has been compared with it,
	// and Refuted if the two disagree.
	Untested, Refuted bool
}

// ClaimOf gives the claim that a record makes, or nil.
func ClaimOf(holder string, r *api.Record, inStatus bool, created time.Time) *Claim {
	if !r.IsClaimed() {
		return nil
	}
	return &Claim{
		Holder: holder, Ref: r.Identity.Ref, Binding: r.Binding, Shares: r.Shares,
		Since: r.Claimed.Time, Created: created, InStatus: inStatus,
	}
}

// Exclusive reports whether a second object could name the same resource, and must not
// manage it too. The provider's ID for a resource that lives in stored state need not be unique.
func (f *Facts) Exclusive() bool {
	storedOnly := f.Kind.StateOnly && (f.Spec.Desired == nil || f.Spec.Desired.ServerNamed())
	return f.Settings.Mode != api.Observe && !f.Kind.Shared && !storedOnly && f.Spec.Identity.Ref != ""
}

// A Claimant is an object that wants a resource, as rival claims are weighed against it.
type Claimant struct {
	uid types.UID
	// stored is its claim, if any, which may be to another resource than ref.
	stored *Claim
	ref    string
	// server is its ProviderConfig, if different ones may reach different servers.
	server *string
}

// Claimant gives the object's side of a contest for its resource.
func (f *Facts) Claimant() Claimant {
	c := Claimant{uid: f.Object.UID, stored: f.Object.Claim, ref: f.Spec.Identity.Ref}
	if f.Kind.NeedsProviderConfig {
		c.server = new(f.Spec.Binding.ProviderConfig)
	}
	return c
}

// Contends reports whether a stored claim to the same name is to the same resource.
func (c Claimant) Contends(rival *Claim) bool {
	return !rival.Refuted && (c.server == nil || *c.server == rival.Binding.ProviderConfig)
}

// YieldsTo reports whether a rival has the better right to the resource. Between stored
// claims it goes by what is stored alone, so every replica agrees, across restarts too.
func (c Claimant) YieldsTo(rival *Claim) bool {
	own := c.stored
	switch {
	case rival.Since.IsZero():
		return own == nil
	case !c.Contends(rival):
		return false
	case c.isHeirOf(rival):
		return own == nil || !own.InStatus
	case own == nil || own.Ref != c.ref:
		return true
	case rival.InStatus != own.InStatus:
		return rival.InStatus
	}
	return cmp.Or(rival.Since.Compare(own.Since), rival.Created.Compare(own.Created), cmp.Compare(rival.Holder, own.Holder)) < 0
}

func (c Claimant) isHeirOf(owner *Claim) bool { return owner.Heir != "" && owner.Heir == c.uid }

// untestedWait is how long a pass gives a rival's to test its annotation.
const untestedWait = 250 * time.Millisecond

func findOwner(f *Facts) *Step {
	switch {
	case !took(f, CheckOwner) && f.Exclusive():
		return once(f, CheckOwner)
	case f.Cluster.Owner != nil && f.Cluster.Owner.Untested:
		return pause(untestedWait)
	}
	return nil
}

func yieldToOwner(f *Facts) *Step {
	owner := f.Cluster.Owner
	if step := findOwner(f); step != nil || owner == nil {
		return step
	}
	// An owner whose claim is not in its status may give up with no change to see.
	until := UntilBackoff
	if owner.InStatus {
		until = UntilWoken
	}
	return stop(api.ReasonManagementConflict, until, "%s is managed by %s; this object writes nothing and "+
		"deletes nothing while that is so", f.Spec.Identity.Ref, owner.Holder).with(disclaimed(f))
}

func disclaimed(f *Facts) Status {
	s := f.Status
	if s.Trusted {
		s.Record.Claimed, s.Record.Operation = nil, nil
	}
	return s
}

// checkContenders speaks once a first claim is stored. Of two shards that claim at once,
// at least one now sees the other, and backs off.
func checkContenders(f *Facts) *Step {
	if f.Memory.Uncontested || !f.Exclusive() {
		return nil
	}
	return once(f, CheckContenders)
}

func contended(f *Facts, _ Step, out Outcome) error {
	if f.Memory.Uncontested = out.Err == nil && out.Cluster.Owner == nil; out.Cluster.Owner == nil {
		return out.Err
	}
	f.Status = disclaimed(f)
	return &Verdict{
		Reason: api.ReasonManagementConflict, Until: UntilBackoff,
		Message: f.Spec.Identity.Ref + " is also claimed by " + out.Cluster.Owner.Holder,
	}
}

// claimed makes the object its resource's owner. From here on, deleting the object deletes
// the resource, so it comes only after a plan that could be carried out.
func claimed(f *Facts) Status {
	s := f.Status
	r := &s.Record
	if !r.IsClaimed() && f.Kind.StoredState {
		r.Inputs = "" // An object that only observed has stored no state; see StateIsDue.
	}
	r.Version, r.Claimed = api.FormatVersion, cmp.Or(r.Claimed, new(metav1.NewMicroTime(f.Now.Truncate(time.Microsecond))))
	r.Identity, r.Binding, r.Shares = f.Spec.Identity, f.Spec.Binding, f.Spec.Shares()
	r.Exists = r.Exists || f.Resource.Exists()
	r.DependantKinds = union(r.DependantKinds, f.Object.DependantKinds)
	if r.Memory == nil {
		first := memoryPass(f)
		first.Adopting, first.Creating = f.Resource.Exists(), !f.Resource.Exists()
		r.Memory = new(f.Spec.Desired.Memory(first))
	}
	return s
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// Annotation is what the identity annotation must say of a record. Leaving out that the
// resource exists, where nothing depends on it, saves a write for each creation.
func (f *Facts) Annotation(r *api.Record) api.Pin {
	pin := r.Pin
	pin.Exists = pin.Exists && careful(f)
	if !f.Status.Trusted && pin.Creating == nil && isApplying(f, engine.Create) {
		// Until there is a status, nothing else says that the creation is unfinished.
		pin.Creating = newIntent(f)
	}
	return pin
}

// ShareDigest is how a Record names one share.
func ShareDigest(share string) string { return digest.Key{}.Sum([]byte(share)) }

// Shares gives the digests of the shares that the object declares.
func (s *Spec) Shares() (digests []string) {
	for _, share := range s.Desired.Shares() {
		digests = append(digests, ShareDigest(share))
	}
	return union(digests, nil)
}

// A revocation gives objects that have not been read so many short waits.
const (
	shareWaits = 20
	shareWait  = 250 * time.Millisecond
)

// awaitSharers delays a revocation until new objects have said what they declare, so that
// renaming a grant's object, an add and a delete at once, never lets access lapse.
func awaitSharers(f *Facts) *Step {
	switch {
	case !f.Kind.Shared:
		return nil
	case !took(f, CheckSharers):
		return once(f, CheckSharers)
	case len(f.Cluster.Unlistable) > 0:
		return awaitListing(f, f.Cluster.Unlistable, "declare the same grant")
	case f.Cluster.UnreadSharers && f.Memory.Unfinished.ShareWaits <= shareWaits:
		return pause(shareWait)
	}
	return nil
}
