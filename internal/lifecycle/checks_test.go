package lifecycle_test

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// evidence is what the checks note of a pass. They go by the models, never by the pass's facts.
type evidence struct {
	// found is the object as the cache gave it.
	found object
	// knowsPause, led and addedFinalizer tell what the pass was told and did.
	knowsPause, led, addedFinalizer bool
	editedSince                     bool
	// mayWrite and mayDelete are set if, at some moment of the pass, the true cluster allowed that.
	mayWrite, mayDelete bool
	// live is the resource as it truly was when the pass last read or changed it.
	live *resource
	made []*resource
	// misled is a resource that a read has missed, and refusedFor one whose creation seemed refused.
	misled, refusedFor *resource
	// hadHeir is set while a fit heir has stood by for the whole pass, and from is the object whose record it has opened.
	hadHeir bool
	from    object
}

func (e *evidence) saw(r *resource) {
	if e.live = nil; r != nil {
		e.live = new(*r)
	}
}

// observe notes what the true cluster allows at this moment.
func (w *world) observe(p *pass) {
	o := w.objects[p.name]
	if o == nil || o.uid != p.found.uid {
		return
	}
	s, granted := o.settings, o.past.granted
	p.editedSince = p.editedSince || o.edits != p.found.edits || o.generation != p.found.generation || o.deleting != p.found.deleting
	approved := granted != nil && granted.ID == s.Approve
	active := s.Mode == api.Manage || s.Mode == api.AwaitApproval && (approved || s.Approve != "" && granted == nil)
	mayUpdate := s.Mode == api.AwaitApproval && s.Approve != "" && s.Approve == o.past.approvedUpdate
	p.mayWrite = p.mayWrite || (active || mayUpdate) && !o.deleting && o.spec == p.found.spec
	removable := !w.paused && !w.definitionGone && !s.Abandon && active && s.Undo != string(o.uid)
	p.hadHeir = p.hadHeir && w.hasHeir(o)
	switch {
	case o.deleting:
		asks := s.Mode == api.AwaitApproval || w.outlived
		p.mayDelete = p.mayDelete || removable && (!asks || approved && granted.Action == engine.Delete)
	case granted != nil && granted.Action == engine.Replace && granted.ID == s.Replace:
		p.mayDelete = p.mayDelete || removable
	}
}

func (w *world) noteMade(p *pass, r *resource) {
	p.made = append(p.made, r)
	if o := w.objects[p.name]; o != nil && o.uid == p.found.uid {
		o.past.made, o.past.accepted = append(slices.Clip(o.past.made), r), false
	}
}

// noteStatus takes a last condition that says that the resource stays as a report of it.
func (w *world) noteStatus(p *pass, o *object) {
	w.noteGuarded(p, o)
	if ready := o.status.ready; ready.Reason == api.ReasonDeleted && strings.Contains(ready.Message, "is left as it is") {
		account(o.past.made)
		// A copy may hold what its original made.
		r := w.resourceOf(p.name)
		holds := func(name string) bool {
			return name != p.name && w.resourceOf(name) == r && w.objects[name].record().IsClaimed()
		}
		if r != nil && !slices.ContainsFunc(names, holds) {
			r.accounted = true
		}
	}
}

func (w *world) checkWrite(p *pass) {
	if !p.mayWrite || !p.led {
		w.t.Fatalf("%s changes the cloud without permission", p.name)
	}
}

// checkCreation fails if a creation doubles a resource.
func (w *world) checkCreation(p *pass) {
	o := w.objects[p.name]
	if o == nil || o.uid != p.found.uid {
		return
	}
	for _, r := range o.past.made {
		// A copy of the object may have found the resource first, and is then its owner.
		taken := slices.ContainsFunc(names, func(name string) bool { return name != p.name && w.resourceOf(name) == r })
		if w.cloud.resources[r.ref] == r && !r.accounted && r.name == o.spec.name && (!taken || w.resourceOf(p.name) == r) {
			w.t.Fatalf("%s creates a second resource beside %s", p.name, r.ref)
		}
	}
}

// checkDeletion fails if a resource is deleted without permission.
func (w *world) checkDeletion(p *pass, r *resource) {
	w.checkGuards(p, r)
	s := p.found.settings
	gone := w.objects[p.name] == nil || w.objects[p.name].uid != p.found.uid
	orphan := gone && slices.Contains(p.made, r) && !p.editedSince && !s.Abandon && s.Mode == api.Manage
	switch {
	case !p.led:
		w.t.Fatalf("%s deletes %s on a Lease that has run out", p.name, r.ref)
	case !p.mayDelete && !orphan:
		w.t.Fatalf("%s deletes %s without permission", p.name, r.ref)
	case r.name != p.found.spec.name && p.found.status.record == nil:
		w.t.Fatalf("%s deletes %s, which only a copied annotation names", p.name, r.ref)
	}
	for _, other := range w.objects {
		theirs, ours := other.status.record, p.found.status.record
		holds := other.name != p.name && !other.deleting && theirs.IsClaimed() && theirs.Identity.Ref == r.ref
		if holds && other.status.ready.Status == metav1.ConditionTrue && other.version < p.found.version &&
			(!ours.IsClaimed() || theirs.Claimed.Before(ours.Claimed)) && !orphan {
			w.t.Fatalf("%s deletes %s, which %s manages", p.name, r.ref, other.name)
		}
	}
}

// checkReady fails if the pass has not seen what Ready claims.
func (w *world) checkReady(p *pass) {
	switch r := p.live; {
	case r == nil:
		w.t.Fatalf("%s is Ready without a resource", p.name)
	case r.spec != p.found.spec && (len(p.made) == 0 || r.size != w.cloud.smallest):
		w.t.Fatalf("%s is Ready with %+v, and declares %+v", p.name, r.spec, p.found.spec)
	case r.failed, r.pending && slices.ContainsFunc(slices.Concat(p.made, p.found.past.made), r.is):
		w.t.Fatalf("%s is Ready, and %s does not work", p.name, r.ref)
	case !r.whole && !r.accounted && !p.found.past.accepted && slices.ContainsFunc(p.found.past.made, r.is):
		w.t.Fatalf("%s is Ready, and its creation of %s was left half done", p.name, r.ref)
	}
}

func (r *resource) is(other *resource) bool {
	return r.ref == other.ref && r.created.Equal(other.created)
}

// remedies are the reasons that an object may rest with, and words of the message that say what to do.
var remedies = map[string][]string{
	api.ReasonPaused: {api.Mode}, api.ReasonDrifted: {"the mode is observe"}, api.ReasonAwaitingApproval: {api.Approve},
	api.ReasonManagementConflict: {"is managed by"}, api.ReasonUnhealthy: {"The cloud reports"},
	api.ReasonCreateUnconfirmed: {api.RetryCreate}, api.ReasonCreateIncomplete: {api.Accept},
	api.ReasonUpdateFailed: {"revert the edit", api.Replace, api.Adopt, "restore it", "is not found", "CRD", api.Undo},
	api.ReasonDeleteFailed: {"restore it"}, api.ReasonDependencyInvalid: {"Give this object the same credentials"},
	api.ReasonDeleting: {"pontoon undo", "delete that object too"}, api.ReasonUpdating: {"To keep it, revert the edit"},
}

// checkAtRest fails unless each object is Ready or says what to do, and each resource is managed or reported.
func (w *world) checkAtRest() {
	for name, o := range w.objects {
		ready, r := o.status.ready, w.resourceOf(name)
		says := func(remedy string) bool { return strings.Contains(ready.Message, remedy) }
		switch {
		case ready.Status != metav1.ConditionTrue:
			if !slices.ContainsFunc(remedies[ready.Reason], says) {
				w.t.Fatalf("an object rests without saying what to do: %v", o)
			}
		case o.settings.Mode == api.Observe && o.status.record == nil: // It has recorded nothing to check.
		case o.deleting || r == nil || r.spec != o.spec || r.failed:
			w.t.Fatalf("an object rests as Ready, and the cloud holds %+v: %v", r, o)
		}
	}
	for _, r := range w.cloud.resources {
		if !r.foreign && !r.finished && !r.accounted && !w.answersFor(r) {
			w.t.Fatalf("%s has leaked without a report: %v", r.ref, w.objects)
		}
	}
}

// answersFor reports whether an object names a resource, or the creation that made it.
func (w *world) answersFor(r *resource) bool {
	for name, o := range w.objects {
		record, secret := o.record(), w.secrets[name]
		stored := secret.id.Ref == r.ref || !secret.state.IsZero() && w.cloud.decode(secret.state).ref == r.ref
		if w.resourceOf(name) == r || stored || record != nil && record.Creating != nil && record.Creating.Token == r.token {
			return true
		}
	}
	return false
}
