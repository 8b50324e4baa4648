package lifecycle

import (
	"errors"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

func beginSending(f *Facts, from Phase) {
	r := &f.Status.Record
	sameInputs := r.IsClaimed() && r.Inputs == f.Spec.Inputs
	switch {
	case from == Replacing, from == Awaiting:
		f.Status, f.Change.replacement = spent(f, f.Status), true
		becomeSuccessor(f)
	case from == Creating && isLost(f):
		becomeSuccessor(f)
	case from == Creating:
		f.Change.Drift = sameInputs && r.Exists
		if f.Change.recreates = r.Exists && !isApplying(f, engine.Create) && !f.Kind.Part; f.Change.recreates {
			r.Recreated++
		} else if r.Exists && f.Settings.Accept+f.Settings.Replace != "" {
			f.Status = spent(f, f.Status) // It was given for the resource that is gone.
		}
		// An adoption that was cut short has stored no state, and none is due before this creation's.
		r.Exists = r.Exists && (!f.Kind.StoredState || StateIsDue(f))
	default:
		f.Change.Drift = sameInputs && len(f.Change.Changes) > 0 && !f.Change.Plan.Upgrade
	}
	if f.Change.earlier = *r; !f.Resource.Exists() {
		f.Spec.Sent = nil
	}
	if f.Spec.Identity.Ref == "" {
		f.Memory.State = engine.State{} // It would pass for what the creation returned.
	}
	f.Change.trace = trace{before: f.Resource.Values(), sent: f.Spec.Sent}
}

// careful reports whether a creation's intent must be in the identity annotation too: because
// repeating it would double the resource, or because the result must later be told from a
// resource that someone else made.
func careful(f *Facts) bool {
	return f.Spec.Desired != nil && f.Spec.Desired.ServerNamed() || f.Kind.StoredState || f.Settings.NeverAdopt
}

// OwnerToken labels the resource that this pass creates, if anything needs to.
func (f *Facts) OwnerToken() string {
	if f.Resource.Exists() || !careful(f) {
		return ""
	}
	return f.Token
}

func storeClaim(f *Facts) *Step {
	if took(f, StoreClaim) {
		return nil
	}
	claimant := *f
	if r := &claimant.Status.Record; !f.Resource.Exists() {
		r.Memory, r.Inputs, r.Creating = nil, "", nil
		if careful(f) {
			r.Creating = newIntent(f)
		}
	}
	return once(f, StoreClaim).with(claimed(&claimant))
}

func newIntent(f *Facts) *api.Intent {
	return &api.Intent{Token: f.Token, Time: metav1.NewTime(f.Now.Truncate(time.Second)), Search: searchDigest(f, f.Token)}
}

func skipEmptyRequest(f *Facts) *Step {
	if !f.Resource.Exists() || f.Change.Request.Action != engine.None {
		return nil
	}
	return proceed(Settling)
}

// reserveState makes the Secret before a creation, so that a quota, a missing right or a
// namespace's deletion stops the creation and not the saving of its result. The state of
// a resource that only seems gone is kept. That of a predecessor goes, which is why the intent comes first.
func reserveState(f *Facts) *Step {
	if !f.Kind.StoredState || !f.Memory.State.IsZero() {
		return nil
	}
	return once(f, ReserveState)
}

// storeIntent is the last write that an edit can stop.
func storeIntent(f *Facts) *Step {
	if took(f, StoreIntent) {
		return nil
	}
	s, step := anticipating(f), once(f, StoreIntent)
	if earlier := s.Record.Applying; earlier == nil || earlier.Inputs != f.Spec.Inputs {
		s.Record.Failure = ""
	}
	if f.Change.recreates {
		step.Event = &Event{Warning: true, Reason: api.EventResourceLost, Message: f.Spec.Identity.Ref +
			" was deleted in the cloud, and any data that it held is gone; a new, empty one is being created"}
	}
	switch {
	case !f.Resource.Exists():
		s.Record.Applying = &api.Attempt{Action: engine.Create, Inputs: f.Spec.Inputs}
	case !isApplying(f, engine.Create) && len(f.Change.Changes) > 0:
		s.Record.Applying = &api.Attempt{Action: engine.Update, Inputs: f.Spec.Inputs}
	}
	// Renewing a lease is no change to the user, and a retry keeps on show the error that it retries.
	if visible := !f.Resource.Exists() || len(f.Change.Changes) > 0; visible && !retrying(f) {
		step.Verdict = changing(f)
	}
	return step.with(s)
}

// retrying reports whether the object's condition is an error that this pass may mend.
func retrying(f *Facts) bool {
	permitted := f.Settings.Mode == api.AwaitApproval || f.Settings.Replace != ""
	return f.Object.Ready.Reason == f.FailedReason() && f.Object.Observed && !permitted
}

func isApplying(f *Facts, action engine.Action) bool {
	return f.Status.Record.Applying != nil && f.Status.Record.Applying.Action == action
}

// withdrawUnsent takes back an intent whose change was never sent. A creation's may already
// be stored, so this is recorded as firmly as a result would be, but only once the claim has shown
// that the pass saw the newest status. An older one would overwrite what it has missed.
func withdrawUnsent(f *Facts, failed Op) {
	if f.Pass.Phase != Sending || !took(f, StoreClaim) {
		return
	}
	if f.Status.Record.Creating != nil && !f.Resource.Exists() {
		f.Memory.Unfinished.Unsent = f.Token
		f.Pass.Committed = f.Pass.Committed || failed != StoreClaim
	}
	f.Status = withdrawn(f, f.Status)
}

func withdrawn(f *Facts, s Status) Status {
	s.Record.Creating, s.Record.Applying = f.Change.earlier.Creating, f.Change.earlier.Applying
	return s
}

func applied(f *Facts, _ Step, out Outcome) error {
	creation := !f.Resource.Exists()
	switch {
	case notePending(f, out.Err):
		f.Memory.Unfinished.MissingSince, f.Pass.created = time.Time{}, creation
	case creation:
		recordCreation(f, out)
	case out.Err != nil:
		f.Change.Err = fmt.Errorf("updating %s: %w", f.Spec.Identity.Ref, out.Err)
		if len(f.Change.Changes) > 0 {
			f.Change.Err = fmt.Errorf("%w (the change is to %.300s)", f.Change.Err, Paths(f.Change.Changes, false))
		}
		// Such a state may claim values that never reached the cloud, and no read corrects a finished job's.
		if !f.Kind.StoredState && !out.State.IsZero() {
			f.Memory.State, out.State = engine.State{}, engine.State{}
		} else if f.Status.Record.Finished != "" {
			out.State = engine.State{}
		}
	}
	if receipt := out.State.Receipt; receipt != "" {
		f.Status.Record.Receipt = f.Digests.Sum([]byte(receipt))
	}
	if !out.State.IsZero() {
		f.Resource = Resource{State: out.State, ReadAt: f.Now}
	}
	return nil
}

func recordCreation(f *Facts, out Outcome) {
	// Searches for an earlier creation say nothing of this one.
	f.Memory.Unfinished.MissingSince = time.Time{}
	refused := errors.Is(out.Err, engine.ErrRefused) && out.State.IsZero()
	f.Change.creation, f.Pass.created = true, !refused
	switch intent := f.Status.Record.Creating; {
	case refused && intent != nil && intent.Search != "" && f.Spec.Identity.Ref == "":
		f.Status.Record.Creating = &api.Intent{Token: intent.Token, Time: intent.Time, Search: intent.Search, Refused: true}
		f.Pass.created = true // The refusal may be of the provider's resend.
	case refused:
		f.Status = withdrawn(f, f.Status)
	case out.Err == nil && out.State.IsZero():
		out.Err = errors.New("the provider reported success but returned no resource")
	}
	if out.Err != nil {
		f.Change.Err = fmt.Errorf("creating the resource: %w", out.Err)
	}
}

func storeState(f *Facts) *Step {
	// An earlier pass may have stored this state with an identity that this one has not learnt.
	unnamed := f.Spec.Identity.Ref == "" && !f.Resource.Exists()
	if !f.Kind.StoredState || f.Memory.State.IsZero() || unnamed {
		return nil
	}
	return once(f, StoreState)
}

// storeStateOfCreation keeps the state of what a pass that was cut short has made. Once the record
// says that the resource exists, a missing state counts as lost.
func storeStateOfCreation(f *Facts) *Step {
	if !isApplying(f, engine.Create) || !f.Resource.Exists() {
		return nil
	}
	return storeState(f)
}

// searchAfterRefusal looks while the spec is still the one that was sent.
func searchAfterRefusal(f *Facts) *Step {
	if !inDoubt(f) || !f.Status.Record.Creating.Refused {
		return nil
	}
	return once(f, Search)
}

func reportFailedChange(f *Facts) *Step {
	if f.Change.Err == nil {
		return nil
	}
	s := f.Status
	if s.Record.Applying != nil {
		s.Record.Failure = f.Change.Err.Error()
	}
	return fail(f, f.Change.Err).with(s)
}

func recordSuccess(f *Facts) *Step {
	s := withHistory(f, remembering(f, spent(f, f.Status)))
	if f.Change.creation {
		s.Record.Applying, s.Record.Failure = nil, ""
		return proceed(Settling).with(s)
	}
	// What an earlier attempt left undone, such as starting a machine, this one may not have seen to.
	if isApplying(f, engine.Update) && f.Change.earlier.Applying == nil {
		s.Record.Applying = nil
	}
	return proceed(Verifying).with(s)
}
