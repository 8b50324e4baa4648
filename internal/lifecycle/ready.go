package lifecycle

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pontoon-dev/pontoon/internal/api"
)

func claimIfUnchanged(f *Facts) *Step {
	if took(f, StoreClaim) || f.Pass.Committed {
		return nil
	}
	return once(f, StoreClaim).with(claimed(f))
}

func storeOutputs(f *Facts) *Step {
	if !f.Resource.Exists() {
		return nil
	}
	return once(f, StoreOutputs)
}

func reportRepair(f *Facts) *Step {
	if !f.Change.Drift || !hasChanged(f) || took(f, Proceed) {
		return nil
	}
	event := &Event{Reason: api.EventDriftRepaired, Message: "Set back what had changed in the cloud: " + Paths(f.Change.Changes, false)}
	if f.Change.creation {
		event.Message = "Created the resource again, as it had been deleted in the cloud"
	}
	return &Step{Op: Proceed, Event: event}
}

// converged records that the resource matches the object.
func converged(f *Facts) Status {
	s := f.Status
	if f.Settings.Mode != api.Observe {
		s = remembering(f, spent(f, s))
	}
	r := &s.Record
	r.Inputs, r.Meta, r.Applying, r.Unhealthy = f.Spec.Inputs, f.Object.Versions.Meta, nil, false
	r.Failure, r.TargetsRecreated = "", f.Spec.Targets.Recreated
	return s
}

func becomeReady(f *Facts) *Step {
	// What a creation returns has not been compared with the spec.
	verdict := Verdict{Reason: api.ReasonUpToDate, Message: "The resource is up to date", Normal: true, steady: !f.Change.creation}
	s := converged(f)
	if s.Record.Finished != "" {
		verdict.Message += ", as it was last seen before it finished"
	}
	if memory := s.Record.Memory; memory != nil && len(memory.Unverified) > 0 {
		verdict.Message += ", as far as a read shows; not verified: " + strings.Join(memory.Unverified, ", ")
	}
	return (&Step{Op: Done, Verdict: &verdict}).with(s)
}

// Usable reports whether references resolve to an object that has this status and is not
// being deleted. If only its resource's health keeps it from being Ready, they do.
func Usable(status *api.Status) bool {
	r, ready := status.Record, status.Ready()
	switch {
	case r == nil:
		return false
	case ready.Reason == api.ReasonPaused, ready.Reason == api.ReasonDrifted, ready.Reason == api.ReasonAwaitingApproval:
		return r.Exists
	case ready.Reason == api.ReasonUnhealthy:
		return r.Unhealthy
	case ready.Reason == api.ReasonUpdating:
		return r.Unhealthy && r.Applying == nil
	}
	return ready.Status == metav1.ConditionTrue
}
