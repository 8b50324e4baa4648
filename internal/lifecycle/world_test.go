package lifecycle_test

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

// An object is what the API server holds. Copies are made by value, and what they
// point to is never changed.
type object struct {
	name                string
	uid                 types.UID
	created             time.Time
	version, generation int
	spec                spec
	settings            api.Settings
	// edits counts the changes to settings.
	edits               int
	finalizer, deleting bool
	annotation          *api.Pin
	status              status
	past                past
	tenant
}

type status struct {
	record     *api.Record
	ready      api.Condition
	observed   int
	plan       *api.Plan
	guardrails []api.GuardrailMatch
	deletion   *api.Deletion
	history    []api.HistoryEntry
}

// past is what the checks know of an object, and the controller does not.
type past struct {
	// made are the resources that were created for it.
	made []*resource
	// granted is the plan that a person has allowed, and that has not been carried out.
	granted *api.Plan
	// approvedUpdate is the ID of an update whose approval stands beside a later permission for something else.
	approvedUpdate string
	accepted       bool
}

func (o *object) record() *api.Record {
	if o.status.record == nil && o.annotation != nil {
		return &api.Record{Pin: *o.annotation}
	}
	return o.status.record
}

func (o *object) claim() *lifecycle.Claim {
	claim := lifecycle.ClaimOf(o.name, o.record(), o.status.record != nil, o.created)
	if claim != nil {
		claim.Heir = o.status.deletion.HeirUID()
	}
	return claim
}

// A stateSecret's state is zero until the creation has returned one.
type stateSecret struct {
	id    engine.Identity
	state engine.State
}

// cluster is the model of the API server.
type cluster struct {
	objects map[string]*object
	// older holds each object as it was before its last change, for a cache to serve.
	older   map[string]object
	secrets map[string]stateSecret
	// secretLost is set once someone has removed one of them.
	secretLost bool
	// paused is the namespace's annotation. outlived says that the namespace was forced away and made again.
	paused, outlived, definitionGone bool
	serial                           int
}

// A failer is a *testing.T or a *rapid.T.
type failer interface {
	Helper()
	Logf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// A world holds the two models, and a controller that runs the real rules between them.
type world struct {
	t   failer
	now time.Time
	cluster
	cloud cloud
	info  kind.Info

	// memory and passes are the controller's, by object.
	memory map[types.UID]*lifecycle.Memory
	passes map[string]*pass
	// deposed is set while the controller's Lease has run out.
	deposed bool
	// pausing is set by a pass that will go on in a moment, and has written nothing to show that.
	pausing bool
	// armed are the faults that wait for a step that they can strike.
	armed []fault
	// answers take the place of the model for the steps that they name.
	answers map[lifecycle.Op]lifecycle.Outcome
	events  []lifecycle.Event
	backup  *backup
	// guards is nil in a world without Guardrails, undo and hand-over.
	guards *guards
	sweeps sweeps
	// forgotten are the operations that the cloud has denied knowing.
	forgotten []string
}

func newWorld(t failer, k traits) *world {
	k.ServerNamed = k.ServerNamed || k.Findable
	w := &world{
		t: t, now: time.Unix(1_800_000_000, 0),
		cluster: cluster{objects: map[string]*object{}, older: map[string]object{}, secrets: map[string]stateSecret{}},
		cloud:   cloud{traits: k, resources: map[string]*resource{}, states: map[string]resource{}, writes: map[engine.Action]int{}},
		info:    kind.Info{StoredState: k.StoredState, StateOnly: k.StoredState && k.ServerNamed && !k.Findable, Leasable: true},
		memory:  map[types.UID]*lifecycle.Memory{}, passes: map[string]*pass{},
	}
	w.cloud.operations = map[string]*operation{}
	w.cloud.LaterSteps = k.LaterSteps && !k.Operations
	if k.Slow {
		w.info.Health = &kind.HealthRule{}
	}
	if k.job() {
		w.info.Health.Health = &servicemapping.Health{Finished: []string{"DONE"}}
	}
	return w
}

func (w *world) wait(d time.Duration) {
	w.now = w.now.Add(d)
	w.endOperations()
	for _, r := range w.cloud.resources {
		r.pending = r.pending && w.now.Sub(r.created) < startTime
	}
}

// put stores an object under a new UID.
func (w *world) put(o object) *object {
	w.serial++
	o.uid, o.created, o.version, o.generation = types.UID("uid"+strconv.Itoa(w.serial)), w.now, w.serial, max(o.generation, 1)
	w.objects[o.name] = &o
	delete(w.older, o.name)
	return &o
}

// change makes one write to an object, if there is one.
func (w *world) change(name string, edit func(*object)) {
	o := w.objects[name]
	if o == nil {
		return
	}
	w.older[name] = *o
	w.serial++
	o.version = w.serial
	if edit(o); o.deleting && !o.finalizer {
		delete(w.objects, name)
	}
}

func (w *world) apply(name string, s spec, settings api.Settings) {
	if w.objects[name] == nil {
		w.put(object{name: name, spec: s, settings: settings})
	}
}

func (w *world) edit(name string, edit func(*spec)) {
	w.change(name, func(o *object) { edit(&o.spec); o.generation++ })
}

func (w *world) annotate(name string, edit func(*api.Settings)) {
	w.change(name, func(o *object) { edit(&o.settings); o.edits++ })
}

func (w *world) delete(name string) {
	w.change(name, func(o *object) {
		if !o.deleting {
			o.deleting, o.deletedAt = true, w.now
		}
	})
}

// copy applies one object's manifest, as kubectl get prints it, under another name.
func (w *world) copy(from, to string) {
	if o := w.objects[from]; o != nil && w.objects[to] == nil {
		w.put(object{name: to, spec: o.spec, settings: o.settings, finalizer: o.finalizer, annotation: o.annotation})
	}
}

// allow gives the permission that an object's condition asks for.
func (w *world) allow(name string, replace bool) {
	o := w.objects[name]
	if o == nil || o.status.plan == nil || o.status.ready.Reason == api.ReasonDrifted {
		return
	}
	plan, reason := o.status.plan, o.status.ready.Reason
	w.annotate(name, func(s *api.Settings) {
		switch {
		case reason == api.ReasonAwaitingApproval:
			s.Approve = plan.ID
		case reason == api.ReasonCreateIncomplete && !replace:
			s.Accept, o.past.accepted = plan.ID, true
			return
		default:
			s.Replace = plan.ID
		}
		if earlier := o.past.granted; earlier != nil && earlier.Action == engine.Update {
			o.past.approvedUpdate = earlier.ID
		}
		if o.past.granted = plan; plan.Action == engine.Create && s.Replace == plan.ID {
			account(o.past.made) // The person has been told that the old one is not found.
		}
	})
}

// confirm does as CreateUnconfirmed says: it deletes what the creation made, and allows another.
func (w *world) confirm(name string) {
	o := w.objects[name]
	if o == nil || o.status.ready.Reason != api.ReasonCreateUnconfirmed || o.record() == nil || o.record().Creating == nil {
		return
	}
	token := o.record().Creating.Token
	for ref, r := range w.cloud.resources {
		if r.token == token {
			delete(w.cloud.resources, ref)
		}
	}
	w.annotate(name, func(s *api.Settings) { s.RetryCreate = token })
}

// kill ends the controller. What its passes made for objects that are gone, no one can know.
func (w *world) kill() {
	for _, p := range w.passes {
		if o := w.objects[p.name]; o == nil || o.uid != p.seen.uid {
			account(p.made)
		}
	}
	clear(w.passes)
	clear(w.memory)
	clear(w.sweeps)
	w.deposed = false
}

type backup struct {
	objects []object
	secrets map[string]stateSecret
}

func (w *world) takeBackup() {
	w.backup = &backup{secrets: map[string]stateSecret{}}
	for _, name := range names {
		if o := w.objects[name]; o != nil {
			w.backup.objects = append(w.backup.objects, *o)
		}
		if s, ok := w.secrets[name]; ok {
			w.backup.secrets[name] = s
		}
	}
}

// restore puts the backup into a new cluster, with or without status. What was made since is lost with the old one.
func (w *world) restore(withStatus bool) {
	if w.backup == nil {
		return
	}
	w.kill()
	clear(w.objects)
	clear(w.secrets)
	var known []*resource
	for _, o := range w.backup.objects {
		if o.past.granted = nil; !withStatus {
			// Without status, only an intent in the annotation says that a creation is unfinished.
			o.status, o.past.accepted = status{}, o.past.accepted || o.annotation == nil || o.annotation.Creating == nil
		}
		if !o.deleting {
			known = append(known, w.put(o).past.made...)
		}
	}
	for name, s := range w.backup.secrets {
		w.secrets[name] = s
		// A finished job cannot be read, so all that anyone can know of it is the stored state.
		if seen := w.cloud.decode(s.state); w.cloud.resources[seen.ref] != nil && w.cloud.resources[seen.ref].finished {
			w.cloud.resources[seen.ref].spec = seen.spec
		}
	}
	for _, r := range w.cloud.resources {
		r.accounted = r.accounted || !slices.Contains(known, r)
	}
}

func account(resources []*resource) {
	for _, r := range resources {
		r.accounted = true
	}
}

// resourceOf returns the resource that an object's record names, or nil.
func (w *world) resourceOf(name string) *resource {
	if o := w.objects[name]; o != nil && o.record() != nil {
		return w.cloud.resources[o.record().Identity.Ref]
	}
	return nil
}

func (o *object) String() string {
	return fmt.Sprintf("%s %+v %s: %s", o.name, o.spec, o.status.ready.Reason, o.status.ready.Message)
}

// names are those that objects can have.
var names = []string{"a", "b"}

// settle runs whole passes, with time going by, until the objects rest.
func (w *world) settle() {
	for quiet, rounds := 0, 0; quiet < 3; rounds++ {
		if rounds > 30 {
			w.t.Fatalf("the objects never rest: %v", w.objects)
		}
		before := w.serial
		w.pausing = false
		for _, name := range names {
			w.run(name)
		}
		if quiet++; w.serial != before || w.pausing && w.answers == nil { // A fixed answer may never end a pause.
			quiet = 0
		}
		w.wait(lifecycle.SettleTime)
	}
}

// run finishes an object's pass, or makes one.
func (w *world) run(name string) {
	for w.tick(name); w.passes[name] != nil; {
		w.tick(name)
	}
}

// runUntil stops as soon as a step has been carried out, before the pass learns of it.
func (w *world) runUntil(name string, op lifecycle.Op) {
	w.t.Helper()
	for w.tick(name); w.passes[name] != nil; w.tick(name) {
		if p := w.passes[name]; p.reply != nil && p.step.Op == op {
			return
		}
	}
	w.t.Fatalf("the pass ended without the step %q: %v", op, w.objects)
}
