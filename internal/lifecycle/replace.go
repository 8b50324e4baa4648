package lifecycle

import (
	"errors"
	"fmt"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

func requireReplacePermission(f *Facts) *Step {
	s := proposing(f, engine.Replace)
	s.Deletion = nil
	remedy := whyNotReplace(f)
	switch {
	case remedy != "":
	case f.Settings.Replace == s.Plan.ID:
		return nil
	default:
		remedy = fmt.Sprintf("or, to DELETE the resource and create another, set annotation %s to %q", api.Replace, s.Plan.ID)
	}
	return stop(api.ReasonUpdateFailed, UntilRecheck, "%s cannot change without a new resource, and nothing was "+
		"changed; revert the edit, %s", Paths(s.Plan.Changes, true), remedy).steadily().with(s)
}

// whyNotReplace is empty if permission would be enough.
func whyNotReplace(f *Facts) string {
	switch r := &f.Status.Record; {
	case !r.IsClaimed() || !r.Exists:
		return "because a resource that is being adopted is never replaced"
	case f.Settings.Abandon || f.Settings.BadPolicy != nil:
		return "because this deletion policy forbids deleting it"
	case f.Kind.Irreplaceable:
		return "because a deleted resource of this kind keeps its ID, so that no other could take its place"
	}
	return ""
}

// requireSuccessor makes sure that a successor that cannot even be planned does not cost the original.
func requireSuccessor(f *Facts) *Step {
	if f.Spec.Desired.ServerNamed() && !took(f, TranslateAnew) {
		return once(f, TranslateAnew)
	}
	if _, _, err := f.Spec.Successor(); err != nil {
		return fail(f, err)
	}
	return once(f, PlanSuccessor)
}

func requireDefinition(f *Facts) *Step {
	if f.Cluster.DefinitionGone {
		return fail(f, errors.New("the resource is not replaced while its CRD may be going"))
	}
	return once(f, CheckDefinition)
}

func announceReplacement(f *Facts) *Step {
	if took(f, StoreIntent) {
		return nil
	}
	return (&Step{Op: StoreIntent, Verdict: changing(f)}).with(proposing(f, engine.Replace))
}
