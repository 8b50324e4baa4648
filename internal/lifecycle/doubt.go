package lifecycle

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// SettleTime is how long searches must find nothing before a creation with an unknown
// outcome is taken to have failed. Lists lag behind writes.
const SettleTime = 15 * time.Second

// inDoubt reports whether a creation may have made a resource that has no known ID. That is
// not so while the state that it returned is still in memory.
func inDoubt(f *Facts) bool { return unidentified(f) && f.Memory.State.IsZero() }

func unidentified(f *Facts) bool {
	r := &f.Status.Record
	return r.IsClaimed() && r.Creating != nil && f.Spec.Identity.Ref == ""
}

// resolveDoubt settles a creation whose outcome is unknown: it finds the resource, or makes
// sure that there is none, or stops until a person says.
func resolveDoubt(f *Facts) *Step {
	if !inDoubt(f) {
		return nil
	}
	intent := f.Status.Record.Creating
	search := searchDigest(f, intent.Token)
	switch {
	case intent.Token != "" && (intent.Token == f.Settings.RetryCreate || intent.Token == f.Memory.Unfinished.Unsent):
		return createdNothing(f)
	case intent.Refused && errors.Is(f.Pass.search, errors.ErrUnsupported):
		return createdNothing(f) // The refusal is all that there is to go by.
	case intent.Refused && search != intent.Search:
		return trustRefusal(f)
	case search == "" || errors.Is(f.Pass.search, errors.ErrUnsupported):
		return unconfirmed(f, UntilRecheck, "")
	case !took(f, Search):
		return once(f, Search)
	case len(f.Pass.candidates) > 0:
		return unconfirmed(f, UntilRecheck, " It may be "+strings.Join(f.Pass.candidates, " or ")+".")
	case !foundNothing(f):
		return searchFailed(f)
	case search != intent.Search:
		return unconfirmed(f, UntilRecheck, " The fields that it is found by have been edited since.")
	}
	return awaitSettling(f)
}

// foundNothing reports whether the search speaks against the resource's existence. A list
// that may be incomplete does so only beside the cloud's refusal of the creation.
func foundNothing(f *Facts) bool {
	intent := f.Status.Record.Creating
	return errors.Is(f.Pass.search, engine.ErrAbsent) || intent != nil && intent.Refused && errors.Is(f.Pass.search, engine.ErrNotListed)
}

func createdNothing(f *Facts) *Step {
	s := f.Status
	s.Record.Creating, s.Record.Applying = nil, nil
	return note(s)
}

// trustRefusal lets an edit cure a refused creation, although the search no longer finds what that would have made.
func trustRefusal(f *Facts) *Step {
	step := createdNothing(f)
	step.Event = &Event{Warning: true, Reason: api.EventResourceOrphaned, Message: fmt.Sprintf(
		"The creation sent at %s was refused, and cannot be searched for since the object's edit; if it made a resource all the same, delete that",
		f.Status.Record.Creating.Time.UTC().Format(time.RFC3339))}
	return step
}

func searchFailed(f *Facts) *Step {
	intent := f.Status.Record.Creating
	switch {
	case !intent.Refused:
		return unconfirmed(f, UntilBackoff, fmt.Sprintf(" Searching for it failed: %v.", f.Pass.search))
	case f.Object.Deleting:
		return keep(fmt.Sprintf("its creation was refused, and a search for it failed: %v", f.Pass.search))
	}
	return stop(api.ReasonUpdateFailed, UntilBackoff, "The cloud refused the creation, and the search that comes "+
		"before another try failed: %v. %s", f.Pass.search, howToConfirm(f, intent.Token))
}

func awaitSettling(f *Facts) *Step {
	left := min(SettleTime, SettleTime-f.Pass.searchBegan.Sub(f.Memory.Unfinished.MissingSince))
	switch {
	case left <= 0:
		return createdNothing(f)
	case f.Status.Record.Creating.Refused && f.Object.Observed && f.Object.Ready.Reason == f.FailedReason():
		// The refusal stays on show.
		return pause(left)
	}
	return wait(Verdict{
		Reason: busyReason(f), Normal: true, Until: UntilAfter, After: left,
		Message: "An earlier creation has an unknown outcome and has not been found; looking once more before going on",
	})
}

func unconfirmed(f *Facts, until Until, detail string) *Step {
	intent := f.Status.Record.Creating
	return stop(api.ReasonCreateUnconfirmed, until,
		"A creation sent at %s has an unknown outcome, so nothing more is created or deleted.%s %s",
		intent.Time.UTC().Format(time.RFC3339), lastFailure(f)+detail, howToConfirm(f, intent.Token))
}

// howToConfirm tells a person how to settle a creation in doubt.
func howToConfirm(f *Facts, token string) string {
	found := "put its ID in spec.resourceID. If not,"
	if f.Kind.StateOnly || f.Object.Deleting {
		found = "delete it. Then"
	}
	return fmt.Sprintf("Look in the cloud. If the resource is there, %s set annotation %s to %q.", found, api.RetryCreate, token)
}

func searched(f *Facts, _ Step, out Outcome) error {
	f.Pass.search, f.Pass.candidates = out.Err, out.Candidates
	switch r, u := &f.Status.Record, &f.Memory.Unfinished; {
	case errors.Is(out.Err, ErrInterrupted):
		return out.Err
	case out.Err == nil && out.Identity != nil:
		// A stored state comes before the record that the resource exists; see StateIsDue.
		if f.Spec.Identity, r.Identity = *out.Identity, *out.Identity; !f.Kind.StoredState {
			r.Exists, r.Creating = true, nil
		}
		if len(out.Candidates) > 0 {
			warnf(f, api.EventResourceOrphaned, "The creation was carried out more than once. The object manages %s; delete %s",
				out.Identity.Ref, strings.Join(out.Candidates, " and "))
		}
	case foundNothing(f) && u.MissingSince.IsZero():
		u.MissingSince = f.Now
	}
	return nil
}
