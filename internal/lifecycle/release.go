package lifecycle

import (
	"fmt"

	"github.com/pontoon-dev/pontoon/internal/api"
)

// The messages of an object's last condition, if its resource is gone.
const (
	// MessageDeleted is also how a record without the Deleted field says so.
	MessageDeleted       = "The resource is deleted"
	messageDeletedUnseen = "Two reads did not find the resource; it was deleted all the same, in case they were wrong"
	messageNotFound      = "Two reads did not find the resource, so there was nothing to delete"
	messageFinished      = "The job had finished, so there was nothing to delete"
	messageNeverCreated  = "The resource was never created, so there was nothing to delete"
)

// A fate says what became of the resource of an object that is released.
type fate struct {
	message string
	deleted bool
}

// release lets an object go whose resource is gone.
func release(message string) *Step {
	return &Step{Op: Proceed, Phase: Releasing, fate: fate{message, true}}
}

// keep lets an object go and leaves its resource.
func keep(why string) *Step {
	return &Step{Op: Proceed, Phase: Releasing, fate: fate{message: "The resource is left as it is, because " + why}}
}

func releaseDeleted(f *Facts) *Step { return release(f.Memory.Unfinished.LastMessage) }

func releaseIfFinished(f *Facts) *Step {
	switch {
	case !f.Object.Finalizer && !f.Object.Defender:
		return rest(UntilAsked)
	case !f.Object.Finalizer, f.Object.Ready.Reason == api.ReasonDeleted:
		return proceed(Releasing)
	case f.Memory.Unfinished.LastMessage != "":
		return releaseDeleted(f)
	}
	return nil
}

func storeLastCondition(f *Facts) *Step {
	last := f.Pass.fate
	if last.message == "" || took(f, StoreLastCondition) {
		return nil
	}
	s := f.Status
	if s.Plan = nil; last.deleted {
		s.Record.Version, s.Record.Deleted, s.Trusted = api.FormatVersion, true, true
	}
	return (&Step{Op: StoreLastCondition, Verdict: &Verdict{Reason: api.ReasonDeleted, Normal: true, Message: last.message}}).with(s)
}

// StateObsolete reports whether a released object's state Secret is to go with it. Beside
// a resource that is kept, it stays for a later object of the same name.
func (f *Facts) StateObsolete() bool {
	r, ready := &f.Status.Record, f.Object.Ready
	return f.Pass.Phase == Orphaned || r.Deleted || r.HandedOver || ready.Reason == api.ReasonDeleted && ready.Message == MessageDeleted
}

// releaseFailed keeps the last condition, which later passes go by, and has the release retried.
func releaseFailed(f *Facts, _ Step, out Outcome) error {
	if out.Err == nil || quietly(out.Err) {
		return out.Err
	}
	warnf(f, api.ReasonDeleteFailed, "The object cannot be released yet, which is tried again: %v", out.Err)
	return &Verdict{Until: UntilBackoff, Message: out.Err.Error()}
}

// whyLeaveOrphan is empty as long as the pass may go on to delete what it made.
func whyLeaveOrphan(f *Facts) string {
	switch {
	case f.Pass.Failure != nil:
		return f.Pass.Failure.Error()
	case f.Resource.Description == nil || f.Change.Err != nil:
		return "the creation did not end well, and what it made is not known for sure"
	case f.Cluster.Edited:
		return "the object was edited or applied again meanwhile"
	case f.Settings.Abandon || f.Settings.BadPolicy != nil:
		return "the deletion policy does not allow its deletion"
	case f.Settings.Mode != api.Manage:
		return "the mode is not manage"
	case f.Kind.Part:
		return "it is part of another resource, and may have been there before"
	case f.Cluster.DefinitionGone:
		return "the object went with its CRD"
	case f.Cluster.Owner != nil:
		return f.Cluster.Owner.Holder + " claims it"
	case whyGuarded(f) != "":
		return whyGuarded(f)
	case f.Cluster.DeleteAfter > 0:
		return "the limit on deletions is reached"
	}
	return ""
}

func reportIfUndeletable(f *Facts) *Step {
	why := whyLeaveOrphan(f)
	if why == "" {
		return nil
	}
	name := f.Spec.Identity.Ref
	if name == "" {
		name = "a resource whose ID the server chose"
	}
	step := rest(UntilAsked)
	step.Event = &Event{Warning: true, Reason: api.EventResourceOrphaned, Message: fmt.Sprintf(
		"The object was removed during the creation of %s, which is left in the cloud because %s", name, why)}
	return step
}

func reportOrphanDeleted(f *Facts) *Step {
	if f.Kind.StoredState && !took(f, Release) {
		return once(f, Release)
	}
	step := rest(UntilAsked)
	step.Event = &Event{Reason: api.ReasonDeleted, Message: fmt.Sprintf(
		"The object was removed during the creation of %s, which is deleted again", f.Spec.Identity.Ref)}
	return step
}
