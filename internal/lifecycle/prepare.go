package lifecycle

import (
	"errors"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

func waitWhilePaused(f *Facts) *Step {
	switch {
	case f.Namespace.Silenced:
		return rest(UntilAsked)
	case f.Object.BadSettings != nil:
		return fail(f, &kind.SpecError{Field: "metadata.annotations", Cause: f.Object.BadSettings.Error()})
	case f.Settings.Mode == api.Paused && f.Guardrails.modeBy != "":
		return pausedByGuardrail(f)
	case f.Settings.Mode == api.Paused:
		return expect(api.ReasonPaused, UntilWoken,
			"annotation %s is paused, here or on the namespace: no cloud call is made, and deletion waits", api.Mode)
	}
	return nil
}

func awaitDependencies(f *Facts) *Step {
	if len(f.Settings.DependsOn) == 0 {
		return nil
	}
	return once(f, CheckDependencies)
}

func openState(f *Facts) *Step {
	if !f.Kind.StoredState || !f.Memory.State.IsZero() && f.Status.Record.IsClaimed() {
		return nil
	}
	return once(f, OpenState)
}

// StateIsDue reports whether the state Secret must hold a state. An adoption claims the resource
// before it stores one, and if it was cut short there, the resource is simply read again.
func StateIsDue(f *Facts) bool {
	s := &f.Status
	adopting := s.Trusted && !f.Kind.StateOnly && s.Record.Inputs == "" && len(s.History) == 0 && !isApplying(f, engine.Create)
	return s.Record.Exists && !adopting
}

func loadState(f *Facts) *Step {
	if !f.Spec.Stored {
		return nil
	}
	return once(f, LoadState)
}

// Pinned is the identity that the spec must agree with, or nil if it may name any resource.
func (f *Facts) Pinned() *engine.Identity {
	if !f.Status.Record.IsClaimed() && !f.Spec.Stored {
		return nil
	}
	return new(f.Status.Record.Identity)
}

// checkUnusedName lets a user correct a name or project that never came to exist. An
// annotation alone does not say that it never did.
func checkUnusedName(f *Facts) *Step {
	r := &f.Status.Record
	unused := f.Status.Trusted && r.IsClaimed() && !r.Exists && (r.Creating == nil || r.Creating.Refused)
	switch found := f.Spec.Stored || !f.Memory.State.IsZero(); {
	case !unused || found || !invalid(f.Spec.Fault):
		return nil
	case !took(f, TranslateAnew):
		return once(f, TranslateAnew)
	case f.Spec.AnewFault != nil:
		return nil
	}
	return once(f, Read)
}

// dropUnusedName gives up the claim if the read of the old name found nothing.
func dropUnusedName(f *Facts, out Outcome) {
	if out.Err != nil || !out.State.IsZero() {
		return
	}
	r := &f.Status.Record
	if r.Applying != nil || r.Creating != nil {
		warnf(f, api.EventResourceOrphaned, "The object now names another resource. An earlier creation of %s "+
			"did not succeed, and nothing is found there; if it appears later, delete it", r.Identity.Ref)
	}
	r.Claimed, r.Memory, r.Applying, r.Creating, f.Memory.Uncontested = nil, nil, nil, nil, false
	useSpec(f, Outcome{Desired: f.Spec.Anew})
}

func refuseFaultySpec(f *Facts) *Step {
	switch {
	case f.Spec.Fault != nil:
		return fail(f, f.Spec.Fault)
	case f.Settings.LeaseRequired && !f.Kind.Leasable:
		cause := api.ConflictPrevention + " cannot be resource: this kind has no labels to hold a lease"
		return fail(f, &kind.SpecError{Field: "metadata.annotations", Cause: cause})
	}
	return nil
}

// Refuted reports whether the object's own spec contradicts its identity annotation,
// which then claims nothing.
func (f *Facts) Refuted() bool {
	return !f.Status.Trusted && errors.As(f.Spec.Fault, new(*kind.SpecError))
}

// A Need says why a pass must go to the cloud.
type Need int

// The needs, the most urgent last.
const (
	NoNeed Need = iota
	TimerDue
	NotReady
	OutputChanged
	Edited
)

// Need is NoNeed for an object that is Ready with the inputs that it has now. Such an
// object waits for its timer, even after a restart.
func (f *Facts) Need() Need {
	o, r, restarted := &f.Object, &f.Status.Record, !f.Memory.Visited
	switch {
	case o.Touched:
		return Edited
	case o.Ready.Status != metav1.ConditionTrue || !f.Status.Trusted:
		return NotReady
	case !o.Observed || r.Inputs != f.Spec.Inputs || r.Meta != o.Versions.Meta || !intact(f):
		return Edited
	case r.TargetsRecreated != f.Spec.Targets.Recreated, restarted && (r.Poked != o.Versions.Poke || o.Versions.OutputMissing),
		!restarted && f.Memory.Outputs != o.Versions.Outputs:
		return OutputChanged
	case !restarted && o.TimerDue:
		return TimerDue
	}
	return NoNeed
}

// intact reports whether the object has all that its claim needs stored.
func intact(f *Facts) bool {
	r, o := &f.Status.Record, &f.Object
	unrecorded := slices.ContainsFunc(o.DependantKinds, func(k string) bool { return !slices.Contains(r.DependantKinds, k) })
	return (!r.IsClaimed() || o.Finalizer && o.Annotated && !unrecorded) && f.Memory.Unfinished.Unsaved == nil
}

func restUntilDue(f *Facts) *Step {
	switch {
	case f.Need() != NoNeed:
		return nil
	case f.Memory.Visited:
		return rest(UntilTimer)
	}
	return rest(UntilFirstTimer)
}
