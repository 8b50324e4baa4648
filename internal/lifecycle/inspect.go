package lifecycle

import (
	"fmt"
	"strconv"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

func readResource(f *Facts) *Step {
	if took(f, Read) {
		return nil
	}
	return &Step{Op: Read, Last: f.Memory.State}
}

func decodeResource(f *Facts) *Step {
	if !f.Resource.Exists() || f.Resource.Description != nil {
		return nil
	}
	return &Step{Op: Decode}
}

// situation digests all that decides a pass, but for the resource's state.
func situation(f *Facts, whole uint64) string {
	health := healthOf(f)
	return f.Spec.Inputs + Checksum(strconv.FormatUint(whole, 16)+fmt.Sprint(health, f.Spec.Targets.Recreated))
}

func restIfUnchanged(f *Facts) *Step {
	same := f.Resource.Exists() && f.Resource.State.Equal(f.Memory.State) && intact(f) && !leased(f)
	if !same || took(f, Plan) || f.Memory.Settled != situation(f, f.Object.Versions.Whole) {
		return nil
	}
	return rest(UntilRecheck)
}

// refuseAdoption leaves alone a resource that others made, if the object says never.
func refuseAdoption(f *Facts) *Step {
	r := &f.Status.Record
	ours := r.IsClaimed() && (r.Exists || r.Creating != nil)
	if !f.Resource.Exists() || ours || !f.Settings.NeverAdopt || f.Settings.Mode == api.Observe {
		return nil
	}
	return stop(api.ReasonUpdateFailed, UntilRecheck,
		"%s already exists, and annotation %s is never; it is left alone", f.Spec.Identity.Ref, api.Adopt)
}

// compare does not plan a creation that no one will be shown: PlanRequest plans the one that is sent.
func compare(f *Facts) *Step {
	unseen := !f.Resource.Exists() && f.Settings.Mode == api.Manage && !f.Pass.Preview
	if f.Change.Plan.Action != "" || unseen {
		return nil
	}
	return &Step{Op: Plan}
}

// neededAction is what it takes to make the resource match the spec.
func neededAction(f *Facts) engine.Action {
	switch {
	case !f.Resource.Exists():
		return engine.Create
	case f.Pass.Phase == Replacing:
		return engine.Replace
	}
	return f.Change.Plan.Action
}

// rereadBeforeAsking rests a plan that waits for a person on a read from scratch, so
// that its ID is the same after a restart and no stale memory costs a resource.
func rereadBeforeAsking(f *Facts) *Step {
	action := neededAction(f)
	waits := action == engine.Replace || action == engine.Update && f.Settings.Mode != api.Manage
	if !waits || f.Resource.Fresh || f.Kind.StoredState {
		return nil
	}
	return &Step{Op: Read}
}

// observeOnly records the identity, so that references resolve, but claims nothing.
func observeOnly(f *Facts) *Step {
	if f.Settings.Mode != api.Observe {
		return nil
	}
	s := f.Status
	if !s.Record.IsClaimed() {
		pin := api.Pin{Version: api.FormatVersion, Identity: f.Spec.Identity, Exists: f.Resource.Exists()}
		s.Record, s.Trusted = api.Record{Pin: pin, Unhealthy: s.Record.Unhealthy}, true
	} else if s.Record.Identity.Ref == "" {
		s.Record.Identity = f.Spec.Identity
	}
	return proceed(Observing).with(s)
}

func recordExistence(f *Facts) *Step {
	s := f.Status
	r := &s.Record
	if !r.IsClaimed() || !f.Resource.Exists() || r.Exists && r.Creating == nil {
		return nil
	}
	if r.Exists, r.Creating = true, nil; r.Identity.Ref == "" {
		r.Identity = f.Spec.Identity
	}
	return note(s)
}

func chooseChange(f *Facts) *Step {
	switch action := neededAction(f); {
	case action == engine.Create:
		return proceed(Creating)
	case action == engine.Replace, mayStartOver(f) && f.Settings.Replace == planID(f, engine.Replace):
		return proceed(Replacing)
	case action != engine.None, f.Settings.Mode == api.Manage && f.Lease().Due():
		return proceed(Updating)
	}
	return proceed(Settling)
}

func reportDrift(f *Facts) *Step {
	if neededAction(f) == engine.None {
		return nil
	}
	s := proposing(f, neededAction(f))
	message := fmt.Sprintf("the mode is observe, so nothing is written; managing the resource would %s", summary(s.Plan))
	return stop(api.ReasonDrifted, UntilRecheck, "%s", message).steadily().with(s)
}
