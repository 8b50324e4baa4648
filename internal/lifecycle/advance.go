package lifecycle

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// Advance adds to the facts what a step's outcome tells.
func Advance(f *Facts, step Step, out Outcome) {
	if step.Op == Search {
		f.Pass.searchBegan = f.Now
	}
	f.Now, f.Status = out.Now, *step.Status
	if !took(f, step.Op) {
		f.Pass.taken = append(slices.Clip(f.Pass.taken), step.Op)
	}
	if effect := effects[step.Op]; effect != nil {
		out.Err = effect(f, step, out)
	}
	switch {
	case errors.Is(out.Err, ErrGone) && f.Pass.created && f.Pass.Phase != Orphaned:
		enterPhase(f, Orphaned)
		f.Pass.Ended, f.Pass.Failure, f.Cluster.Edited = false, nil, out.Cluster.Edited
	case out.Err != nil && !f.Pass.Ended:
		f.Pass.Failure = errors.Join(f.Change.Err, out.Err)
		withdrawUnsent(f, step.Op)
	case out.Err == nil && step.Event != nil:
		f.Pass.Events = append(f.Pass.Events, *step.Event)
	}
	if !f.Pass.Ended {
		keepUnsaved(f)
	}
}

// keepUnsaved leaves the record of a change where the next pass finds it, even after a panic.
func keepUnsaved(f *Facts) {
	if f.Pass.Committed && f.Status.Record.Version != 0 {
		f.Memory.Unfinished.Unsaved = new(f.Status.Record)
	}
}

// effects say what each step's outcome adds. Each returns the error that ends the pass,
// if any. A step without one only has to succeed.
var effects = map[Op]func(*Facts, Step, Outcome) error{
	Proceed: proceeded, Wait: ended, Done: ended,
	OpenState: stateOpened, Translate: translated, LookUp: lookedUp,
	Read: wasRead, ReadHealth: healthRead, Decode: decoded, Search: searched, Plan: planned,
	CheckContenders: contended, Apply: applied, Delete: deleted, Resume: resumed, Release: releaseFailed, StoreState: stateStored,
	CheckCredentials: func(f *Facts, _ Step, out Outcome) error {
		f.Spec.Binding, f.Spec.Identity = out.Binding, f.Status.Record.Identity
		return out.Err
	},
	CheckDependencies: func(f *Facts, _ Step, out Outcome) error {
		f.Spec.Targets.Unhealthy = out.Targets.Unhealthy
		return out.Err
	},
	LoadState: func(f *Facts, _ Step, out Outcome) error {
		f.Memory.State = out.State
		return out.Err
	},
	TranslateAnew: func(f *Facts, _ Step, out Outcome) error {
		f.Spec.Anew, f.Spec.AnewFault = out.Desired, out.Err
		return nil
	},
	CheckOwner: func(f *Facts, _ Step, out Outcome) error {
		f.Cluster.Owner = out.Cluster.Owner
		f.Memory.Uncontested = out.Err == nil && out.Cluster.Owner == nil && f.Object.Claim != nil
		return out.Err
	},
	CheckDefinition: func(f *Facts, _ Step, out Outcome) error {
		f.Cluster.DefinitionGone = out.Cluster.DefinitionGone
		return out.Err
	},
	CheckDependants: func(f *Facts, _ Step, out Outcome) error {
		f.Cluster.Dependants, f.Cluster.Unlistable = out.Cluster.Dependants, out.Cluster.Unlistable
		return out.Err
	},
	CheckSharers: func(f *Facts, _ Step, out Outcome) error {
		f.Cluster.UnreadSharers, f.Cluster.Unlistable = out.Cluster.UnreadSharers, out.Cluster.Unlistable
		if f.Cluster.UnreadSharers {
			f.Memory.Unfinished.ShareWaits++
		}
		return out.Err
	},
	CheckGuardrails: guardrailsChecked, OpenSavedRecord: predecessorOpened, OpenOwner: predecessorOpened,
	CheckSiblings: func(f *Facts, _ Step, out Outcome) error {
		f.Cluster.Siblings = out.Cluster.Siblings
		return out.Err
	},
	CheckContents: func(f *Facts, _ Step, out Outcome) error {
		f.Cluster.Contents, f.Cluster.UnlistableContents = out.Cluster.Contents, out.Cluster.UnlistableContents
		return out.Err
	},
	CheckUsers: func(f *Facts, _ Step, out Outcome) error {
		f.Cluster.User, f.Cluster.LiveUsers = out.Cluster.User, out.Cluster.LiveUsers
		return out.Err
	},
	CheckDeleteLimit: func(f *Facts, _ Step, out Outcome) error {
		f.Cluster.DeleteAfter, f.Cluster.DeleteLimit = out.Cluster.DeleteAfter, out.Cluster.DeleteLimit
		f.Memory.Unfinished.MayDelete = out.Err == nil && out.Cluster.DeleteAfter == 0
		return out.Err
	},
	CheckLeader: func(f *Facts, _ Step, out Outcome) error {
		f.Pass.Committed = f.Pass.Committed || out.Err == nil
		return out.Err
	},
	PlanRequest: func(f *Facts, _ Step, out Outcome) error {
		if f.Change.Request = out.Plan; f.Resource.Exists() && out.Plan.Action != engine.Update {
			// Pontoon's own labels are no reason to replace a resource.
			f.Change.Request = f.Change.Plan
		}
		return out.Err
	},
	StoreClaim: func(f *Facts, _ Step, out Outcome) error {
		f.Status.Trusted = f.Status.Trusted || out.Err == nil
		return out.Err
	},
}

func enterPhase(f *Facts, phase Phase) { f.Pass.Phase, f.Pass.taken = phase, nil }

func warnf(f *Facts, reason, format string, args ...any) {
	f.Pass.Events = append(f.Pass.Events, Event{Warning: true, Reason: reason, Message: fmt.Sprintf(format, args...)})
}

func proceeded(f *Facts, step Step, _ Outcome) error {
	if step.Phase == "" {
		return nil
	}
	from := f.Pass.Phase
	enterPhase(f, step.Phase)
	f.Pass.fate = step.fate
	switch {
	case step.Phase == Sending:
		beginSending(f, from)
	case from == Recording:
		f.Spec.Sent, f.Change.trace.returned = f.Status.Record.Memory, f.Resource.Values()
	}
	return nil
}

// ended notes how the pass ended, once its status is stored.
func ended(f *Facts, step Step, out Outcome) error {
	f.Pass.Ended = true
	m, v := &f.Memory, step.Verdict
	switch {
	case out.Err != nil:
		keepUnsaved(f)
	case v.Until == UntilFirstTimer:
		m.Visited, m.Outputs = true, f.Object.Versions.Outputs
	case !v.Quiet():
		m.Unfinished.Unsaved, m.Unfinished.ShareWaits = nil, 0
		m.Visited, m.Outputs, m.Settled = true, out.Versions.Outputs, ""
		if v.steady && f.Change.Plan.Basis == "" && out.Versions.Whole != 0 {
			m.Settled = situation(f, out.Versions.Whole)
		}
		if step.Op == Done {
			m.Unfinished = Unfinished{}
		}
	}
	return out.Err
}

func stateOpened(f *Facts, _ Step, out Outcome) error {
	if out.Identity == nil {
		return out.Err
	}
	// The state is stored before the identity is, so it can supply a missing one.
	switch r := &f.Status.Record; {
	case !r.IsClaimed():
		*r = api.Record{Pin: api.Pin{Version: api.FormatVersion, Identity: *out.Identity}}
	case r.Identity.Ref == "":
		r.Identity, r.Exists, r.Creating = *out.Identity, true, nil
	}
	f.Spec.Stored, f.Spec.Identity = true, f.Status.Record.Identity
	return out.Err
}

func translated(f *Facts, _ Step, out Outcome) error {
	if f.Spec.Fault = out.Err; out.Err == nil {
		f.Spec.Targets.Unhealthy = cmp.Or(f.Spec.Targets.Unhealthy, out.Targets.Unhealthy)
		f.Spec.Targets.Recreated = out.Targets.Recreated
		useSpec(f, out)
	}
	return nil
}

func useSpec(f *Facts, out Outcome) {
	r, id := &f.Status.Record, out.Desired.Identity()
	if f.Pinned() == nil && (r.Version == 0 || id.Ref == "" || r.Identity.Ref != id.Ref) {
		// The object owns nothing, and may now name another resource.
		f.Memory.State = engine.State{}
	}
	f.Spec.Desired, f.Spec.Fault, f.Spec.Identity = out.Desired, nil, id
	if f.Spec.Inputs = inputsDigest(f); r.IsClaimed() {
		f.Spec.Sent = r.Memory
	}
	f.Spec.Restored = f.Spec.Sent == nil && arrivedManaged(f)
}

// wasRead keeps the remembered state of a resource that is missed: absence is only the provider's claim.
func wasRead(f *Facts, step Step, out Outcome) error {
	if f.Pass.Phase == Preparing {
		dropUnusedName(f, out)
		return nil
	}
	f.Resource = Resource{State: out.State, ReadAt: f.Now, Fresh: step.Last.IsZero()}
	if out.Err == nil && !f.Resource.Exists() && unidentified(f) && !f.Memory.State.IsZero() {
		// That state was the only trace of a creation, which is now in doubt again.
		f.Memory.State = engine.State{}
		return ErrStale
	}
	if f.Pass.Phase == Inspecting {
		f.Change.Plan = engine.Plan{}
		recallFinished(f)
	}
	if u := &f.Memory.Unfinished; out.Err == nil && f.Pass.Phase == Deleting {
		noteAbsence(u, f.Resource)
	}
	return out.Err
}

func decoded(f *Facts, _ Step, out Outcome) error {
	if !f.Resource.State.Equal(f.Memory.State) {
		f.Memory.Settled = ""
	}
	f.Memory.State = f.Resource.State
	if out.Err != nil {
		return out.Err
	}
	f.Resource.Description, f.Spec.Identity = out.Description, out.Description.Identity
	f.Status.Fields = keepRecorded(f.Status, out.Description.Fields)
	relearn(f)
	// Only a resource that the object may own is recorded as its own.
	if r := &f.Status.Record; f.Pass.Phase == Recording && f.Spec.Identity.Ref != "" {
		r.Identity, r.Exists, r.Creating = f.Spec.Identity, true, nil
		if f.Change.Err != nil && !f.Kind.StoredState {
			// The state of a failed creation may claim values that never reached the cloud.
			f.Memory.State = engine.State{}
		}
	}
	return nil
}

func planned(f *Facts, _ Step, out Outcome) error {
	if f.Pass.Phase == Verifying {
		noteSurvivor(f, out)
		f.Change.Plan.Unverified = out.Plan.Unverified
	} else {
		f.Change.Plan, f.Change.Changes = out.Plan, out.Changes
	}
	return out.Err
}
