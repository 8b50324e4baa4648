package aws

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pontoon-dev/pontoon/internal/cli/plan"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/test/must"
	"github.com/pontoon-dev/pontoon/test/world"
)

// lifeSteps are in the order that live takes them.
var lifeSteps = []string{"create", "quiet", "update", "drift", "plan", "export", "adopt", "delete"}

func samples(t *testing.T) []*sample {
	return slices.Concat(load(t, "catalogue.yaml"), load(t, "scaffolded.yaml"))
}

func TestKindsLive(t *testing.T) {
	tr := newTrial(t, choose(t, samples(t), "^(IAMRolePolicyAttachment|CloudWatchLogStream|KMSAlias)$"))
	for _, step := range []func(){tr.create, tr.restQuietly, tr.edit, tr.drift, tr.export, tr.adopt, tr.delete} {
		step()
	}
	tr.conclude(lifeSteps...)
}

func (tr *trial) create() {
	tr.apply("create", tr.runs)
	tr.await("create", tr.runs, tr.ready)
	tr.failRetried("create", tr.started)
	tr.log("created")
	for _, r := range tr.runs {
		if r.fault != nil {
			tr.discard(r)
		}
	}
	tr.Controller.Stop()
	tr.outside("create", func(r *run, o outsider) (err error) {
		_, r.created, err = o.read()
		_, tagged := o.schema.Attributes["tags_all"]
		switch labels := o.kind.Labels(r.id, r.created); {
		case err != nil:
			return err
		case r.created == nil:
			return errors.New("it is Ready, but the cloud does not have it")
		case tagged && !r.Unlabelled && labels["team"] != "blue":
			return fmt.Errorf("its tags are %v, without its label", labels)
		case tagged && r.Edit == nil:
			r.Edit = world.Document{"tags": map[string]any{"team": "red"}}
		}
		return nil
	})
}

// restQuietly starts from nothing but what is stored. The first check may correct the status.
func (tr *trial) restQuietly() {
	calls, passing, restarted := tr.Cloud.All.Count(nil), len(tr.passing()), time.Now()
	tr.Controller.Start()
	tr.recheck("quiet")
	settled := time.Now()
	tr.recheck("quiet")
	for _, call := range tr.API.Writes() {
		for _, r := range tr.passing() {
			if r.isWrittenBy(call) && (call.Time.After(settled) || call.Time.After(restarted) && strings.Contains(call.Body, `"Updating"`)) {
				tr.fail(r, "quiet", fmt.Errorf("a re-check wrote %s", call.Body))
			}
		}
	}
	if sent := writes(tr.World, calls); len(sent) > 0 {
		tr.log(fmt.Sprint("re-checks sent ", describe(sent...)))
		if passing == len(tr.runs) && passing == len(tr.passing()) {
			tr.t.Error("a re-check wrote to the cloud")
		}
	}
	tr.log("quiet")
}

func (tr *trial) edit() {
	edited, began := tr.passing(), time.Now()
	for _, r := range edited {
		if r.Edit != nil {
			tr.fail(r, "update", tr.TryPatch(r.object, string(must.Get(json.Marshal(map[string]any{"spec": r.Edit})))))
		}
	}
	// An edit that fails is taken back at once, so that the object's dependants can go on.
	tr.await("update", edited, func(r *run) error {
		err := tr.ready(r)
		if err != nil && !errors.Is(err, errPending) {
			tr.Edit(r.object, func(o world.Object) { o.Object["spec"] = must.Get(world.Parse(tr.manifest(r)))[0].Object["spec"] })
		}
		return err
	})
	tr.failRetried("update", began)
	tr.log("edited")
	tr.Controller.Stop()
}

// checkEdit requires each edited field's attribute to have changed, and to hold the edit's values.
func (r *run) checkEdit(o outsider) error {
	for field, value := range r.Edit {
		plain := strings.Replace(field, "Ref", "", 1)
		i := slices.IndexFunc(slices.Sorted(maps.Keys(o.schema.Attributes)), func(name string) bool { return kind.FieldName(name) == plain })
		if i < 0 {
			return fmt.Errorf("the edit's %s is not named like an attribute", field)
		}
		name := slices.Sorted(maps.Keys(o.schema.Attributes))[i]
		if reflect.DeepEqual(r.created[name], r.edited[name]) || !holds(fmt.Sprint(r.edited[name]), map[string]any{field: value}) {
			return fmt.Errorf("after the edit, the cloud has %s = %v", name, r.edited[name])
		}
		r.changed = append(r.changed, name)
	}
	return nil
}

// holds reports whether text has each scalar of value, but for references and variables.
func holds(text string, value any) bool {
	switch v := value.(type) {
	case []any:
		return !slices.ContainsFunc(v, func(elem any) bool { return !holds(text, elem) })
	case map[string]any:
		for key, member := range v {
			if !strings.HasSuffix(strings.TrimSuffix(key, "s"), "Ref") && !holds(text, member) {
				return false
			}
		}
		return true
	}
	scalar := fmt.Sprint(value)
	return strings.Contains(scalar, "${") || json.Valid([]byte(scalar)) && strings.ContainsAny(scalar, "{[") || strings.Contains(text, scalar)
}

// drift has an outsider undo the edit or, where there was none, delete the resource.
func (tr *trial) drift() {
	tr.outside("update", func(r *run, o outsider) (err error) {
		if r.state, r.edited, err = o.read(); err != nil {
			return err
		}
		return r.checkEdit(o)
	})
	tr.outside("drift", func(r *run, o outsider) error {
		switch {
		case r.Steady:
			return nil
		case r.Edit == nil:
			return o.engine.Delete(o.ctx, o.id, r.state, engine.Config{})
		}
		return o.set(r.state, r.changed, r.created, r.Spec)
	})
	tr.plan(func(r *run) engine.Action {
		switch {
		case r.Steady:
			return engine.None
		case r.Edit == nil:
			return engine.Create
		}
		return engine.Update
	})
	tr.log("drifted")
	tr.Controller.Start()
	tr.recheck("drift")
	tr.recheck("drift")
	tr.Controller.Stop()
	tr.outside("drift", func(r *run, o outsider) (err error) {
		if _, r.edited, err = o.read(); err == nil && r.edited == nil {
			return errors.New("the resource is not made again")
		} else if err != nil {
			return err
		}
		return r.checkEdit(o)
	})
	tr.log("repaired")
}

func (tr *trial) plan(want func(*run) engine.Action) {
	result := tr.pontoon("", "plan", "--cluster", "--output=json")
	var report plan.Report
	if err := json.Unmarshal([]byte(result.Stdout), &report); err != nil {
		tr.t.Fatalf("plan: %v\n%s", err, result.Stderr)
	}
	for _, r := range tr.passing() {
		i := slices.IndexFunc(report.Objects, func(o *plan.Result) bool { return o.Kind == r.Kind && o.Name == r.Name })
		if i < 0 {
			tr.fail(r, "plan", errors.New("it is not in the plan"))
		} else if got := report.Objects[i]; got.Action != want(r) {
			tr.fail(r, "plan", fmt.Errorf("the plan is %+v, want %s", *got, want(r)))
		}
	}
}

func (tr *trial) export() {
	args := []string{"export", "--output=json"}
	for _, r := range tr.passing() {
		args = append(args, r.Kind+"/"+r.id.Ref)
	}
	// The command fails each manifest that does not plan as no change.
	result := tr.pontoon("", args...)
	for _, r := range tr.passing() {
		if _, fault, found := strings.Cut(result.Stderr, r.Kind+"/"+r.id.Ref+": "); found {
			tr.fail(r, "export", errors.New(strings.SplitN(fault, "\n", 2)[0]))
		} else if !strings.Contains(result.Stdout, `"kind": "`+r.Kind+`"`) {
			tr.fail(r, "export", fmt.Errorf("there is no manifest: %s", result.Stderr))
		}
	}
	tr.log("exported")
}

// adopt rebuilds the cluster from its manifests and from what export --pin prints.
func (tr *trial) adopt() {
	var pins struct{ Items []world.Document }
	if result := tr.pontoon("", "export", "--pin", "--output=json"); json.Unmarshal([]byte(result.Stdout), &pins) != nil {
		tr.t.Fatalf("export --pin: %s", result.Stderr)
	}
	var present []*run
	for _, r := range tr.runs {
		now, err := tr.TryGet(r.object)
		if err != nil || now.GetDeletionTimestamp() != nil {
			continue
		}
		present, r.Spec = append(present, r), now.Object["spec"].(map[string]any)
		for _, pin := range pins.Items {
			if pin.Text("kind") == r.Kind && pin.Text("metadata.name") == r.Name {
				r.Spec["resourceID"] = pin.Text("spec.resourceID")
			}
		}
		tr.Annotate(r.object, world.DeletionPolicy, "abandon")
		tr.Delete(r.object)
	}
	calls, passing := tr.Cloud.All.Count(nil), len(tr.passing())
	tr.Controller.Start()
	for _, r := range present {
		tr.AwaitGone(r.object)
	}
	tr.Kubectl("delete", "secrets", "--all")
	tr.apply("adopt", present)
	tr.await("adopt", tr.passing(), tr.ready)
	sent, allowed := writes(tr.World, calls), len(slices.DeleteFunc(present, func(r *run) bool { return !r.Resends && r.fault == nil }))
	if tr.log(fmt.Sprint("adopted, with the writes ", describe(sent...))); len(sent) > allowed && passing == len(tr.passing()) {
		tr.t.Error("adoption wrote to the cloud")
	}
}

func (tr *trial) delete() {
	tr.remove("delete")
	tr.Controller.Stop()
	tr.outside("delete", func(r *run, o outsider) error {
		_, values, err := o.read()
		if err != nil && r.Gone != "" && regexp.MustCompile(r.Gone).MatchString(err.Error()) {
			return nil
		}
		if err != nil { // An importer that looks for the resource may not say in any known words that it is gone.
			if _, again := o.engine.Read(o.ctx, o.id, r.state); errors.Is(again, engine.ErrAbsent) {
				return nil
			}
		}
		if err == nil && r.Kept != (values != nil) {
			return fmt.Errorf("the object is gone, and that the cloud has its resource should be %t", r.Kept)
		}
		return err
	})
}

// TestKindsSurviveAKillInMidCreation kills the controller after AWS has acted on the first
// write of each creation, and before the provider has the answer.
func TestKindsSurviveAKillInMidCreation(t *testing.T) {
	chosen := choose(t, samples(t), "^$")
	chosen = slices.DeleteFunc(chosen, func(s *sample) bool { return s.Fails["create"] != "" })
	tr := newTrial(t, chosen)
	for waiting := tr.runs; len(waiting) > 0; {
		var wave, later []*run
		for _, r := range waiting {
			if slices.ContainsFunc(waiting, func(other *run) bool { return slices.Contains(r.needs(chosen), other.sample) }) {
				later = append(later, r)
			} else {
				wave = append(wave, r)
			}
		}
		tr.killWhileCreating(wave)
		waiting = later
	}
	tr.countCreations()
	tr.conclude("kill")
}

func (tr *trial) killWhileCreating(wave []*run) {
	calls := tr.Cloud.All.Count(nil)
	release := tr.Cloud.AddFault(cloud.Fault{Pattern: `amazonaws\.com`, Writes: true, DelayAfter: time.Hour})
	tr.apply("kill", wave)
	var held []cloud.Request
	for last, n := time.Now(), 0; len(held) < len(wave) && time.Since(last) < tr.Timeout/2; time.Sleep(time.Second / 4) {
		if held = slices.DeleteFunc(writes(tr.World, calls), func(r cloud.Request) bool { return r.Status == 0 }); len(held) > n {
			last, n = time.Now(), len(held)
		}
	}
	if len(held) < len(wave) {
		tr.t.Errorf("only %v were sent for %v", describe(held...), wave)
	}
	tr.Controller.Kill()
	release()
	tr.Controller.Start()
	tr.await("kill", wave, tr.ready)
	for _, r := range wave {
		if tr.Get(r.object).Ready().Reason == "CreateUnconfirmed" {
			tr.confirm(r)
		}
	}
	tr.log(fmt.Sprint("killed in the creation of ", len(wave)))
}

// countCreations finds doubles. A resource that the user names cannot have one.
func (tr *trial) countCreations() {
	c := tr.catalog()
	defer c.Close()
	for _, r := range tr.runs {
		if _, chosen := kind.ChosenID(must.Get(c.Lookup(r.entry.GVK.GroupKind(), "").Kind(tr.t.Context())), r.id); chosen && r.Creates == "" {
			tr.t.Errorf("%s is named by the server, so its sample must say which call creates it", r)
		} else if r.Creates == "" {
			continue
		}
		creates := regexp.MustCompile("^(" + r.Creates + ")$")
		made := slices.DeleteFunc(writes(tr.World, 0), func(call cloud.Request) bool {
			return call.Status/100 != 2 || !creates.MatchString(describe(call)[0])
		})
		if want := len(slices.DeleteFunc(slices.Clone(tr.runs), func(o *run) bool { return o.Creates != r.Creates })); len(made) != want+r.confirmed {
			tr.t.Errorf("%s: the cloud made %d, want %d", r, len(made), want+r.confirmed)
		}
	}
}

// confirm answers a creation in doubt, so that its dependants can be tried. With no ID to give,
// it has the resource made again, as a careless person would.
func (tr *trial) confirm(r *run) {
	token := regexp.MustCompile(`retry-create to "(.+)"`).FindStringSubmatch(tr.Get(r.object).Ready().Message)
	if r.LookUp.Action != "" {
		answer := account{World: tr.World, t: tr.t}.call("ec2", "us-east-1", "", "Action="+r.LookUp.Action)
		tr.Patch(r.object, fmt.Sprintf("spec: {resourceID: %q}", regexp.MustCompile(r.LookUp.ID).FindString(answer)))
	} else if token != nil {
		r.confirmed++
		tr.Annotate(r.object, "pontoon.dev/retry-create", token[1])
	}
	tr.AwaitReady(r.object)
}
