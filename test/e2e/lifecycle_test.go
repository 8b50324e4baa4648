package e2e

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	gocmp "github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/test/must"
	"github.com/pontoon-dev/pontoon/test/world"
)

// A fixture is one file in testdata/lifecycle: to test a kind of any engine, add
// one, in the folder more unless its service is among usualServices. Its text may say
// ${PROJECT}, and outside Needs and Object also ${status.some.field} or
// ${status.some.field|last}, the part after the last slash.
type fixture struct {
	// Given is an outsider's POST that makes a parent for which there is no kind.
	Given *struct {
		Address string
		Body    json.RawMessage
	}
	// Needs are applied with Object, and deleted after it.
	Needs  []json.RawMessage
	Object json.RawMessage
	// Cloud is the resource's address, and Created some of what it must hold.
	Cloud   string
	Created json.RawMessage
	// Claim is text in the resource's URLs, for one whose URLs lack the project.
	Claim string
	// Status is some of what the object's status must hold.
	Status json.RawMessage
	// Edit is a merge patch of the object and its effect. Omit it if nothing can be changed.
	Edit *struct{ Patch, Want json.RawMessage }
	// Drift is an outsider's call that spoils Edit.Want, or Created if there is no
	// edit. Omit it if the API allows none.
	Drift *struct {
		Method string
		// Address defaults to Cloud, to which Suffix is added.
		Address, Suffix string
		// Body may say ${live.some.field}, for an etag or a fingerprint.
		Body json.RawMessage
	}
	Adopt struct {
		// Patch names a resource whose ID the server chose.
		Patch json.RawMessage
		// Resends says that the object has a field which cannot be read back, and
		// so is written once on adoption.
		Resends bool
	}
	// Remains is what the address holds after deletion, if the API keeps something there.
	Remains json.RawMessage
}

func TestLifecycle(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob("testdata/lifecycle/*.yaml")
	must.Succeed(t, err)
	if *allKinds {
		more, err := filepath.Glob("testdata/lifecycle/more/*.yaml")
		must.Succeed(t, err)
		files = append(files, more...)
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".yaml"), func(t *testing.T) {
			l := &life{t: t, w: suite.Parallel(t)}
			content, err := os.ReadFile(file)
			must.Succeed(t, err)
			must.Succeed(t, yaml.UnmarshalStrict(content, &l.fixture))

			l.create()
			l.edit()
			l.drift()
			t.Log("re-check")
			l.w.AssertQuiet(l.object, 20)
			l.abandonAndAdopt()
			l.delete()
		})
	}
}

// A life is one object's way through a fixture.
type life struct {
	fixture
	t *testing.T
	w *world.World

	needs  []world.Object
	object world.Object
	want   string // What the resource holds when all is well.
}

var placeholder = regexp.MustCompile(`\$\{((?:status|live)\.[\w.]+)(\|last)?\}`)

func (l *life) expand(text string) string {
	return placeholder.ReplaceAllStringFunc(l.w.Expand(text), func(match string) string {
		parts := placeholder.FindStringSubmatch(match)
		value := l.object.Text(parts[1])
		if path, ok := strings.CutPrefix(parts[1], "live."); ok {
			value = l.w.Cloud.Get(l.Cloud).Text(path)
		}
		if value == "" {
			l.t.Fatalf("%s is empty; the status is %v", match, l.object.Field("status"))
		}
		if parts[2] != "" {
			return filepath.Base(value)
		}
		return value
	})
}

func (l *life) create() {
	l.t.Log("create")
	if len(l.Created) == 0 {
		l.t.Fatal("the fixture does not say what is created")
	}
	if l.Given != nil {
		l.w.Cloud.Do("POST", l.Given.Address, string(l.Given.Body))
	}
	applied := l.w.Apply(string(l.Object))
	for _, need := range l.Needs {
		l.needs = append(l.needs, l.w.Apply(string(need)))
	}
	l.w.AwaitReady(l.needs...)
	l.object = l.w.AwaitReady(applied)
	if l.Claim != "" {
		l.w.Cloud.Claim(l.expand(l.Claim))
	}
	l.Cloud, l.want = l.expand(l.Cloud), l.expand(string(l.Created))
	must.Succeed(l.t, l.w.Cloud.Has(l.Cloud, l.want))
	if len(l.needs) == 0 {
		must.Succeed(l.t, world.CheckLaterSteps(l.object, engine.Create, l.w.Cloud.Writes()))
	}

	var status world.Document
	must.Succeed(l.t, yaml.Unmarshal([]byte(l.expand(string(l.Status))), &status))
	must.Succeed(l.t, world.Document(l.object.Object).Has(world.Document{"status": map[string]any(status)}))
	if l.object.Text("status.externalRef") == "" {
		l.t.Error("status.externalRef is empty")
	}
	if diff := gocmp.Diff(applied.Field("spec"), l.object.Field("spec")); diff != "" || l.object.GetGeneration() != 1 {
		l.t.Errorf("the controller wrote spec (generation %d):\n%s", l.object.GetGeneration(), diff)
	}
}

func (l *life) edit() {
	if l.Edit == nil {
		return
	}
	l.t.Log("edit")
	l.want = l.expand(string(l.Edit.Want))
	if l.w.Cloud.Has(l.Cloud, l.want) == nil {
		l.t.Fatal("the fixture's edit asks for what the resource already holds")
	}
	before := len(l.w.Cloud.Writes())
	l.w.Patch(l.object, l.expand(string(l.Edit.Patch)))
	l.settle()
	must.Succeed(l.t, world.CheckLaterSteps(l.object, engine.Update, l.w.Cloud.Writes()[before:]))
}

func (l *life) drift() {
	if l.Drift == nil {
		return
	}
	l.t.Log("drift")
	// A pass still under way could repair the drift before we have seen it.
	l.w.Recheck(l.object)
	writes := len(l.w.Cloud.Writes())
	l.w.Cloud.Do(l.Drift.Method, l.expand(cmp.Or(l.Drift.Address, l.Cloud)+l.Drift.Suffix), l.expand(string(l.Drift.Body)))
	if l.w.Cloud.Has(l.Cloud, l.want) == nil && len(l.w.Cloud.Writes()) == writes {
		l.t.Fatal("the fixture's drift spoils nothing")
	}
	l.w.Recheck(l.object)
	l.settle()
}

func (l *life) settle() {
	l.w.Cloud.Await(l.Cloud, l.want)
	l.object = l.w.AwaitReady(l.object)
}

// abandonAndAdopt deletes the object but not the resource, and then applies it
// afresh, as a cluster rebuilt from git would.
func (l *life) abandonAndAdopt() {
	l.t.Log("abandon")
	again := l.manifestAsCommitted()
	writes, resources := len(l.w.Cloud.Writes()), l.w.Cloud.Resources()
	l.w.Annotate(l.object, world.DeletionPolicy, "abandon")
	l.w.Delete(l.object)
	l.w.AwaitGone(l.object)
	must.Succeed(l.t, l.w.Cloud.Has(l.Cloud, l.want))
	if extra := l.w.Cloud.Writes()[writes:]; len(extra) > 0 {
		l.t.Fatalf("abandoning wrote to the cloud: %v", extra)
	}

	l.t.Log("adopt")
	adopted := l.w.AwaitReady(l.w.Apply(again))
	l.w.Recheck(adopted)
	if got, want := adopted.Text("status.externalRef"), l.object.Text("status.externalRef"); got != want {
		l.t.Errorf("the adopted resource is %q, want %q", got, want)
	}
	if diff := gocmp.Diff(resources, l.w.Cloud.Resources()); diff != "" {
		l.t.Errorf("adopting changed which resources exist:\n%s", diff)
	}
	if extra := l.w.Cloud.Writes()[writes:]; len(extra) > 1 || len(extra) == 1 && !l.Adopt.Resends {
		l.t.Errorf("adopting an equal resource wrote to the cloud: %v", extra)
	}
	must.Succeed(l.t, l.w.Cloud.Has(l.Cloud, l.want))
}

func (l *life) manifestAsCommitted() string {
	manifest := []byte(l.Object)
	patches := []json.RawMessage{l.Adopt.Patch}
	if l.Edit != nil {
		patches = append(patches, l.Edit.Patch)
	}
	for _, patch := range patches {
		if len(patch) > 0 {
			var err error
			manifest, err = jsonpatch.MergePatch(manifest, []byte(l.expand(string(patch))))
			must.Succeed(l.t, err)
		}
	}
	return string(manifest)
}

func (l *life) delete() {
	l.t.Log("delete")
	l.w.Delete(l.object)
	l.w.AwaitGone(l.object)
	if len(l.Remains) > 0 {
		must.Succeed(l.t, l.w.Cloud.Has(l.Cloud, l.expand(string(l.Remains))))
	} else if l.w.Cloud.Exists(l.Cloud) {
		l.t.Errorf("%s outlived its object", l.Cloud)
	}
	for _, need := range slices.Backward(l.needs) {
		l.w.Delete(need)
		l.w.AwaitGone(need)
	}
}
