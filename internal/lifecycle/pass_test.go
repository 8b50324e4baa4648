package lifecycle_test

import (
	"errors"
	"reflect"
	"slices"
	"strconv"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// A fault strikes the next step that it can.
type fault string

const (
	staleCache     fault = "the cache is behind"
	staleNamespace fault = "the cache has missed that the namespace is paused"
	writeFails     fault = "a write to the API server fails"
	writeReplyLost fault = "a write to the API server is made, and its reply is lost"
	readFails      fault = "a read fails"
	falseAbsence   fault = "a read misses the resource"
	requestLost    fault = "a request never reaches the cloud"
	replyLost      fault = "the cloud acts, and its reply is lost"
	refusal        fault = "the cloud refuses"
	resendRefused  fault = "the cloud acts, and refuses the provider's resend"
	failsHalfway   fault = "the cloud fails halfway, and the provider returns a state"
	operationFails fault = "an operation ends in an error"
	operationLost  fault = "the cloud has forgotten an operation"
	interruption   fault = "the pass is interrupted"
	noBudget       fault = "the call budget has run out"
)

func (w *world) strikes(f fault) bool {
	i := slices.Index(w.armed, f)
	if i >= 0 {
		w.armed = slices.Delete(w.armed, i, i+1)
		w.t.Logf("    %s", f)
	}
	return i >= 0
}

// A pass is the model of the reconciler: it gathers facts and carries out steps.
type pass struct {
	name  string
	facts lifecycle.Facts
	// seen is the object as last read or written.
	seen object
	step lifecycle.Step
	// reply is the step's outcome while it is on its way.
	reply *lifecycle.Outcome
	// reserved is the resource that the pass is about to claim.
	reserved string
	evidence
}

// tick starts a pass, carries out its next step, or delivers that step's outcome.
func (w *world) tick(name string) {
	w.wait(time.Millisecond)
	p := w.passes[name]
	switch {
	case p == nil:
		p = w.gather(name)
	case p.reply == nil:
		p.step = lifecycle.Decide(&p.facts)
		p.reply = new(w.carry(p))
		if p.step.Op.Writes() || p.step.Verdict != nil && !p.step.Verdict.Quiet() {
			w.t.Logf("    %s: %s %v %v", name, p.step.Op, p.step.Verdict, p.reply.Err)
		}
	default:
		p.reply.Now = w.now
		lifecycle.Advance(&p.facts, p.step, *p.reply)
		if p.facts.Pass.Ended {
			w.noteCheck(p, p.reply.Err)
			w.pausing = w.pausing || p.step.Verdict.Quiet() && p.step.Verdict.Until == lifecycle.UntilAfter
		}
		p.reply, w.memory[p.seen.uid] = nil, new(p.facts.Memory)
		for _, e := range p.facts.Pass.Events {
			if w.events = append(w.events, e); e.Reason == api.EventResourceOrphaned || e.Reason == api.EventDeletionUnconfirmed {
				account(slices.Concat(p.made, p.seen.past.made))
			}
		}
		if p.facts.Pass.Events = nil; p.facts.Pass.Ended {
			delete(w.passes, name)
		}
	}
	if p != nil {
		w.observe(p)
	}
}

func (w *world) gather(name string) *pass {
	if w.objects[name] == nil || w.deposed {
		return nil
	}
	o := *w.objects[name]
	memory := w.memory[o.uid]
	// The cache takes the controller's own writes, so it can miss only those of others.
	if older, ok := w.older[name]; ok && older.uid == o.uid && (memory == nil || older.edits != o.edits || older.spec != o.spec) && w.strikes(staleCache) {
		o = older
	}
	if memory == nil {
		memory = &lifecycle.Memory{}
	}
	w.cloud.serial++
	p := &pass{name: name, seen: o, evidence: evidence{found: o}}
	p.facts = lifecycle.Facts{
		Now: w.now, Token: "token" + strconv.Itoa(w.cloud.serial), Kind: &w.info, Settings: o.settings, Memory: *memory,
		Namespace: lifecycle.Namespace{UID: "ours", Younger: w.outlived},
		Status:    lifecycle.Recall(o.record(), o.status.record != nil, memory),
		Object: lifecycle.Object{
			Name: name, UID: o.uid, Ready: o.status.ready, Observed: o.status.observed == o.generation, Deleting: o.deleting,
			Finalizer: o.finalizer, Annotated: o.annotation != nil, Claim: o.claim(), TimerDue: !w.listingStandsIn(&o),
			Versions: lifecycle.Versions{Meta: strconv.Itoa(o.edits), Whole: uint64(o.version)},
		},
	}
	if p.knowsPause = w.paused && !w.strikes(staleNamespace); p.knowsPause {
		p.facts.Settings.Mode = api.Paused
	}
	w.gatherGuards(p)
	w.passes[name] = p
	return p
}

func (w *world) carry(p *pass) (out lifecycle.Outcome) {
	f, op := &p.facts, p.step.Op
	if answer, ok := w.answers[op]; ok {
		return answer
	}
	if out, known := w.carryGuards(p); known {
		return out
	}
	switch op {
	case lifecycle.Translate:
		out.Desired, out.Err = w.cloud.translate(p.found.spec, f.Pinned())
	case lifecycle.TranslateAnew:
		out.Desired, out.Err = w.cloud.translate(p.found.spec, nil)
	case lifecycle.CheckOwner:
		out.Cluster.Owner = w.owner(p)
	case lifecycle.CheckObject:
		out.Err = w.refresh(p)
	case lifecycle.CheckNamespace:
		if w.paused != p.knowsPause {
			out.Err = lifecycle.ErrStale
		}
	case lifecycle.CheckDefinition:
		out.Cluster.DefinitionGone = w.definitionGone
	case lifecycle.CheckBudget:
		if w.strikes(noBudget) {
			out.Err = lifecycle.ErrParked
		}
	case lifecycle.CheckLeader:
		if p.led = !w.deposed; w.deposed || !f.Pass.Committed && w.strikes(interruption) {
			out.Err = lifecycle.ErrInterrupted
		}
	case lifecycle.OpenState, lifecycle.LoadState, lifecycle.ReserveState, lifecycle.StoreState:
		return w.useSecret(p)
	case lifecycle.Read, lifecycle.Decode, lifecycle.ReadHealth, lifecycle.Search, lifecycle.Plan, lifecycle.PlanRequest:
		return w.askCloud(p)
	case lifecycle.LookUp:
		out.Identity = w.cloud.lookUp(p.found.spec.name)
	case lifecycle.Resume:
		out.State, out.Err = w.resume(p)
	case lifecycle.Apply:
		out.State, out.Err = w.send(p)
	case lifecycle.Delete:
		out.Err = w.destroy(p)
	case lifecycle.StoreClaim, lifecycle.StoreIntent, lifecycle.StoreLastCondition, lifecycle.Release, lifecycle.Wait, lifecycle.Done:
		out.Err = w.store(p)
		out.Versions.Whole = uint64(p.seen.version)
	}
	out.Cluster.Edited = w.objects[p.name] != nil || p.editedSince
	return out
}

func (w *world) owner(p *pass) *lifecycle.Claim {
	ref := p.facts.Spec.Identity.Ref
	for _, name := range names {
		o := w.objects[name]
		if name == p.name || o == nil {
			continue
		}
		claim := o.claim()
		if other := w.passes[name]; claim == nil && other != nil && other.reserved == ref {
			claim = &lifecycle.Claim{Holder: name, Ref: ref}
		}
		if claim == nil || claim.Ref != ref {
			continue
		}
		if claim.Refuted = w.refuted(o); p.facts.Claimant().YieldsTo(claim) {
			return claim
		}
	}
	p.reserved = ref
	return nil
}

func (w *world) refuted(o *object) bool {
	return o.status.record == nil && o.annotation != nil && o.annotation.Identity.Values["name"] != o.spec.name
}

func (w *world) useSecret(p *pass) (out lifecycle.Outcome) {
	f, secret := &p.facts, w.secrets[p.name]
	switch r := &f.Status.Record; p.step.Op {
	case lifecycle.OpenState:
		missing := secret.state.IsZero() && lifecycle.StateIsDue(f)
		if missing && r.IsClaimed() && f.Status.Trusted && !f.Kind.StateOnly && w.backup == nil && !w.secretLost {
			w.t.Fatalf("%s waits for a state that was never stored", p.name)
		}
		if other := !secret.state.IsZero() && r.Identity.Ref != "" && r.Identity.Ref != secret.id.Ref; r.IsClaimed() && (missing || other) {
			out.Err = lifecycle.WaitFor(f.FailedReason(), "the state Secret is missing; restore it")
		} else if !secret.state.IsZero() {
			out.Identity = &secret.id
		}
	case lifecycle.LoadState:
		out.State = secret.state
	default:
		// A write after a change in the cloud is retried for longer than a fault lasts.
		if !f.Pass.Committed && w.strikes(writeFails) {
			out.Err = errTimeout
		} else {
			w.secrets[p.name] = stateSecret{f.Spec.Identity, f.Memory.State}
		}
	}
	return out
}

func (w *world) askCloud(p *pass) (out lifecycle.Outcome) {
	f, c := &p.facts, &w.cloud
	switch p.step.Op {
	case lifecycle.Read:
		ref := f.Spec.Identity.Ref
		if !p.step.Last.IsZero() {
			ref = c.decode(p.step.Last).ref
		}
		r := c.resources[ref]
		switch {
		case ref == "":
		case w.strikes(readFails):
			out.Err = errTimeout
		case r != nil && r.finished:
			p.saw(r)
		case r != nil && w.strikes(falseAbsence):
			p.misled = r
		default:
			out.State = c.state(r)
			p.saw(r)
		}
	case lifecycle.Decode:
		out.Description = c.describe(f.Resource.State, f.Status.Record.Applying)
	case lifecycle.ReadHealth:
		out.Health = c.health(f.Resource.State)
		if r := c.resources[f.Spec.Identity.Ref]; r != nil && r.finished {
			out.Health = kind.Health{State: kind.Finished, Reported: "DONE"}
			p.saw(r)
		}
	case lifecycle.Search:
		if out.Err = errTimeout; !w.strikes(readFails) {
			out.Identity, out.Err = c.search(p.found.spec.name, f.Status.Record.Creating.Token, w.now)
		}
	case lifecycle.Plan:
		return c.plan(f.Resource.State, p.found.spec, nil)
	default:
		return c.plan(f.Resource.State, p.found.spec, f.Lease().Labels())
	}
	return out
}

func (w *world) send(p *pass) (engine.State, error) {
	f, c := &p.facts, &w.cloud
	action, want, r := f.Change.Request.Action, p.found.spec, c.resources[f.Spec.Identity.Ref]
	w.checkWrite(p)
	switch {
	case w.strikes(requestLost):
		return engine.State{}, errTimeout
	case w.strikes(refusal), (action == engine.Create) != (r == nil):
		return engine.State{}, errRefused
	case c.Operations:
		return engine.State{}, w.begin(p, action, r)
	case action == engine.Update && w.strikes(failsHalfway):
		claimed := *r
		claimed.size = want.size
		return c.state(&claimed), errTimeout
	case action == engine.Create:
		w.checkCreation(p)
		r = c.add(want, f.OwnerToken(), w.now)
		w.noteMade(p, r)
	default:
		r.size = max(want.size, c.smallest)
	}
	c.writes[action]++
	r.labels = f.Lease().Labels()
	cutShort := action == engine.Create && c.LaterSteps
	switch {
	case w.strikes(replyLost):
		r.whole = r.whole && !cutShort
		return engine.State{}, errTimeout
	// Only a search can tell this refusal from a true one.
	case c.Findable && !cutShort && w.strikes(resendRefused):
		p.refusedFor = r
		return engine.State{}, errRefused
	case action == engine.Create && w.strikes(failsHalfway):
		r.whole, r.failed = !cutShort, c.Slow
		return c.state(r), errTimeout
	}
	p.saw(r)
	return c.state(r), nil
}

func (w *world) destroy(p *pass) error {
	r := w.cloud.resources[p.facts.Spec.Identity.Ref]
	if r != nil {
		w.checkDeletion(p, r)
	}
	if w.strikes(requestLost) || w.strikes(refusal) {
		return errTimeout
	}
	if r != nil && w.cloud.Operations {
		return w.begin(p, engine.Delete, r)
	}
	if r != nil {
		delete(w.cloud.resources, r.ref)
		w.cloud.writes[engine.Delete]++
	}
	if o := w.objects[p.name]; o != nil && !o.deleting {
		o.past.granted = nil
	}
	if w.strikes(replyLost) {
		return errTimeout
	}
	return nil
}

func (w *world) refresh(p *pass) error {
	switch o := w.objects[p.name]; {
	case o == nil || o.uid != p.seen.uid:
		return lifecycle.ErrGone
	case o.version != p.seen.version:
		p.seen = *o
		return lifecycle.ErrStale
	}
	return nil
}

// write changes the object if it is the newest, or in any case once the cloud may have changed.
func (w *world) write(p *pass, edit func(*object)) error {
	insists := p.facts.Pass.Committed && !w.deposed
	if err := w.refresh(p); err != nil && (!insists || errors.Is(err, lifecycle.ErrGone)) {
		return err
	}
	if w.strikes(writeFails) {
		return errTimeout
	}
	o := w.objects[p.name]
	w.change(p.name, edit)
	if p.seen = *o; w.strikes(writeReplyLost) {
		return errTimeout
	}
	return nil
}

func (w *world) store(p *pass) error {
	step := p.step
	switch {
	case step.Op == lifecycle.StoreClaim:
		return w.storeClaim(p)
	case step.Op == lifecycle.Release:
		if p.facts.StateObsolete() {
			delete(w.secrets, p.name)
		}
		if p.facts.Pass.Phase == lifecycle.Orphaned {
			return nil
		}
		return w.write(p, func(o *object) { o.finalizer = false })
	case step.Verdict != nil && step.Verdict.Quiet():
		return nil
	}
	s := status{ready: p.seen.status.ready, observed: p.found.generation, plan: step.Status.Plan}
	s.guardrails, s.deletion, s.history = step.Status.Guardrails, step.Status.Deletion, step.Status.History
	if step.Verdict != nil {
		s.ready = api.Condition{Status: metav1.ConditionFalse, Reason: step.Verdict.Reason, Message: step.Verdict.Message}
	}
	if step.Op == lifecycle.Done {
		s.ready.Status = metav1.ConditionTrue
		w.checkReady(p)
	}
	if step.Status.Trusted {
		s.record = new(step.Status.Record)
	}
	var err error
	if !reflect.DeepEqual(s, p.seen.status) {
		err = w.write(p, func(o *object) { o.status = s; w.noteStatus(p, o) })
	} else if step.Op == lifecycle.StoreIntent && !p.facts.Pass.Committed {
		err = w.refresh(p)
	}
	if ends := step.Op == lifecycle.Wait || step.Op == lifecycle.Done; err == nil && ends && s.record.IsClaimed() && !p.found.deleting {
		return w.storeClaim(p)
	}
	return err
}

func (w *world) storeClaim(p *pass) error {
	pin := p.facts.Annotation(&p.step.Status.Record)
	if p.seen.finalizer && reflect.DeepEqual(p.seen.annotation, &pin) {
		return nil
	}
	return w.write(p, func(o *object) {
		p.addedFinalizer = p.addedFinalizer || !o.finalizer
		o.finalizer, o.annotation = true, &pin
	})
}
