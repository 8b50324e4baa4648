package lifecycle_test

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// A ruleCase scripts a history of object a, which has been applied, and says how it must stand afterwards.
type ruleCase struct {
	kind     traits
	settings api.Settings
	script   func(w *world)
	// reason is empty for an object that is gone. says is in its message, or else in an event's.
	reason, says string
	// holds is how many resources the cloud has.
	holds int
}

func runCases(t *testing.T, cases map[string]ruleCase) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, c.kind)
			w.apply("a", spec{name: "x"}, c.settings)
			c.script(w)
			ready := w.older["a"].status.ready
			if o := w.objects["a"]; o != nil {
				ready = o.status.ready
			} else {
				ready.Reason = ""
			}
			says := func(e lifecycle.Event) bool { return strings.Contains(e.Message, c.says) }
			if ready.Reason != c.reason || !strings.Contains(ready.Message, c.says) && !slices.ContainsFunc(w.events, says) {
				t.Errorf("got %q: %q and events %v, want %q with %q", ready.Reason, ready.Message, w.events, c.reason, c.says)
			}
			if len(w.cloud.resources) != c.holds {
				t.Errorf("the cloud holds %v, want %d", w.cloud.resources, c.holds)
			}
		})
	}
}

func script(steps ...func(*world)) func(*world) {
	return func(w *world) {
		for _, step := range steps {
			step(w)
		}
	}
}

func settles(w *world) { w.settle() }
func passes(w *world)  { w.run("a") }

// happens runs one of the simulation's happenings on object a.
func happens(name string) func(*world) { return func(w *world) { happenings[name](w, "a") } }

func strikes(faults ...fault) func(*world) {
	return func(w *world) { w.armed = append(w.armed, faults...) }
}

func reaches(op lifecycle.Op) func(*world) { return func(w *world) { w.runUntil("a", op) } }

func answers(op lifecycle.Op, out lifecycle.Outcome) func(*world) {
	return func(w *world) { w.answers = map[lifecycle.Op]lifecycle.Outcome{op: out} }
}

func finds(op lifecycle.Op, found lifecycle.Cluster) func(*world) {
	return answers(op, lifecycle.Outcome{Cluster: found})
}

func answersTruly(w *world) { w.answers = nil }

func exists(w *world) { w.cloud.add(spec{name: "x"}, "", w.now.Add(-time.Hour)).foreign = true }

func wrote(action engine.Action, want int) func(*world) {
	return func(w *world) {
		if got := w.cloud.writes[action]; got != want {
			w.t.Fatalf("%s was sent %d times, want %d", action, got, want)
		}
	}
}

var (
	serverNamed = traits{ServerNamed: true}
	findable    = traits{Findable: true}
	deleted     = script(happens("delete"), settles)
)

func TestCreation(t *testing.T) {
	inherited := func(w *world) { w.change("a", func(o *object) { o.finalizer = true }) }
	runCases(t, map[string]ruleCase{
		"a lost reply is found by a search": {
			kind: findable, script: script(strikes(replyLost), settles), reason: api.ReasonUpToDate, holds: 1,
		},
		"a lost reply stops what cannot be searched for": {
			kind: serverNamed, script: script(strikes(replyLost), settles), reason: api.ReasonCreateUnconfirmed, says: api.RetryCreate, holds: 1,
		},
		"a refusal of the provider's resend is searched for": {
			kind: findable, script: script(strikes(resendRefused), settles), reason: api.ReasonUpToDate, holds: 1,
		},
		"a refusal is tried again only after a search": {
			kind: findable, script: script(answers(lifecycle.Search, lifecycle.Outcome{Err: errTimeout}), strikes(refusal), settles),
			reason: api.ReasonUpdateFailed, says: "the search that comes before another try failed",
		},
		"a refused object that cannot be searched for may go": {
			kind: findable, script: script(answers(lifecycle.Search, lifecycle.Outcome{Err: errTimeout}), strikes(refusal), passes, deleted),
			says: "its creation was refused",
		},
		"a refusal that an edit hides from the search is reported": {
			kind: findable, script: script(strikes(resendRefused), passes, happens("edit the name"), deleted), says: "made a resource all the same", holds: 1,
		},
		"candidates are named, and not adopted": {
			kind:   findable,
			script: script(answers(lifecycle.Search, lifecycle.Outcome{Candidates: []string{"things/x/9"}}), strikes(replyLost), settles),
			reason: api.ReasonCreateUnconfirmed, says: "things/x/9", holds: 1,
		},
		"a late answer to a search proves nothing of the time since": {
			kind:   findable,
			script: script(strikes(replyLost), passes, passes, reaches(lifecycle.Search), func(w *world) { w.wait(time.Minute) }, settles),
			reason: api.ReasonUpToDate, holds: 1,
		},
		"an intent that was never sent is withdrawn": {
			kind: serverNamed, script: script(strikes(interruption), passes, happens("kill"), settles), reason: api.ReasonUpToDate, holds: 1,
		},
		"success without a resource is a failure": {
			script: script(answers(lifecycle.Apply, lifecycle.Outcome{}), passes), reason: api.ReasonUpdateFailed, says: "returned no resource",
		},
		"a failed change waits as long as its kind says": {
			script: script(func(w *world) { w.info.RetryAfter = time.Hour }, strikes(refusal), reaches(lifecycle.Wait), func(w *world) {
				if v := w.passes["a"].step.Verdict; v.Until != lifecycle.UntilAfter || v.After != time.Hour {
					w.t.Fatalf("the verdict is %+v", *v)
				}
			}),
			reason: api.ReasonUpdateFailed,
		},
		"another controller's object is not created again": {
			kind: serverNamed, script: script(inherited, settles), reason: api.ReasonCreateUnconfirmed, says: "spec.resourceID",
		},
		"a state that is the only trace of a creation is not given up for one read": {
			kind:   serverNamed,
			script: script(answers(lifecycle.Decode, lifecycle.Outcome{Err: errTimeout}), passes, answersTruly, strikes(falseAbsence), settles),
			reason: api.ReasonCreateUnconfirmed, holds: 1,
		},
		"a kind that turns out to have no search goes by the refusal": {
			kind: findable, script: script(answers(lifecycle.Search, lifecycle.Outcome{Err: errors.ErrUnsupported}), strikes(refusal), settles),
			reason: api.ReasonUpToDate, holds: 1,
		},
		"extra copies are named": {
			kind: findable,
			script: script(strikes(replyLost), passes, func(w *world) {
				found := identity("x", w.objects["a"].past.made[0].ref)
				answers(lifecycle.Search, lifecycle.Outcome{Identity: &found, Candidates: []string{"things/x/9"}})(w)
			}, settles),
			reason: api.ReasonUpToDate, says: "things/x/9", holds: 1,
		},
		"another controller's object that cannot be adopted says so": {
			kind: traits{ServerNamed: true, StoredState: true}, script: script(inherited, settles),
			reason: api.ReasonCreateUnconfirmed, says: "cannot be adopted",
		},
		"and deletes nothing": {kind: serverNamed, script: script(inherited, deleted), says: "its ID is not known"},
		"an ID that was never the object's is not given up": {
			kind: traits{ServerNamed: true, StoredState: true},
			script: script(func(w *world) {
				w.secrets["a"] = stateSecret{identity("x", "things/x/9"), w.cloud.state(&resource{ref: "things/x/9"})}
			}, settles),
			reason: api.ReasonUpdateFailed, says: "delete state Secret",
		},
		"a server-chosen ID is given up only with permission": {
			kind: serverNamed, script: script(settles, happens("delete outside"), settles), reason: api.ReasonUpdateFailed, says: api.Replace,
		},
		"a name that never came to exist can be corrected": {
			script: script(strikes(refusal), passes, happens("edit the name"), settles), reason: api.ReasonUpToDate, holds: 1,
		},
		"an unhealthy target delays a creation": {
			settings: api.Settings{DependsOn: []api.Dependency{{}}},
			script:   script(answers(lifecycle.CheckDependencies, lifecycle.Outcome{Targets: lifecycle.Targets{Unhealthy: "Thing b"}}), settles),
			reason:   api.ReasonDependencyNotReady, says: "Thing b",
		},
		"but not a grant, which may be the cure": {
			settings: api.Settings{DependsOn: []api.Dependency{{}}},
			script: script(func(w *world) { w.info.Part = true },
				answers(lifecycle.CheckDependencies, lifecycle.Outcome{Targets: lifecycle.Targets{Unhealthy: "Thing b"}}), settles),
			reason: api.ReasonUpToDate, holds: 1,
		},
		"annotations that cannot be read stop everything": {
			script: script(reaches(lifecycle.CheckCredentials), func(w *world) { w.passes["a"].facts.Object.BadSettings = errors.New("no such mode") }, passes),
			reason: api.ReasonUpdateFailed, says: "metadata.annotations: no such mode",
		},
	})
}

func TestOwnership(t *testing.T) {
	leasedUntil := func(d time.Duration) func(*world) {
		return func(w *world) {
			w.cloud.resources["things/x"].labels = map[string]string{
				lifecycle.LeaseHolderLabel: "theirs", lifecycle.LeaseExpiryLabel: strconv.FormatInt(w.now.Add(d).Unix(), 10),
			}
		}
	}
	lease := api.Settings{Lease: true}
	runCases(t, map[string]ruleCase{
		"never means never": {
			settings: api.Settings{NeverAdopt: true}, script: script(exists, settles), reason: api.ReasonUpdateFailed, says: api.Adopt, holds: 1,
		},
		"an adopted resource is never replaced": {
			script: script(exists, happens("edit the zone"), settles, happens("allow"), settles, wrote(engine.Delete, 0)),
			reason: api.ReasonUpdateFailed, says: "being adopted", holds: 1,
		},
		"the second object yields": {
			script: script(func(w *world) { w.apply("b", spec{name: "x"}, api.Settings{}); w.run("b") }, settles),
			reason: api.ReasonManagementConflict, says: "managed by b", holds: 1,
		},
		"and deletes nothing": {
			script: script(settles, func(w *world) {
				w.copy("a", "b")
				w.objects["a"].status, w.objects["b"].status = status{}, w.objects["a"].status
			}, deleted),
			says: "another object manages it", holds: 1,
		},
		"nor does a copy that finds the owner's creation by a search": {
			kind: findable,
			script: script(reaches(lifecycle.Apply), happens("copy"), settles, func(w *world) {
				w.delete("b")
				w.settle()
			}),
			reason: api.ReasonUpToDate, holds: 1,
		},
		"a copy that its spec contradicts claims nothing": {
			script: script(settles, happens("back up"), happens("restore spec"), happens("copy"), func(w *world) {
				w.objects["b"].created = w.now.Add(-time.Hour)
				w.edit("b", func(s *spec) { s.name = "y" })
			}, settles),
			reason: api.ReasonUpToDate, holds: 1,
		},
		"a rival's annotation is tested before it counts": {
			script: script(settles, answers(lifecycle.CheckOwner, lifecycle.Outcome{Cluster: lifecycle.Cluster{Owner: &lifecycle.Claim{Untested: true}}}), settles),
			reason: api.ReasonUpToDate, holds: 1,
		},
		"of two shards that claim at once, one backs off": {
			script: script(answers(lifecycle.CheckContenders, lifecycle.Outcome{Cluster: lifecycle.Cluster{Owner: &lifecycle.Claim{Holder: "b"}}}), passes),
			reason: api.ReasonManagementConflict, says: "also claimed by b",
		},
		"another's lease is respected": {
			settings: lease, script: script(exists, leasedUntil(time.Hour), settles, wrote(engine.Update, 0)),
			reason: api.ReasonManagementConflict, says: "leased to theirs", holds: 1,
		},
		"by a deletion too": {
			settings: lease, script: script(settles, leasedUntil(time.Hour), deleted), reason: api.ReasonManagementConflict, holds: 1,
		},
		"a lease that has run out is taken, and renewed at half its term": {
			settings: lease,
			script: script(exists, leasedUntil(-time.Second), settles, wrote(engine.Update, 1),
				func(w *world) { w.wait(21 * time.Minute) }, settles, wrote(engine.Update, 2)),
			reason: api.ReasonUpToDate, holds: 1,
		},
		"a kind without labels holds no lease": {
			settings: api.Settings{Lease: true, LeaseRequired: true}, script: script(func(w *world) { w.info.Leasable = false }, settles),
			reason: api.ReasonUpdateFailed, says: api.ConflictPrevention,
		},
	})
}

func TestChange(t *testing.T) {
	replacing := script(settles, happens("edit the zone"), settles, happens("allow"))
	runCases(t, map[string]ruleCase{
		"drift is repaired, and reported": {
			script: script(settles, happens("resize outside"), settles), reason: api.ReasonUpToDate, says: "Set back", holds: 1,
		},
		"a failed update is sent again, whatever state came back": {
			script: script(settles, happens("edit the size"), strikes(failsHalfway), settles, wrote(engine.Update, 1)),
			reason: api.ReasonUpToDate, holds: 1,
		},
		"an update that never holds is repeated ever more slowly": {
			script: script(settles, happens("resize outside"), func(w *world) { w.cloud.smallest = 1 }, passes, passes, passes, wrote(engine.Update, 1)),
			reason: api.ReasonUpdateFailed, says: "spec.size still differs", holds: 1,
		},
		"approval is for one change": {
			settings: api.Settings{Mode: api.AwaitApproval},
			script:   script(settles, happens("allow"), settles, happens("delete outside"), settles),
			reason:   api.ReasonAwaitingApproval,
		},
		"observing writes nothing": {
			settings: api.Settings{Mode: api.Observe}, script: script(exists, happens("edit the size"), settles),
			reason: api.ReasonDrifted, says: "change spec.size", holds: 1,
		},
		"a replacement needs permission": {
			script: script(replacing, settles, wrote(engine.Delete, 1)), reason: api.ReasonUpToDate, holds: 1,
		},
		"and a successor that can be planned": {
			script: script(replacing, answers(lifecycle.PlanSuccessor, lifecycle.Outcome{Err: errRefused}), settles, wrote(engine.Delete, 0)),
			reason: api.ReasonUpdateFailed, holds: 1,
		},
		"and a policy that allows deletion": {
			script: script(settles, happens("abandon"), replacing, settles, wrote(engine.Delete, 0)),
			reason: api.ReasonUpdateFailed, says: "deletion policy", holds: 1,
		},
		"and room under the limit": {
			script: script(replacing, finds(lifecycle.CheckDeleteLimit, lifecycle.Cluster{DeleteAfter: time.Minute}), settles, wrote(engine.Delete, 0)),
			reason: api.ReasonUpdating, says: "Held back", holds: 1,
		},
	})
}

func TestDeletion(t *testing.T) {
	shared := func(w *world) { w.info.Shared = true }
	unlistable := lifecycle.Cluster{Unlistable: []string{"Widget.example"}}
	racing := script(reaches(lifecycle.Apply), happens("delete as the finalizer lands"))
	runCases(t, map[string]ruleCase{
		"what a refused resend may have made for a removed object is reported": {
			kind: findable, script: script(strikes(resendRefused), racing, settles), says: "not known for sure", holds: 1,
		},
		"the resource goes with its object": {script: script(settles, deleted), says: lifecycle.MessageDeleted},
		"unless it is abandoned":            {script: script(settles, happens("abandon"), deleted), says: "abandon", holds: 1},
		"or the CRD is going":               {script: script(settles, happens("delete the CRD"), settles), says: "its CRD", holds: 1},
		"a policy that cannot be read holds it": {
			settings: api.Settings{BadPolicy: errors.New("no such policy")}, script: script(settles, deleted),
			reason: api.ReasonDeleteFailed, says: "no such policy", holds: 1,
		},
		"so does a pause that the cache has missed": {
			script: script(settles, happens("pause"), strikes(staleNamespace), deleted), reason: api.ReasonPaused, holds: 1,
		},
		"and a namespace that the object has outlived": {
			script: script(settles, happens("force the namespace away"), settles), reason: api.ReasonAwaitingApproval, says: "outlived", holds: 1,
		},
		"and a dependant": {
			script: script(settles, finds(lifecycle.CheckDependants, lifecycle.Cluster{Dependants: []string{"Widget b"}}), deleted),
			reason: api.ReasonDeleting, says: "Widget b", holds: 1,
		},
		"and an unlistable kind that has had dependants": {
			script: script(reaches(lifecycle.Read), func(w *world) { w.passes["a"].facts.Object.DependantKinds = unlistable.Unlistable },
				settles, finds(lifecycle.CheckDependants, unlistable), deleted),
			reason: api.ReasonDeleteFailed, says: "cannot list Widget.example", holds: 1,
		},
		"but no other unlistable kind": {script: script(settles, finds(lifecycle.CheckDependants, unlistable), deleted)},
		"a revocation waits for kinds that may declare the grant": {
			script: script(shared, settles, finds(lifecycle.CheckSharers, unlistable), deleted), reason: api.ReasonDeleteFailed, says: "same grant", holds: 1,
		},
		"and a while for objects that have not been read": {
			script: script(shared, settles, finds(lifecycle.CheckSharers, lifecycle.Cluster{UnreadSharers: true}), deleted, wrote(engine.Delete, 0),
				settles, settles, settles, settles, settles, settles, settles),
		},
		"the limit holds it back": {
			script: script(settles, finds(lifecycle.CheckDeleteLimit, lifecycle.Cluster{DeleteAfter: time.Minute, DeleteLimit: 3}), deleted),
			reason: api.ReasonDeleting, says: "limit of 3", holds: 1,
		},
		"one false absence is seen through": {script: script(settles, strikes(falseAbsence), deleted), says: lifecycle.MessageDeleted},
		"after two, it is deleted unseen":   {script: script(settles, strikes(falseAbsence, falseAbsence), deleted), says: "all the same"},
		"but not under a lease": {
			settings: api.Settings{Lease: true}, script: script(settles, strikes(falseAbsence, falseAbsence), deleted),
			says: "check that it is gone", holds: 1,
		},
		"a provider that hides what it may not read gives a warning": {
			kind:   traits{StoredState: true},
			script: script(func(w *world) { w.info.UnreliableAbsence = true }, settles, happens("delete outside"), deleted),
			says:   "may not read",
		},
		"an object that has lost its claim deletes nothing": {
			script: script(settles, answers(lifecycle.CheckOwner, lifecycle.Outcome{Cluster: lifecycle.Cluster{Owner: &lifecycle.Claim{}}}), settles, answersTruly, deleted),
			says:   "does not manage it", holds: 1,
		},
		"nor does one whose spec contradicts its annotation": {
			script: script(settles, happens("back up"), happens("restore spec"), happens("edit the name"), deleted), says: "does not confirm", holds: 1,
		},
		"a release that fails is reported": {
			script: script(settles, answers(lifecycle.Release, lifecycle.Outcome{Err: errTimeout}), deleted),
			reason: api.ReasonDeleted, says: "cannot be released",
		},
		"and tried again": {
			script: script(settles, answers(lifecycle.Release, lifecycle.Outcome{Err: errTimeout}), deleted, answersTruly, settles),
		},
		"what is made for an object that is gone is deleted": {
			kind: traits{ServerNamed: true, StoredState: true}, script: script(racing, settles), says: "is deleted again",
		},
		"or named, if the policy keeps it": {
			settings: api.Settings{Abandon: true}, script: script(racing, settles), says: "things/x, which is left", holds: 1,
		},
		"or if another object claims it": {
			script: script(racing, answers(lifecycle.CheckOwner, lifecycle.Outcome{Cluster: lifecycle.Cluster{Owner: &lifecycle.Claim{Holder: "b"}}}), settles),
			says:   "b claims it", holds: 1,
		},
		"or if it is a grant, which may have been there before": {
			script: script(func(w *world) { w.info.Part = true }, racing, settles), says: "part of another resource", holds: 1,
		},
		"or if the limit is reached": {
			script: script(racing, finds(lifecycle.CheckDeleteLimit, lifecycle.Cluster{DeleteAfter: time.Minute}), settles), says: "limit", holds: 1,
		},
		"or if the Lease has run out": {script: script(racing, happens("depose"), settles), says: "which is left", holds: 1},
		"or if the CRD has gone": {
			script: script(racing, happens("delete the CRD"), settles), says: "went with its CRD", holds: 1,
		},
	})
}
