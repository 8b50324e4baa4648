// Package chaos edits and deletes objects of every engine at random while the
// controller, its plugins, the API server and the cloud fail. It then audits the
// cloud against what was asked for. A seed fixes the objects, the edits and the
// order of the failures; their timing is the machine's.
package chaos

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
	"github.com/pontoon-dev/pontoon/test/must"
	"github.com/pontoon-dev/pontoon/test/world"
)

var (
	suite = &world.Suite{}
	seeds = flag.String("seeds", "", "comma-separated seeds of full runs; without any, one short run is made")
)

func TestMain(m *testing.M) { suite.Main(m) }

func TestChaosLosesAndDoublesNothing(t *testing.T) {
	if *seeds == "" {
		r := newRun(t, 1)
		r.storm(40, 3)
		r.audit()
		return
	}
	for text := range strings.SplitSeq(*seeds, ",") {
		seed, err := strconv.ParseUint(text, 10, 63)
		if err != nil {
			t.Fatalf("-seeds: %v", err)
		}
		t.Run("seed "+text, func(t *testing.T) {
			r := newRun(t, seed)
			r.storm(200, 20)
			r.driftUnderSweeps()
			r.audit()
		})
	}
}

// A run is one storm.
type run struct {
	t        *testing.T
	w        *world.World
	random   *rand.Rand
	subjects []*subject
	// kills are the times at which the controller or its plugins were killed.
	kills []time.Time
	// readyChecks counts the times that Ready was held against the cloud's state.
	readyChecks atomic.Int64
	// calm ends the cloud's faults.
	calm func()
}

func newRun(t *testing.T, seed uint64) *run {
	w := suite.Private(t, world.Options{
		Services: []string{"pubsub", "iam", "logging", "monitoring", "run", "networkconnectivity"},
		Latency:  20 * time.Millisecond, OperationTime: 2 * time.Second,
	})
	w.Timeout = 5 * time.Minute
	r := &run{t: t, w: w, random: rand.New(rand.NewPCG(seed, 0))}
	r.addBystanders()
	r.watchReady()
	r.calm = r.disturbCloud(int64(seed))
	return r
}

// storm kills the controller so many times, and its plugins as often.
func (r *run) storm(objects, kills int) {
	blows := slices.Concat(slices.Repeat([]func(){r.killController, r.killPlugins}, kills), []func(){r.restartAPIServer},
		slices.Repeat([]func(){r.restartProxy}, 1+kills/10))
	r.random.Shuffle(len(blows), func(i, j int) { blows[i], blows[j] = blows[j], blows[i] })
	for i, blow := range blows {
		writes := len(r.w.Cloud.Writes())
		for len(r.subjects) < objects*(i+1)/len(blows) {
			r.create()
			r.change(r.edit)
			if r.random.IntN(3) == 0 {
				r.change(r.delete)
			}
		}
		r.awaitWork(writes + 1 + r.random.IntN(8))
		blow()
	}
}

// driftUnderSweeps lets the controller live until listings stand in for its reads. It then changes
// their resources, and breaks what a repair needs. The audit finds any drift that is left.
func (r *run) driftUnderSweeps() {
	const enough = 30
	r.w.Eventually(func() error {
		if swept := r.w.Controller.Metric("pontoon_swept_objects"); swept < enough {
			return fmt.Errorf("%.0f objects are swept, want %d", swept, enough)
		}
		return nil
	})
	found := r.inventory()
	for _, s := range r.subjects {
		for _, address := range found[s.name] {
			if s.drift != "" && s.deleted.IsZero() {
				r.w.Cloud.Do(http.MethodPatch, address, s.drift)
			}
		}
	}
	for _, blow := range []func(){r.killPlugins, r.restartProxy} {
		r.awaitWork(len(r.w.Cloud.Writes()) + 5)
		blow()
	}
}

// disturbCloud fails 5% of calls, loses the reply to 2% more and damages another 1%, and fails
// a fifth of the operations. It holds back other replies so that kills fall between a change
// and its record.
func (r *run) disturbCloud(seed int64) (calm func()) {
	var removers []func()
	for i, f := range []cloud.Fault{
		{LoseReply: true, Probability: 0.02},
		{Status: http.StatusServiceUnavailable, Probability: 0.02},
		{Status: http.StatusInternalServerError, Probability: 0.01},
		{Status: http.StatusTooManyRequests, Probability: 0.01},
		{Status: http.StatusForbidden, Probability: 0.012},
		{Damage: true, Probability: 0.01},
		{Pattern: "${PROJECT}.*/(services|hubs)", FailOperation: true, Probability: 0.2},
		{DelayAfter: 300 * time.Millisecond, Probability: 0.2},
	} {
		f.Seed = seed<<8 + int64(i)
		removers = append(removers, r.w.Cloud.AddFault(f))
	}
	return func() {
		for _, remove := range removers {
			remove()
		}
	}
}

// awaitWork times a blow by the controller's progress, so that it lands among writes
// on a machine of any speed. A few changes may need fewer writes than hoped for.
func (r *run) awaitWork(writes int) {
	start := time.Now()
	r.w.Eventually(func() error {
		calls := r.w.Cloud.Calls()
		idle := len(calls) > 0 && calls[len(calls)-1].Time.After(start) && time.Since(start) > 5*time.Second
		if len(r.w.Cloud.Writes()) < writes && !idle {
			return errors.New("the controller makes no progress")
		}
		return nil
	})
}

func (r *run) killController() {
	r.w.Controller.Kill()
	r.w.Controller.Start()
	r.kills = append(r.kills, time.Now())
}

func (r *run) killPlugins() {
	r.w.Eventually(func() error {
		killed := false
		for _, pid := range r.w.Controller.Plugins() {
			killed = syscall.Kill(pid, syscall.SIGKILL) == nil || killed
		}
		if !killed {
			return errors.New("no plugin is running")
		}
		return nil
	})
	r.kills = append(r.kills, time.Now())
}

func (r *run) restartAPIServer() {
	r.w.KillAPIServer()
	r.w.StartAPIServer()
}

func (r *run) restartProxy() { must.Succeed(r.t, r.w.Cloud.All.Restart(time.Second)) }

func (r *run) create() {
	n := len(r.subjects)
	s := &subject{species: mix[n%len(mix)], name: fmt.Sprintf("chaos-%03d", n), abandon: r.random.IntN(6) == 0}
	r.subjects = append(r.subjects, s)
	if s.prepare != nil {
		s.prepare(r.w, s)
	}
	r.apply(s)
}

// change picks an object, most often one so new that work on it may be in flight.
func (r *run) change(do func(*subject)) {
	pool := r.subjects
	if r.random.IntN(2) == 0 {
		pool = pool[max(0, len(pool)-10):]
	}
	if s := pool[r.random.IntN(len(pool))]; s.deleted.IsZero() {
		do(s)
	}
}

func (r *run) edit(s *subject) {
	if s.editable {
		s.superseded = append(s.superseded, time.Now())
		r.apply(s)
	}
}

// apply tries again, as the API server may have only just come back.
func (r *run) apply(s *subject) {
	r.w.Eventually(func() error {
		objects, err := r.w.TryApply(s.manifest())
		if err == nil {
			s.object = objects[0]
		}
		return err
	})
}

func (r *run) delete(s *subject) {
	s.deleted = time.Now()
	r.w.Eventually(func() error { return client.IgnoreNotFound(r.w.Client.Delete(r.t.Context(), s.object.Unstructured)) })
}
