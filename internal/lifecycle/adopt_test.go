package lifecycle_test

import (
	"strings"
	"testing"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

func TestAdoptionByNaturalKey(t *testing.T) {
	for name, tc := range map[string]struct {
		exists, listFails bool
		settings          api.Settings
		says              string
		creations         int
	}{
		"one that exists is adopted":       {exists: true, says: "up to date"},
		"unless the object says never":     {exists: true, settings: api.Settings{NeverAdopt: true}, says: "left alone"},
		"one that is observed is found":    {exists: true, settings: api.Settings{Mode: api.Observe}, says: "up to date"},
		"one that is absent is made":       {says: "up to date", creations: 1},
		"a failed list holds nothing back": {listFails: true, says: "up to date", creations: 1},
	} {
		t.Run(name, func(t *testing.T) {
			w, want := newWorld(t, traits{ServerNamed: true}), spec{name: "x", size: 1}
			if w.cloud.keyed = true; tc.exists {
				w.cloud.add(want, "", w.now).foreign = true
			}
			if tc.listFails {
				w.answers = map[lifecycle.Op]lifecycle.Outcome{lifecycle.LookUp: {Err: errTimeout}}
			}
			w.apply("a", want, tc.settings)
			w.run("a")
			says, creations := w.objects["a"].status.ready.Message, w.cloud.writes[engine.Create]
			if !strings.Contains(says, tc.says) || creations != tc.creations {
				t.Errorf("after %d creations it says %q; want %d and %q", creations, says, tc.creations, tc.says)
			}
		})
	}
}

func TestAnAdoptionThatIsCutShortNeedsNoStoredState(t *testing.T) {
	stored := traits{StoredState: true}
	loseSecret := func(w *world) { delete(w.secrets, "a"); w.secretLost = true }
	runCases(t, map[string]ruleCase{
		"before the state is stored": {
			kind: stored, script: script(exists, reaches(lifecycle.StoreState), happens("kill"), settles), reason: api.ReasonUpToDate, holds: 1,
		},
		"in its first update": {
			kind: stored, script: script(exists, happens("edit the size"), reaches(lifecycle.Apply), happens("kill"), settles),
			reason: api.ReasonUpToDate, holds: 1,
		},
		"but one that has ended does": {
			kind: stored, script: script(exists, settles, loseSecret, happens("kill"), settles),
			reason: api.ReasonUpdateFailed, says: "restore it", holds: 1,
		},
		"and so does a creation": {
			kind: stored, script: script(reaches(lifecycle.StoreOutputs), happens("kill"), settles, loseSecret, happens("kill"), settles),
			reason: api.ReasonUpdateFailed, says: "restore it", holds: 1,
		},
	})
}

func TestAnUpdateIsReadBackFromScratchUnlessItsStateIsStored(t *testing.T) {
	for _, stored := range []bool{false, true} {
		w := newWorld(t, traits{StoredState: stored})
		w.apply("a", spec{name: "x", size: 1}, api.Settings{})
		w.settle()
		w.edit("a", func(s *spec) { s.size++ })
		w.runUntil("a", lifecycle.Apply)
		for w.passes["a"].step.Op != lifecycle.Read {
			w.tick("a")
		}
		if fromScratch := w.passes["a"].step.Last.IsZero(); fromScratch == stored {
			t.Errorf("with stored state %t, the read is from scratch: %t", stored, fromScratch)
		}
	}
}

func TestACreationThatIsCutShortTwiceKeepsItsState(t *testing.T) {
	runCases(t, map[string]ruleCase{
		"while the cloud is still making the resource": {
			kind:   traits{StoredState: true, Slow: true, Operations: true},
			script: script(passes, strikes(operationLost), passes, passes, happens("kill"), settles, settles),
			reason: api.ReasonUpToDate, holds: 1,
		},
	})
}
