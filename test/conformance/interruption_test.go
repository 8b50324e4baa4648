package conformance

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/test/compat"
	"github.com/pontoon-dev/pontoon/test/world"
)

// fixedInterruptions has a kind of each engine that has operations, with a state and without.
const fixedInterruptions = `^(computenetwork|networkconnectivityhub|runjob/job-with-iamserviceaccount)$`

const (
	// atOnce operations are held for one kill. More would wait for the controller's slots.
	atOnce    = 60
	complaint = "the zone has no capacity"
)

// TestInterruptedCreations first makes each sample undisturbed. Then, for each kind, it makes
// each operation of the creation fail, and kills the controller in the middle of each.
// An object may be Ready only while the cloud holds what the undisturbed creation gave.
func TestInterruptedCreations(t *testing.T) {
	t.Parallel()
	corpus := loadCorpus(t)
	samples, _ := choose(t, corpus, fixedInterruptions)
	r := newRun(t, suite.Private(t, world.Options{
		Services: servicesOf(t, corpus, samples), Direct: true, Flags: []string{"--cloud-qps=0"},
	}), nil)
	cases := r.interruptions(r.survey(samples))
	if len(cases) == 0 {
		t.Fatal("no sample has an operation")
	}
	kinds, ends := map[string]bool{}, map[string]int{}
	for batch := range slices.Chunk(cases, atOnce) {
		r.interrupt(batch)
		for _, c := range batch {
			if kinds[c.object().GetKind()] = true; c.err != nil {
				t.Errorf("%s, in %s: %.1500v", c, c.Name, c.err)
				continue
			}
			t.Logf("%s: %s", c, c.end)
			ends[c.end]++
		}
	}
	t.Logf("%d interruptions of %d kinds end as %v", len(cases), len(kinds), ends)
}

// survey gives the creations of the samples, and holds their writes against the mappings.
// Whether a whole sample works is for TestSamples to say.
func (r *run) survey(samples []compat.Sample) (all []*creation) {
	for _, sample := range samples {
		r.add(sample.WithOwnNames())
	}
	var mu sync.Mutex
	r.each(func(t *trial) error {
		made, err := t.survey()
		if err != nil {
			r.t.Logf("of %s, %d of %d objects were made: %.200v", t.Name, len(made), len(t.objects), err)
		}
		t.abandon()
		mu.Lock()
		defer mu.Unlock()
		all = append(all, made...)
		return nil
	})()
	for _, c := range all {
		if err := world.CheckLaterSteps(c.object(), engine.Create, c.writes); err != nil {
			r.t.Errorf("%s: %v", c.trial.Name, err)
		}
	}
	return all
}

// An interruption repeats a creation in a project of its own, and disturbs one of its operations.
type interruption struct {
	*trial
	model *creation
	// write is the index, among the model's writes, of the call that starts the operation.
	write int
	// kill is set if the operation succeeds, but the controller does not live to see it.
	kill bool

	release func()
	end     string
}

func (c *interruption) object() world.Object { return c.objects[c.model.order[len(c.model.order)-1]] }

func (c *interruption) String() string {
	how := "fails"
	if c.kill {
		how = "killed"
	}
	return fmt.Sprintf("%s (write %d %s)", c.object().GetKind(), c.write+1, how)
}

// interruptions takes, for each kind and number of writes, the creation that needs the fewest other objects.
func (r *run) interruptions(creations []*creation) (cases []*interruption) {
	slices.SortFunc(creations, func(a, b *creation) int {
		return cmp.Or(cmp.Compare(len(a.order), len(b.order)), cmp.Compare(a.trial.Name, b.trial.Name))
	})
	seen := map[string]bool{}
	for _, kill := range []bool{false, true} {
		for _, model := range creations {
			for i, call := range model.writes {
				if key := fmt.Sprint(model.object().GetKind(), len(model.writes), i, kill); call.LongRunning && call.Status/100 == 2 && !seen[key] {
					seen[key] = true
					cases = append(cases, &interruption{trial: r.add(model.trial.Sample), model: model, write: i, kill: kill})
				}
			}
		}
	}
	return cases
}

// interrupt takes cases side by side through their steps, with one kill for them all.
func (r *run) interrupt(cases []*interruption) {
	each := func(step func(*interruption) error) {
		var running sync.WaitGroup
		for _, c := range cases {
			if c.err == nil && c.end == "" {
				running.Go(func() { c.err = step(c) })
			}
		}
		running.Wait()
	}
	each((*interruption).prepare)
	each((*interruption).begin)
	if slices.ContainsFunc(cases, func(c *interruption) bool { return c.kill }) {
		r.w.Controller.Kill()
		killed := time.Now()
		r.w.Controller.Start()
		each(func(c *interruption) error { return c.watchWhileRunning(killed) })
		each((*interruption).finish)
	}
	for _, c := range cases {
		c.abandon()
	}
}

func (c *interruption) prepare() error {
	for _, i := range c.model.order[:len(c.model.order)-1] {
		if err := c.createOne(c.objects[i]); err != nil {
			return fmt.Errorf("before the interruption: %w", err)
		}
	}
	return nil
}

// fault picks the call by the sample's marks, in the path if the model has them there.
func (c *interruption) fault() cloud.Fault {
	var marks []string
	for _, mark := range c.marks {
		marks = append(marks, regexp.QuoteMeta(mark))
	}
	call, model := c.model.writes[c.write], c.model.trial
	f := cloud.Fault{Method: call.Method, Pattern: "^" + regexp.QuoteMeta(call.Host), Times: 1, FailOperation: !c.kill, Message: complaint}
	marked := func(call cloud.Request) bool { return model.owns(call.Path) }
	if marked(call) {
		f.Pattern += ".*(" + strings.Join(marks, "|") + ")"
	} else {
		f.BodyPattern, marked = strings.Join(marks, "|"), func(call cloud.Request) bool { return model.owns(call.Body) }
	}
	for _, earlier := range c.model.writes[:c.write] {
		if earlier.Method == call.Method && earlier.Host == call.Host && marked(earlier) {
			f.Skip++
		}
	}
	if c.kill {
		f.OperationTime = time.Hour
	}
	return f
}

// begin returns once the operation is held, or else once its failure has run its course.
func (c *interruption) begin() error {
	began := time.Now()
	c.release = c.r.w.Cloud.All.AddFault(c.fault())
	if err := c.r.w.Client.Create(c.r.t.Context(), c.object().DeepCopy()); err != nil {
		return err
	}
	err := poll(func() error {
		if writes := c.writesSince(began); len(writes) <= c.write || writes[c.write].Status == 0 {
			return errors.New("the write was not made")
		}
		return nil
	})
	if err != nil || c.kill {
		return err
	}
	return c.judge()
}

// watchWhileRunning lets the new controller look at a resource whose operation has not ended.
func (c *interruption) watchWhileRunning(killed time.Time) error {
	err := poll(func() error {
		now, _ := c.look(c.object())
		// An operation's name need not have the sample's marks.
		operation := now.Text("status.pontoon.operation.name")
		polls := c.r.w.Cloud.All.Count(func(call cloud.Request) bool {
			return operation != "" && call.Time.After(killed) && strings.HasSuffix(call.Path, operation)
		})
		if now.Ready().Reason == api.ReasonUpdating && polls+len(c.callsSince(killed)) == 0 {
			return errors.New("the new controller has not looked at it")
		}
		return nil
	})
	time.Sleep(3 * time.Second)
	if now, _ := c.look(c.object()); err == nil && now.Ready().Status == "True" {
		if err = c.compare(); err != nil {
			err = fmt.Errorf("while the operation runs, %w", err)
		}
	}
	return err
}

func (c *interruption) finish() error {
	c.release()
	if err := c.annotate(api.ReconcileNow, rand.Text()); err != nil {
		return err
	}
	return c.judge()
}

func (c *interruption) annotate(key, value string) error {
	return c.r.w.TryPatch(c.object(), fmt.Sprintf("metadata: {annotations: {%s: %q}}", key, value))
}

// judge waits for the object to come to rest. Where the cure is a new resource, it tries that.
func (c *interruption) judge() error {
	ends := []string{api.ReasonUpToDate, api.ReasonUnhealthy, api.ReasonCreateIncomplete, api.ReasonCreateUnconfirmed}
	now, err := c.awaitOne(c.object(), func(ready world.Condition) bool { return slices.Contains(ends, ready.Reason) })
	ready := now.Ready()
	switch c.end = ready.Reason; {
	case err != nil:
		return err
	case ready.Status == "True":
		return c.compare()
	case !c.kill && !strings.Contains(ready.Message, complaint):
		return fmt.Errorf("the cause is not named: %s", ready)
	case !strings.Contains(ready.Message, "set annotation"):
		return fmt.Errorf("no cure is named: %s", ready)
	case ready.Reason != api.ReasonUnhealthy:
		return nil
	}
	if err := c.annotate(api.Replace, now.Text("status.plan.id")); err != nil {
		return err
	}
	if _, err := c.awaitOne(c.object(), func(ready world.Condition) bool { return ready.Status == "True" }); err != nil {
		return fmt.Errorf("after its replacement: %w", err)
	}
	return c.compare()
}

func (c *interruption) compare() error {
	c.claim()
	got, want := c.inCloud(), c.model.result
	if slices.Equal(got, want) {
		return nil
	}
	without := func(all, others []string) []string {
		return slices.DeleteFunc(slices.Clone(all), func(line string) bool { return slices.Contains(others, line) })
	}
	return fmt.Errorf("it is Ready, and the cloud has %d facts for %d: %q for %q", len(got), len(want), without(got, want), without(want, got))
}
