package lifecycle_test

import (
	"testing"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
)

// These histories need several faults at once, so that few seeds of the simulation draw them.
func TestFaultsThatCoincide(t *testing.T) {
	lags := func(w *world) { w.wait(lifecycle.SettleTime) }
	ends := func(w *world) { w.wait(operationTime) }
	observes := func(w *world) { w.annotate("a", func(s *api.Settings) { s.Mode = api.Observe }) }
	stored, scaffolded := traits{StoredState: true, Operations: true}, traits{StoredState: true, Findable: true}
	startsOver := script(settles, happens("delete outside"), settles, happens("allow"))
	runCases(t, map[string]ruleCase{
		"a pass on a stale cache does not take back the intent that it has missed": {
			kind: findable, reason: api.ReasonUpToDate, holds: 1,
			script: script(strikes(interruption), passes, reaches(lifecycle.Apply), happens("kill"), strikes(staleCache), passes, settles),
		},
		"what a search has found is recorded in observe mode too": {
			kind: findable, reason: api.ReasonUpToDate, holds: 1,
			script: script(strikes(replyLost), passes, lags, reaches(lifecycle.Decode), observes, settles, (*world).checkAtRest),
		},
		"a name is not given up once a search has found it in use": {
			kind: findable, reason: api.ReasonUpdateFailed, says: "revert the edit", holds: 1,
			script: script(strikes(resendRefused), passes, lags, reaches(lifecycle.Decode), happens("edit the name"), settles),
		},
		"or while a state is stored for it": {
			kind: traits{StoredState: true}, reason: api.ReasonUpdateFailed, says: "revert the edit", holds: 1,
			script: script(settles, happens("abandon"), deleted, happens("apply"), strikes(falseAbsence), passes,
				happens("edit the name"), strikes(falseAbsence), passes),
		},
		"an acceptance does not pass to the next creation": {
			kind: traits{LaterSteps: true}, reason: api.ReasonCreateIncomplete, holds: 1,
			script: script(strikes(failsHalfway), settles, happens("accept"), happens("delete outside"), strikes(failsHalfway), settles),
		},
		"nor does a permission to start over": {
			kind: traits{LaterSteps: true}, reason: api.ReasonCreateIncomplete, holds: 1,
			script: script(strikes(failsHalfway), settles, happens("allow"), strikes(replyLost), passes, strikes(failsHalfway), settles),
		},
		"a restored creation stays unfinished until status says so": {
			kind: traits{Findable: true, LaterSteps: true}, reason: api.ReasonCreateIncomplete, holds: 1,
			script: script(strikes(replyLost), passes, happens("back up"), happens("restore spec"), lags,
				reaches(lifecycle.StoreClaim), happens("kill"), settles),
		},
		"an operation is asked again if its state could not be stored": {
			kind: stored, reason: api.ReasonUpToDate, holds: 1,
			script: script(passes, ends, strikes(writeFails), passes, happens("kill"), settles),
		},
		"a resource is not recorded before its state": {
			kind: stored, reason: api.ReasonUpToDate, holds: 1,
			script: script(passes, ends, strikes(operationLost), passes,
				strikes(writeFails), passes, happens("kill"), settles),
		},
		"nor is one that a search has found": {
			kind: scaffolded, reason: api.ReasonUpToDate, holds: 1,
			script: script(strikes(replyLost), passes, lags, reaches(lifecycle.Search), strikes(readFails), passes, settles),
		},
		"a lost resource's state is dropped only after its record": {
			kind: scaffolded, reason: api.ReasonUpToDate, holds: 1,
			script: script(startsOver, reaches(lifecycle.ReserveState), happens("kill"), settles),
		},
		"and is not taken for its successor's": {
			kind: scaffolded, reason: api.ReasonUpToDate, holds: 1,
			script: script(startsOver, strikes(writeFails), passes, reaches(lifecycle.LoadState), happens("abandon"),
				strikes(readFails), passes, strikes(replyLost), settles),
		},
		"a stored state keeps its identity when its operation is forgotten": {
			kind: traits{StoredState: true, Findable: true, Operations: true},
			script: script(passes, ends, reaches(lifecycle.StoreState), happens("abandon"), passes,
				strikes(operationLost), passes, happens("abandon"), happens("kill"), strikes(falseAbsence), deleted),
		},
		"a finished job is not taken to have what a failed update claims": {
			kind: traits{ServerNamed: true, StoredState: true, Slow: true}, reason: api.ReasonUpdateFailed, holds: 1,
			script: script(settles, happens("finish"), happens("edit the size"), strikes(failsHalfway), passes, strikes(refusal), passes),
		},
		"no state is due from an adoption that was cut short": {
			kind: stored, reason: api.ReasonUpToDate, holds: 1,
			script: script(exists, strikes(falseAbsence), passes, strikes(writeFails), passes, happens("delete outside"), passes,
				happens("kill"), settles),
		},
	})
}
