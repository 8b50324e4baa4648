// Package updates edits each field of each Google kind, through the real provider or
// DCL, and judges every edit by what the local cloud then holds. By default it takes
// a seeded share of the repository's own samples; `make updates` takes them all, and
// the published ones too.
package updates

import (
	"flag"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pontoon-dev/pontoon/cmd/pontoon/dcltypes"
	"github.com/pontoon-dev/pontoon/internal/kind/catalog"
	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/test/must"
)

var (
	kindsFlag  = flag.String("kinds", "", "a regular expression for the kinds to edit; . takes all")
	fieldsFlag = flag.String("fields", "", "a regular expression for the fields to edit, as Kind spec.path")
	limitFlag  = flag.Int("limit", 0, "how many fields of a kind to try, chosen by the seed; 0 tries all")
	seedFlag   = flag.Uint64("seed", 1, "chooses the fields")
	recordFlag = flag.Bool("record", false, "rewrite what the reference says of the kinds that were edited")
	adoptFlag  = flag.Bool("adopt", true, "also create and adopt a resource with each field that cannot change")
	logFlag    = flag.String("log", "", "a file that gets one line for each edit, as it ends")
)

const (
	// sharedKinds have samples in the repository, and providers that do not sleep.
	sharedKinds = `^(BigQueryDataset|ComputeFirewall|KMSCryptoKey|LoggingLogBucket|MonitoringGroup|PubSubSubscription|StorageBucket)$`
	sharedLimit = 6

	// width is how many trials are under way at once, and trialSize how many fields each takes.
	width, trialSize = 40, 6
)

// A rig is the cloud and the engines that all trials share.
type rig struct {
	t       *testing.T
	cloud   *cloud.Cloud
	google  *provider
	catalog *catalog.Catalog
	table   *table
	results *results
	slots   chan struct{}
}

func newRig(t *testing.T) *rig {
	google := startProvider(t)
	kinds, err := catalog.Open(catalog.Options{Backends: map[string]engine.Backend{google.Source: google}, DCL: dcltypes.All()})
	must.Succeed(t, err)
	t.Cleanup(func() { must.Succeed(t, kinds.Close()) })
	return &rig{t: t, cloud: local, google: google, catalog: kinds, table: readTable(t), slots: make(chan struct{}, width)}
}

func TestEditsReachTheCloud(t *testing.T) {
	pattern, limit := *kindsFlag, *limitFlag
	if pattern == "" {
		pattern, limit = sharedKinds, sharedLimit
	}
	wanted, r := regexp.MustCompile(pattern), newRig(t)
	r.results = newResults(t)
	hosts := r.hosts(*kindsFlag != "")
	var all sync.WaitGroup
	for _, name := range slices.Sorted(maps.Keys(hosts)) {
		if wanted.MatchString(name) {
			all.Go(func() { r.editKind(name, hosts[name], limit) })
		}
	}
	all.Wait()
	r.results.report(pattern == "." && *fieldsFlag == "")
}

func (r *rig) inSlot(do func()) {
	r.slots <- struct{}{}
	defer func() { <-r.slots }()
	do()
}

// editKind edits the richest of a kind's objects that can be created.
func (r *rig) editKind(name string, hosts []host, limit int) {
	var ready []*trial
	var err error
	r.inSlot(func() { ready, err = r.startTwice(hosts[:min(len(hosts), 6)]) })
	if err != nil {
		r.results.add(result{kind: name, verdict: unmade, detail: err.Error()})
		return
	}
	var trials sync.WaitGroup
	defer trials.Wait()
	h, all, size := ready[0].host, chooseFields(name, ready[0].fields(), limit), trialSize
	if len(ready) == 1 {
		size = max(len(all), 1)
	}
	for fields := range slices.Chunk(all, size) {
		var t *trial
		if len(ready) > 0 {
			t, ready = ready[0], ready[1:]
		}
		trials.Go(func() { r.inSlot(func() { r.editFields(t, h, fields) }) })
	}
}

// startTwice gives two trials of the first host that allows them. One that cannot be made twice, or
// that is then one resource, names something outside its own project. Such a resource, which
// cannot be edited by several trials at once, is the last resort.
func (r *rig) startTwice(hosts []host) (shared []*trial, err error) {
	for _, h := range hosts {
		var first, second *trial
		if first, err = r.start(h, nil); err != nil {
			continue
		} else if second, err = r.start(h, nil); err != nil {
			continue
		} else if first.subject.Identity.Ref != second.subject.Identity.Ref {
			return []*trial{first, second}, nil
		} else if shared == nil {
			shared = []*trial{second}
		}
	}
	if shared != nil {
		return shared, nil
	}
	return nil, err
}

// editFields starts another trial whenever an edit cannot be undone.
func (r *rig) editFields(t *trial, h host, fields []field) {
	for i, tries := 0, 0; i < len(fields); {
		if deadline, ok := r.t.Deadline(); ok && time.Until(deadline) < patience {
			r.results.add(result{kind: h.kind, field: fields[i].String(), verdict: untried})
			i++
			continue
		}
		var err error
		if tries++; t == nil {
			t, err = r.start(h, nil)
		}
		if err != nil && (tries > 2 || !strings.Contains(err.Error(), "the provider crashed")) {
			r.results.add(result{kind: h.kind, verdict: unmade, detail: err.Error()})
			return
		} else if err != nil {
			continue
		}
		t.pending, t.crashed = nil, false
		restored := t.editField(fields[i])
		// A crash ends the calls of every trial, so it counts only if it comes again.
		if !t.crashed || tries > 1 {
			r.results.add(t.pending...)
			i, tries = i+1, 0
		}
		if !restored || t.crashed {
			t = nil
		}
	}
}

func chooseFields(kind string, fields []field, limit int) []field {
	wanted := regexp.MustCompile(*fieldsFlag)
	fields = slices.DeleteFunc(fields, func(f field) bool { return !wanted.MatchString(kind + " " + f.String()) })
	if limit == 0 || len(fields) <= limit {
		return fields
	}
	name := fnv.New64a()
	name.Write([]byte(kind))
	rand.New(rand.NewPCG(*seedFlag, name.Sum64())).Shuffle(len(fields), func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
	// A field deep in blocks that the sample lacks is seldom valid by itself.
	slices.SortStableFunc(fields, func(a, b field) int { return max(a.missing, 1) - max(b.missing, 1) })
	return fields[:limit]
}
