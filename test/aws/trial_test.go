package aws

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind/catalog"
	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
	"github.com/pontoon-dev/pontoon/internal/tools"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/test/must"
	"github.com/pontoon-dev/pontoon/test/world"
)

// A trial takes many samples through each step together, because a step is mostly waiting.
type trial struct {
	*world.World
	t        *testing.T
	mappings []string
	runs     []*run
	started  time.Time
}

// A run is one sample's part in a trial.
type run struct {
	*sample
	entry  *catalog.Entry
	object world.Object
	id     engine.Identity
	// created and edited are what the cloud held after those steps; changed names the attributes that differ.
	created, edited engine.Object
	changed         []string
	state           engine.State
	// confirmed counts the creations that the test asked to have repeated.
	confirmed int
	// failedAt is the first step that went wrong.
	failedAt string
	fault    error
}

func (r *run) String() string { return r.Kind + "/" + r.Name }

// newTrial starts a sandbox for the samples. Those that name a type get a scaffolded kind.
func newTrial(t *testing.T, samples []*sample) *trial {
	tr := &trial{t: t, started: time.Now()}
	var types, services []string
	for _, s := range samples {
		if s.Type != "" {
			types = append(types, s.Type)
		}
	}
	if types != nil {
		tr.mappings = []string{scaffold(t, types...)}
	}
	c := tr.catalog()
	defer c.Close()
	for _, s := range samples {
		i := slices.IndexFunc(c.Entries(), func(e *catalog.Entry) bool { return e.GVK.Kind == s.Kind && e.Provider.Name == "aws" })
		if i < 0 {
			t.Fatalf("there is no kind %s", s.Kind)
		}
		tr.runs, services = append(tr.runs, &run{sample: s, entry: c.Entries()[i]}), append(services, c.Entries()[i].Service)
	}
	tr.World = start(t, world.Options{
		Services: slices.Compact(slices.Sorted(slices.Values(services))), Mappings: tr.mappings, Flags: []string{"--workers=128", "--cloud-qps=0"},
	})
	t.Cleanup(func() { tr.log("done") })
	return tr
}

// start makes a sandbox, and puts the test's own process behind its proxy too.
func start(t *testing.T, opts world.Options) *world.World {
	must.Get(tools.Program(t.Context(), "moto_server"))
	opts.PluginDirs = []string{plugins(t)}
	w := suite.Private(t, opts)
	if *kindsFlag != "" {
		w.Timeout *= 4
	}
	for name, value := range w.Cloud.All.Env() {
		t.Setenv(name, value)
	}
	return w
}

// scaffold returns a folder that holds what the command prints, unedited.
func scaffold(t *testing.T, types ...string) string {
	var out, warnings bytes.Buffer
	cmd := command(t, "scaffold", "--provider=hashicorp/aws", "--service=scaffolded", "--plugin-dir="+plugins(t),
		"--resources="+strings.Join(types, ","))
	cmd.Stdout, cmd.Stderr = &out, &warnings
	if err := cmd.Run(); err != nil {
		t.Fatalf("scaffold: %v\n%s", err, &warnings)
	}
	dir := t.TempDir()
	must.Succeed(t, os.WriteFile(filepath.Join(dir, "scaffolded.yaml"), out.Bytes(), 0o600))
	return dir
}

func (tr *trial) catalog() *catalog.Catalog {
	return must.Get(catalog.Open(catalog.Options{MappingDirs: tr.mappings, PluginDirs: []string{plugins(tr.t)}}))
}

func (tr *trial) pontoon(stdin string, args ...string) world.Result {
	for _, dir := range tr.mappings {
		args = append(args, "--mappings="+dir)
	}
	return tr.Run(stdin, "pontoon", append(args, "--namespace="+tr.Namespace, "--plugin-dir="+plugins(tr.t))...)
}

func (tr *trial) log(what string) { tr.t.Logf("%4.0fs %s", time.Since(tr.started).Seconds(), what) }

// passing returns the runs that nothing has gone wrong with.
func (tr *trial) passing() []*run {
	return slices.DeleteFunc(slices.Clone(tr.runs), func(r *run) bool { return r.fault != nil })
}

func (tr *trial) fail(r *run, step string, err error) {
	if err != nil && r.fault == nil {
		r.failedAt, r.fault = step, err
		tr.log(fmt.Sprintf("%s fails at %s: %.700v", r, step, err))
	}
}

// conclude holds each run's outcome against what testdata, and so the manual, says of it.
func (tr *trial) conclude(steps ...string) {
	for _, r := range tr.runs {
		expected := ""
		if i := slices.IndexFunc(steps, func(step string) bool { return r.Fails[step] != "" }); i >= 0 {
			expected = steps[i]
		}
		switch {
		case r.failedAt == expected:
		case r.fault == nil:
			tr.t.Errorf("%s passes, but is listed as failing at %s", r, expected)
		default:
			tr.t.Errorf("%s fails at %s: %.300v", r, r.failedAt, r.fault)
		}
	}
	tr.log(fmt.Sprintf("%d of %d samples pass", len(tr.passing()), len(tr.runs)))
}

func (tr *trial) manifest(r *run) string {
	u := &unstructured.Unstructured{Object: map[string]any{"spec": map[string]any{}}}
	if r.Spec != nil {
		u.Object["spec"] = r.Spec
	}
	u.SetGroupVersionKind(r.entry.GVK)
	u.SetName(r.Name)
	if !r.Unlabelled {
		u.SetLabels(map[string]string{"team": "blue"})
	}
	var after []string
	for _, other := range tr.runs {
		if slices.Contains(r.After, other.Name) {
			after = append(after, other.String())
		}
	}
	if after != nil {
		u.SetAnnotations(map[string]string{api.DependsOn: strings.Join(after, ",")})
	}
	return string(must.Get(json.Marshal(u.Object))) + "\n---\n"
}

func (tr *trial) apply(step string, runs []*run) {
	for _, r := range runs {
		r.object = tr.Ref(r.entry.GVK.GroupVersion().String(), r.Kind, r.Name)
		_, err := tr.TryApply(tr.manifest(r))
		tr.fail(r, step, err)
	}
}

var errPending = errors.New("still waiting")

// await polls until check has, for each run, returned something other than errPending.
func (tr *trial) await(step string, runs []*run, check func(*run) error) {
	for deadline := time.Now().Add(tr.Timeout); len(runs) > 0; {
		time.Sleep(time.Second/4 + time.Duration(len(runs))*30*time.Millisecond)
		runs = slices.DeleteFunc(slices.Clone(runs), func(r *run) bool {
			err := r.fault
			if err == nil {
				err = check(r)
			}
			if errors.Is(err, errPending) && time.Now().Before(deadline) {
				return false
			}
			tr.fail(r, step, err)
			return true
		})
	}
}

// ready takes the first failure for final: a step must not need a second try.
func (tr *trial) ready(r *run) error {
	now, err := tr.TryGet(r.object)
	if err != nil {
		return fmt.Errorf("%w: %w", errPending, err)
	}
	c := now.Ready()
	switch {
	case c.Current && c.Status == "True":
		var pin api.Pin
		must.Succeed(tr.t, json.Unmarshal([]byte(now.GetAnnotations()[api.IdentityAnnotation]), &pin))
		if r.id.Ref != "" && r.id.Ref != now.Text("status.externalRef") {
			return fmt.Errorf("it was %s, and is now %s", r.id.Ref, now.Text("status.externalRef"))
		} else if r.id = pin.Identity; r.id.Ref != "" {
			return nil
		}
	case c.Current && slices.Contains([]string{"UpdateFailed", "CreateUnconfirmed", "CreateIncomplete", "ManagementConflict", "Unhealthy"}, c.Reason):
		return errors.New(c.String())
	}
	for _, other := range tr.runs {
		if other.failedAt == "create" && slices.Contains(r.needs([]*sample{other.sample}), other.sample) && other.id.Ref == "" {
			return fmt.Errorf("it needs %s: %s", other, c)
		}
	}
	return fmt.Errorf("%w: %s", errPending, c)
}

// failRetried fails the runs that have reported a failure since the given time, which a poll may have missed.
func (tr *trial) failRetried(step string, since time.Time) {
	for _, call := range tr.API.Writes() {
		for _, r := range tr.passing() {
			if r.isWrittenBy(call) && call.Time.After(since) && strings.Contains(call.Body, `"UpdateFailed"`) {
				tr.fail(r, step, fmt.Errorf("it needed a second try, after %s", call.Body))
			}
		}
	}
}

func (r *run) isWrittenBy(call world.APICall) bool {
	return call.Resource == r.entry.Plural && call.Name == r.Name
}

// recheck asks for a check of each passing object, and waits for them all to end.
func (tr *trial) recheck(step string) {
	passes := func(page string, r *run) float64 {
		return world.SumMetric(page, "pontoon_passes_total", `kind="`+r.Kind+`"`)
	}
	page, due := tr.Controller.Metrics(), map[string]float64{}
	for _, r := range tr.passing() {
		due[r.Kind] = max(due[r.Kind], passes(page, r)) + 1
		tr.Annotate(r.object, world.ReconcileNow, rand.Text())
	}
	fetched := time.Now()
	tr.await(step, tr.passing(), func(r *run) error {
		if time.Since(fetched) > time.Second/2 {
			page, fetched = tr.Controller.Metrics(), time.Now()
		}
		if passes(page, r) < due[r.Kind] {
			return errPending
		}
		return tr.ready(r)
	})
}

// writes returns the calls that asked AWS for a change, of those logged after the first so many.
func writes(w *world.World, after int) []cloud.Request {
	return slices.DeleteFunc(w.Cloud.All.Requests()[after:], func(r cloud.Request) bool { return !r.Write })
}

func describe(calls ...cloud.Request) (texts []string) {
	for _, call := range calls {
		if call.Action == "" {
			call.Action = call.Method + " " + call.Host + call.Path + "?" + call.Query
		}
		texts = append(texts, call.Action)
	}
	return texts
}

// remove deletes all the objects at once, so AWS refuses some until what uses them has gone.
// Those that cannot go are abandoned, so that they hold back no other.
func (tr *trial) remove(step string) {
	began := time.Now()
	for _, r := range tr.runs {
		if r.fault != nil && r.failedAt != "update" {
			tr.discard(r)
			continue
		} else if r.Kept {
			tr.Annotate(r.object, world.DeletionPolicy, "abandon")
		}
		tr.Delete(r.object)
	}
	tr.await(step, tr.passing(), func(r *run) error {
		now, err := tr.TryGet(r.object)
		if apierrors.IsNotFound(err) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%w: %w", errPending, err)
		} else if c := now.Ready(); r.Fails[step] != "" && (c.Reason == "DeleteFailed" || time.Since(began) > time.Minute) {
			tr.discard(r)
			return errors.New(c.String())
		}
		return fmt.Errorf("%w: %s", errPending, now.Ready())
	})
}

// discard asks for an object's deletion and, if that is not going to work, abandons its resource.
func (tr *trial) discard(r *run) {
	now, err := tr.TryGet(r.object)
	if err != nil {
		return
	}
	if now.GetDeletionTimestamp() != nil || now.Text("status.externalRef") == "" || now.Ready().Status != "True" {
		_ = tr.TryPatch(r.object, fmt.Sprintf(`{metadata: {annotations: {%q: abandon}}}`, world.DeletionPolicy)) // It may be gone.
	}
	_ = tr.Client.Delete(tr.t.Context(), now.Unstructured)
}
