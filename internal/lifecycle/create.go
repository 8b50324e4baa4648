package lifecycle

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/text/digest"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// isLost reports whether an ID that the server chose names nothing.
func isLost(f *Facts) bool { return f.Spec.Desired.ServerNamed() && f.Spec.Identity.Ref != "" }

// askBeforeStartingOver gives up a server-chosen ID only with permission: the resource may
// merely be out of sight, and a new one has another ID.
func askBeforeStartingOver(f *Facts) *Step {
	if !isLost(f) {
		return nil
	}
	gone := f.Spec.Identity.Ref + " is not found, and cannot be created again because the server chose its ID"
	if r := &f.Status.Record; !r.IsClaimed() || !r.Exists {
		if f.Kind.StoredState {
			gone += "; to make a new one, delete state Secret " + api.StateSecretName(f.Kind.GVK.GroupKind(), f.Object.Name)
		}
		return stop(api.ReasonUpdateFailed, UntilBackoff, "%s", gone)
	}
	if step := once(f, TranslateAnew); step != nil {
		return step
	}
	if _, _, err := f.Spec.Successor(); err != nil {
		return stop(api.ReasonUpdateFailed, UntilBackoff, "%s; %v", gone, err)
	}
	s, reason := proposing(f, engine.Create), api.ReasonUpdateFailed
	if f.Settings.Replace == s.Plan.ID {
		return nil
	}
	if healthOf(f).State == kind.Failed {
		reason, gone, s.Record.Unhealthy = api.ReasonUnhealthy, strings.TrimSuffix(diagnosis(f), "."), true
	}
	return stop(reason, UntilBackoff, "%s; to make a new one, set annotation %s to %q", gone, api.Replace, s.Plan.ID).with(s)
}

// Successor gives the spec and identity of a new resource in the place of the object's own.
func (s *Spec) Successor() (kind.Desired, engine.Identity, error) {
	if !s.Desired.ServerNamed() {
		return s.Desired, s.Identity, nil
	}
	if s.AnewFault != nil {
		return nil, engine.Identity{}, s.AnewFault
	}
	id, place := s.Anew.Identity(), maps.Clone(s.Identity.Values)
	maps.DeleteFunc(place, func(key, _ string) bool { return id.Values[key] == "" })
	switch {
	case id.Ref != "":
		return nil, id, fmt.Errorf("spec.resourceID names %s, and the server chooses such IDs; "+
			"remove the field to have a new resource made", id.Ref)
	case !maps.Equal(place, id.Values) && len(place) == len(id.Values):
		return nil, id, errors.New("a new resource would be made in another place than the old one; " +
			"set the object's own project annotation")
	}
	return s.Anew, id, nil
}

// becomeSuccessor forgets the old resource.
func becomeSuccessor(f *Facts) {
	f.Spec.Desired, f.Spec.Identity, _ = f.Spec.Successor() // A rule has refused any fault.
	f.Resource, f.Memory.State, f.Memory.Unfinished = Resource{}, engine.State{}, Unfinished{}
	r := &f.Status.Record
	r.Identity, r.Exists, r.Memory, r.Inputs, r.Applying = f.Spec.Identity, false, nil, "", nil
	r.Failure, r.Finished, r.Recreated = "", "", r.Recreated+1
	f.Status.Fields = nil
}

// askIfInherited stops an object that came with the finalizer but no ID. Another
// controller has managed it, and may have made a resource that cannot be found.
func askIfInherited(f *Facts) *Step {
	inherited := f.Object.Finalizer && !f.Object.Annotated && !f.Status.Record.IsClaimed()
	token := digest.Key{}.Sum([]byte(f.Object.UID))
	remedy := howToConfirm(f, token)
	switch {
	case !inherited || !f.Spec.Desired.ServerNamed():
		return nil
	case f.Object.UID == "":
		remedy = "Once it is applied, its Ready condition says what to do."
	case f.Settings.RetryCreate == token:
		return nil
	case f.Kind.StateOnly:
		remedy = fmt.Sprintf("Such a resource cannot be adopted. To make a new one, and leave any old one as it is, "+
			"set annotation %s to %q.", api.RetryCreate, token)
	}
	return stop(api.ReasonCreateUnconfirmed, UntilRecheck,
		"The object has been managed before, but its resource's ID is not known, so nothing is created. %s", remedy)
}

// awaitHealthyTargets delays a creation, but never a grant's, which may be the cure.
func awaitHealthyTargets(f *Facts) *Step {
	if f.Spec.Targets.Unhealthy == "" || f.Kind.Part {
		return nil
	}
	return stop(api.ReasonDependencyNotReady, UntilWoken, "%s is not ready", f.Spec.Targets.Unhealthy)
}
