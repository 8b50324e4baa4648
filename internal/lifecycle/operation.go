package lifecycle

import (
	"errors"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// An operation is polled after a quarter of its age, within these bounds.
const (
	shortestPoll = 500 * time.Millisecond
	longestPoll  = 30 * time.Second
)

// A resumption is an operation that has ended.
type resumption struct {
	*api.Operation
	// current is set if the object still asks for what the operation was given.
	current bool
}

func operating(f *Facts) bool {
	return f.Status.Record.IsClaimed() && f.Status.Record.Operation != nil
}

// hasChanged reports whether the pass knows of a write to the cloud, whichever pass sent it.
func hasChanged(f *Facts) bool { return f.Pass.Committed || f.Change.resumed.Operation != nil }

// resumeOperation comes before any fault in the spec, which may be mended only once the outcome is known.
func resumeOperation(f *Facts) *Step {
	if !operating(f) {
		return nil
	}
	return proceed(Awaiting)
}

// notePending records the operation that a write's error names, if it names one, with all
// that is needed to finish this pass's work when the spec may be another.
func notePending(f *Facts, err error) bool {
	pending, ok := errors.AsType[*engine.PendingError](err)
	if !ok {
		return false
	}
	op := &api.Operation{Operation: pending.Operation, Time: metav1.NewTime(f.Now.Truncate(time.Second))}
	if !f.Object.Deleting {
		op.Inputs = f.Spec.Inputs
	}
	if op.Action != engine.Delete {
		op.Memory, op.Changes, op.Drift = new(f.Spec.Desired.Memory(f.KindPass())), f.Change.Changes, f.Change.Drift
	}
	if retrying(f) {
		op.Retries = f.Object.Ready.Message
	}
	f.Status.Record.Operation = op
	return true
}

// awaitOperation ends the pass while the cloud is at work. A retry keeps on show the error that it retries.
func awaitOperation(f *Facts) *Step {
	if !operating(f) {
		return nil
	}
	op := f.Status.Record.Operation
	v := Verdict{
		Reason: busyReason(f), Normal: true, Until: UntilPoll, After: min(max(f.Now.Sub(op.Time.Time)/4, shortestPoll), longestPoll),
		Message: fmt.Sprintf("Waiting for the cloud to %s the resource, in %s", op.Action, op.Name),
	}
	switch deleting := f.Object.Deleting; {
	case deleting && op.Action != engine.Delete:
		v.Message += "; the deletion comes after that"
	case !deleting && op.Inputs != f.Spec.Inputs:
		v.Message += "; the edit comes after that"
	case op.Retries != "":
		v.Reason, v.Message, v.Normal = f.FailedReason(), op.Retries, false
	}
	return wait(v)
}

func busyReason(f *Facts) string {
	if f.Object.Deleting {
		return api.ReasonDeleting
	}
	return api.ReasonUpdating
}

// skipLeaseOperation does not wait for the renewal of a lease, which is no change to the user.
// The next read shows whether it worked.
func skipLeaseOperation(f *Facts) *Step {
	s := f.Status
	if !operating(f) || s.Record.Operation.Action != engine.Update || len(f.Change.Changes) > 0 {
		return nil
	}
	s.Record.Operation = nil
	return proceed(Settling).with(s)
}

func resumed(f *Facts, _ Step, out Outcome) error {
	if pending, ok := errors.AsType[*engine.PendingError](out.Err); ok && pending.Cause == nil {
		return nil
	} else if ok || quietly(out.Err) {
		return out.Err
	}
	op := f.Status.Record.Operation
	f.Change.earlier, f.Status.Record.Operation = f.Status.Record, nil
	f.Change.resumed = resumption{op, !f.Object.Deleting && f.Spec.Fault == nil && op.Inputs == f.Spec.Inputs}
	if op.Action == engine.Delete {
		if out.Err != nil {
			return fmt.Errorf("deleting %s: %w", f.Spec.Identity.Ref, out.Err)
		}
		return nil
	}
	f.Change.Changes, f.Change.Drift, f.Change.creation = op.Changes, op.Drift, op.Action == engine.Create
	f.Resource = Resource{State: out.State, ReadAt: f.Now}
	switch {
	case out.Err != nil && f.Change.creation:
		f.Change.Err = fmt.Errorf("creating the resource: %w", out.Err)
	case out.Err != nil:
		f.Change.Err = fmt.Errorf("updating %s: %w", f.Spec.Identity.Ref, out.Err)
	}
	return nil
}

// stateStored keeps an operation on record until its result is safe, so that the next pass asks for that again.
func stateStored(f *Facts, _ Step, out Outcome) error {
	if out.Err != nil && f.Pass.Phase == Recording && !f.Pass.Committed {
		f.Status.Record = f.Change.earlier
	}
	return out.Err
}

func releaseAfterOperation(f *Facts) *Step {
	if f.Change.resumed.Action != engine.Delete || !f.Object.Deleting {
		return nil
	}
	return release(MessageDeleted)
}

// createSuccessor makes the second half of a replacement, if its permission still fits the spec.
func createSuccessor(f *Facts) *Step {
	switch r := f.Change.resumed; {
	case r.Action != engine.Delete:
		return nil
	case !r.current:
		return lookAgain(f).with(spent(f, f.Status))
	}
	if step := requireSuccessor(f); step != nil {
		return step
	}
	return proceed(Sending)
}

// recordOperation remembers what the operation was given, which the spec may no longer say.
// Its result may be old by now, so even a creation is read back before it counts.
func recordOperation(f *Facts) *Step {
	r := f.Change.resumed
	if r.Operation == nil {
		return nil
	}
	s := withHistory(f, spent(f, f.Status))
	if s.Record.Memory = r.Memory; isApplying(f, r.Action) {
		s.Record.Applying, s.Record.Failure = nil, ""
	}
	if !r.current {
		return lookAgain(f).with(s)
	}
	return proceed(Verifying).with(s)
}

// lookAgain stores an operation's outcome, and leaves what the object asks for now to a new pass.
func lookAgain(f *Facts) *Step {
	return wait(Verdict{Reason: busyReason(f), Normal: true, Until: UntilPoll, After: shortestPoll, Message: "An earlier change has ended"})
}
