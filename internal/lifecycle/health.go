package lifecycle

import (
	"errors"
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

func checkHealth(f *Facts) *Step {
	if f.Kind.Health == nil && !f.Kind.ReportsStatus || !f.Resource.Exists() || f.Resource.Health != nil {
		return nil
	}
	if step := decodeResource(f); step != nil {
		return step
	}
	return &Step{Op: ReadHealth}
}

// explainAbsence asks the API about what the provider calls gone, where that may be a
// job that has ended, or a resource that it cannot see.
func explainAbsence(f *Facts) *Step {
	if f.Resource.Exists() || f.Resource.Health != nil || f.Spec.Identity.Ref == "" || !f.Kind.Health.DoubtsAbsence() {
		return nil
	}
	return &Step{Op: ReadHealth}
}

func healthRead(f *Facts, _ Step, out Outcome) error {
	if f.Resource.Health = &out.Health; out.Description != nil {
		f.Status.Fields = keepRecorded(f.Status, out.Description.Fields)
	}
	switch {
	case errors.Is(out.Err, kind.ErrUnreadable):
		return &Verdict{
			Reason: api.ReasonDependencyNotReady, Until: UntilBackoff,
			Message: fmt.Sprintf("The resource cannot be read, so nothing is changed: %v", out.Err),
		}
	case errors.Is(out.Err, engine.ErrAbsent) && !f.Resource.Exists():
		return nil
	case out.Health.State == kind.Finished:
		f.Status.Record.Finished = out.Health.Reported
		recallFinished(f)
	}
	return out.Err
}

// recallFinished has a job that has done its work stand as it was last seen, so that it is not run again.
func recallFinished(f *Facts) {
	if state := f.Status.Record.Finished; state != "" && !f.Memory.State.IsZero() {
		f.Resource.State, f.Resource.Description = f.Memory.State, nil
		f.Resource.Health = &kind.Health{State: kind.Finished, Reported: state}
	}
}

func healthOf(f *Facts) kind.Health {
	if f.Resource.Health == nil {
		return kind.Health{}
	}
	return *f.Resource.Health
}

// starting reports whether the resource has yet to work, or to finish a change whose end no
// pass has seen. Any other that is pending is under maintenance, which does not take Ready away.
func starting(f *Facts) bool {
	r := &f.Status.Record
	isNew := r.Inputs == "" && (f.Change.creation || f.Object.Ready.Status != metav1.ConditionTrue)
	return healthOf(f).State == kind.Pending && (isNew || r.Unhealthy || r.Applying != nil)
}

func stillStarting(f *Facts) *Step {
	return expect(api.ReasonUpdating, UntilBackoff, "The resource is not working yet. %s", healthOf(f).Message)
}

// awaitRunningCreation sends nothing to a resource that the cloud is still making for a pass
// that was cut short, unless the user has edited the object since.
func awaitRunningCreation(f *Facts) *Step {
	if !isApplying(f, engine.Create) || f.Status.Record.Applying.Inputs != f.Spec.Inputs || !starting(f) {
		return nil
	}
	return stillStarting(f)
}

// incomplete reports whether a change that failed or was cut short has left steps undone
// that no update repeats. They may delete or overwrite, and the resource may be in use by now.
func incomplete(f *Facts) bool {
	attempt, d := f.Status.Record.Applying, f.Resource.Description
	return attempt != nil && !attempt.Accepted && d != nil && len(d.Missing) > 0
}

// botched reports whether a creation has left a resource that is incomplete or has never worked.
func botched(f *Facts) bool {
	return isApplying(f, engine.Create) && (incomplete(f) || healthOf(f).State == kind.Failed)
}

// mayStartOver reports whether a person may have a resource replaced although no field calls for that.
func mayStartOver(f *Facts) bool { return botched(f) && whyNotReplace(f) == "" }

func offerToStartOver(f *Facts, id string) string {
	if !mayStartOver(f) {
		return ""
	}
	return fmt.Sprintf("; or, to DELETE the resource and create another, set annotation %s to %q", api.Replace, id)
}

// lastFailure is a sentence with a space before it, or empty.
func lastFailure(f *Facts) string {
	if failure := f.Status.Record.Failure; failure != "" {
		return " The error was: " + strings.TrimRight(failure, ". \n") + "."
	}
	return ""
}

func diagnosis(f *Facts) string {
	return f.Spec.Identity.Ref + " does not work. " + healthOf(f).Message + lastFailure(f)
}

// proposingToAccept gives the status with the ID that accepts an incomplete change.
func proposingToAccept(f *Facts) Status {
	if isApplying(f, engine.Create) {
		return proposing(f, engine.Replace)
	}
	return proposing(f, engine.None)
}

func accepts(f *Facts) bool {
	return incomplete(f) && f.Settings.Accept == proposingToAccept(f).Plan.ID
}

// reportIncomplete waits for a running operation, and leaves a creation that ended in a failed state to reportHealth.
func reportIncomplete(f *Facts) *Step {
	if !incomplete(f) || accepts(f) || starting(f) || isApplying(f, engine.Create) && healthOf(f).State == kind.Failed {
		return nil
	}
	s, reason, change := proposingToAccept(f), api.ReasonUpdateFailed, "An update"
	if isApplying(f, engine.Create) {
		reason, change = api.ReasonCreateIncomplete, "The creation"
	}
	return stop(reason, UntilRecheck, "%s of %s failed or was cut short, so this may be left undone: %s.%s "+
		"Do that yourself and set annotation %s to %q%s.", change, f.Spec.Identity.Ref,
		strings.Join(f.Resource.Description.Missing, "; "), lastFailure(f), api.Accept, s.Plan.ID, offerToStartOver(f, s.Plan.ID),
	).steadily().with(s)
}

// reportHealth keeps the record of an unfinished change for as long as its resource does not work.
func reportHealth(f *Facts) *Step {
	if !starting(f) && healthOf(f).State != kind.Failed {
		return nil
	}
	next := *f
	next.Status = converged(f)
	r, earlier := &next.Status.Record, &f.Status.Record
	r.Unhealthy, r.Applying, r.Failure = true, earlier.Applying, earlier.Failure
	if accepts(f) {
		r.Applying = &api.Attempt{Action: r.Applying.Action, Inputs: r.Applying.Inputs, Accepted: true}
	}
	if starting(f) {
		return stillStarting(f).with(next.Status)
	}
	message := diagnosis(f)
	if mayStartOver(&next) {
		next.Status = proposing(&next, engine.Replace)
		message += " Its creation did not succeed. Mend the spec or the resource" + offerToStartOver(&next, next.Status.Plan.ID) + "."
	}
	return stop(api.ReasonUnhealthy, UntilBackoff, "%s", message).with(next.Status)
}
