package updates

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/pontoon-dev/pontoon/test/compat"
	"github.com/pontoon-dev/pontoon/test/must"
)

// A verdict says what became of an edit.
type verdict string

const (
	// The cloud holds the value, nothing else changed, and a re-check plans nothing.
	settled verdict = "settled"
	// A removed field has no default that the provider knows, and status.unmanagedFields lists it.
	kept verdict = "kept"
	// The object is not Ready, and says why.
	refused verdict = "refused"
	// The object is Ready, and its condition and status.unverifiedFields name the field.
	unverified verdict = "unverified"

	// The object is Ready, and the cloud lacks the value.
	lost verdict = "lost"
	// The cloud changed somewhere else too.
	collateral verdict = "collateral"
	// The object is Ready, and the first re-check after a restart writes again.
	restless verdict = "restless"
	// The object is not Ready, and names another field.
	misblamed verdict = "misblamed"

	// These are no edits in place: the value is not valid there, or needs a new resource,
	// or is there already, or its field is by its mapping none of the cloud's.
	invalid   verdict = "invalid"
	immutable verdict = "immutable"
	unchanged verdict = "unchanged"
	inert     verdict = "inert"
	// The edit, or the test, ran out of time.
	untried verdict = "untried"
	// No sample of the kind could be created.
	unmade verdict = "unmade"
)

func (v verdict) isFault() bool {
	return v == lost || v == collateral || v == restless || v == misblamed
}
func (v verdict) isEdit() bool {
	return v == settled || v == kept || v == refused || v == unverified || v.isFault()
}

// What a run of all kinds must reach. A field that is kept counts as settled.
const wantEdits, wantKinds, wantSettled = 3000, 170, 97.0

type result struct {
	kind, field, step string
	value             any
	verdict           verdict
	detail            string
}

func (r result) String() string {
	return fmt.Sprintf("%s\t%s %s\t%s %v\t%.3000s", r.verdict, r.kind, r.field, r.step, r.value, r.detail)
}

type results struct {
	t   *testing.T
	mu  sync.Mutex
	log io.Writer
	all []result
}

func newResults(t *testing.T) *results {
	if *logFlag == "" {
		return &results{t: t, log: io.Discard}
	}
	file, err := os.Create(*logFlag)
	must.Succeed(t, err)
	t.Cleanup(func() { must.Succeed(t, file.Close()) })
	return &results{t: t, log: file}
}

func (rs *results) add(more ...result) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	rs.all = append(rs.all, more...)
	for _, r := range more {
		fmt.Fprintln(rs.log, r)
	}
}

// report fails for each fault, and for each edit that does not settle and that the reference does not list.
func (rs *results) report(whole bool) {
	path := filepath.Join("..", "..", compat.UpdatesFile)
	listed, err := compat.ReadUpdates(path)
	must.Succeed(rs.t, err)
	counts, edits, unsettled := map[verdict]int{}, 0, map[string][]string{}
	slices.SortStableFunc(rs.all, func(a, b result) int { return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.field, b.field)) })
	for _, r := range rs.all {
		if counts[r.verdict]++; r.verdict == unmade && *kindsFlag == "" {
			rs.t.Error(r)
		} else if !r.verdict.isEdit() {
			continue
		}
		edits++
		if _, known := unsettled[r.kind]; !known {
			unsettled[r.kind] = nil
		}
		if r.verdict == settled || r.verdict == kept {
			continue
		}
		entry := fmt.Sprintf("%s %s %s", r.field, r.step, r.verdict)
		unsettled[r.kind] = append(unsettled[r.kind], entry)
		if r.verdict.isFault() || !*recordFlag && !slices.Contains(listed.Unsettled[r.kind], entry) {
			rs.t.Error(r)
		}
	}
	share := 100 * float64(counts[settled]+counts[kept]) / float64(edits)
	rs.t.Logf("%d edits in %d kinds, of which %.1f%% settle: %v", edits, len(unsettled), share, counts)
	if counts[untried] > 0 {
		rs.t.Errorf("%d fields were not tried in time", counts[untried])
	}
	if edits == 0 || whole && (edits < wantEdits || len(unsettled) < wantKinds || share < wantSettled) {
		rs.t.Errorf("want %d edits in %d kinds, of which %.0f%% settle", wantEdits, wantKinds, wantSettled)
	}
	if *recordFlag {
		maps.Copy(listed.Unsettled, unsettled)
		must.Succeed(rs.t, listed.Write(path))
	}
}
