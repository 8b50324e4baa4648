package lifecycle_test

import (
	"flag"
	"maps"
	"os"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
)

// TestMain fixes the histories that are run, unless -rapid.seed and -rapid.checks choose others.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "10000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// happenings are what users, the cloud and the cluster may do to an object between any two steps.
var happenings = map[string]func(w *world, name string){
	"time passes":   func(w *world, _ string) { w.wait(8 * time.Second) },
	"a pass ends":   (*world).run,
	"all settle":    func(w *world, _ string) { w.settle() },
	"apply":         func(w *world, name string) { w.apply(name, spec{name: "x"}, api.Settings{}) },
	"edit the size": func(w *world, name string) { w.edit(name, func(s *spec) { s.size = 1 - s.size }) },
	"edit the zone": func(w *world, name string) { w.edit(name, func(s *spec) { s.zone = 1 - s.zone }) },
	"edit the name": func(w *world, name string) {
		w.edit(name, func(s *spec) { s.name = map[string]string{"x": "y", "y": "x"}[s.name] })
	},
	"abandon":      func(w *world, name string) { w.annotate(name, func(s *api.Settings) { s.Abandon = !s.Abandon }) },
	"next mode":    func(w *world, name string) { w.annotate(name, func(s *api.Settings) { s.Mode = (s.Mode + 1) % 4 }) },
	"allow":        func(w *world, name string) { w.allow(name, true) },
	"accept":       func(w *world, name string) { w.allow(name, false) },
	"confirm":      (*world).confirm,
	"delete":       (*world).delete,
	"copy":         func(w *world, _ string) { w.copy("a", "b") },
	"kill":         func(w *world, _ string) { w.kill() },
	"depose":       func(w *world, _ string) { w.deposed = true },
	"back up":      func(w *world, _ string) { w.takeBackup() },
	"restore":      func(w *world, _ string) { w.restore(true) },
	"restore spec": func(w *world, _ string) { w.restore(false) },
	"pause":        func(w *world, _ string) { w.paused = !w.paused },
	"delete the CRD": func(w *world, name string) {
		w.definitionGone = true
		w.delete(name)
	},
	"force the namespace away": func(w *world, name string) {
		w.kill()
		w.outlived = true
		w.delete(name)
	},
	// The API server had decided to remove the object just before its finalizer landed.
	"delete as the finalizer lands": func(w *world, name string) {
		if p := w.passes[name]; p != nil && p.addedFinalizer && w.objects[name] != nil && !p.facts.Pass.Ended {
			if record := w.objects[name].status.record; record != nil && (record.Exists || p.step.Op == lifecycle.Wait && p.reply != nil) {
				account(p.made) // The pass has made its last write, and the watch reports the rest.
			}
			delete(w.objects, name)
		}
	},
	"held up":        (*world).holdUp,
	"resize outside": outside(func(_ *world, r *resource) { r.size = 1 - r.size }),
	"break outside":  outside(func(w *world, r *resource) { r.failed = w.cloud.Slow && !r.failed }),
	"finish": outside(func(w *world, r *resource) {
		o := w.objects["a"]
		r.finished = w.cloud.job() && !r.pending && !r.failed && o != nil && o.spec == r.spec && w.cloud.decode(w.secrets["a"].state).spec == r.spec
	}),
	"delete outside": outside(func(w *world, r *resource) { delete(w.cloud.resources, r.ref) }),
}

func outside(change func(*world, *resource)) func(*world, string) {
	return func(w *world, name string) {
		if r := w.resourceOf(name); r != nil && !r.finished {
			change(w, r)
		}
	}
}

var faults = []fault{
	staleCache, staleNamespace, writeFails, writeReplyLost, readFails, falseAbsence,
	requestLost, replyLost, refusal, resendRefused, failsHalfway, interruption, noBudget,
	operationFails, operationLost,
}

// An event lets an object's passes go on for some ticks, and then has something happen.
type event struct {
	Object    string
	Ticks     int
	Happening string
	Fault     fault
}

func TestSimulation(t *testing.T) {
	kinds := rapid.Make[traits]()
	objects := rapid.SampledFrom([]string{"a", "a", "a", "b"})
	happening := rapid.SampledFrom(slices.Sorted(maps.Keys(happenings)))
	anyFault := rapid.SampledFrom(append(make([]fault, len(faults)), faults...))
	ticks := rapid.IntRange(0, 9)
	events := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) event {
		// Two digits, since one draw favours small numbers.
		n := 10*ticks.Draw(t, "tens") + ticks.Draw(t, "ones")
		return event{objects.Draw(t, "object"), n, happening.Draw(t, "happening"), anyFault.Draw(t, "fault")}
	}), 8, 24)

	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t, kinds.Draw(t, "kind"))
		if rapid.Bool().Draw(t, "sweeps") {
			w.sweeps = sweeps{}
		}
		if rapid.Bool().Draw(t, "the resource exists") {
			w.cloud.add(spec{name: "x"}, "", w.now.Add(-time.Hour)).foreign = true
		}
		w.apply("a", spec{name: "x"}, api.Settings{NeverAdopt: rapid.Bool().Draw(t, "never adopt")})
		for _, e := range events.Draw(t, "events") {
			if e.Fault != "" {
				w.armed = append(w.armed, e.Fault)
			}
			for range e.Ticks {
				w.tick(e.Object)
			}
			t.Logf("%s: %s", e.Object, e.Happening)
			happenings[e.Happening](w, e.Object)
		}
		if w.armed = nil; w.deposed {
			w.kill()
		}
		w.settle()
		w.checkAtRest()
	})
}
