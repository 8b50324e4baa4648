package updates

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/tools"
	"github.com/pontoon-dev/pontoon/test/must"
)

// A twin is a resource that Pontoon has edited, for OpenTofu to make and edit in a project of its own.
type twin struct {
	ours *trial
	// values are the declared ones, before and after the edit.
	values [2]map[string]any
	writes []write
}

// A write is a request, without what differs from one project to the next.
type write struct {
	Call string
	Body any
}

func TestAnEditMakesTheRequestsThatOpenTofuMakes(t *testing.T) {
	if *kindsFlag == "" {
		t.Skip("make updates runs it")
	}
	r := newRig(t)
	var mu sync.Mutex
	twins := map[string]*twin{}
	inParallel(t, readEdits(t, "tofu.yaml"), func(t *testing.T, name string, e knownEdit) {
		w := &twin{ours: r.begin(t, e)}
		w.values[0] = w.declared(t)
		if a := e.make(t, w.ours); a.failure != "" {
			t.Fatal(a.failure)
		}
		w.values[1], w.writes = w.declared(t), r.writesTo(w.ours.place.Project, w.ours.began)
		must.Succeed(t, r.cloud.AddProject(w.project()))
		mu.Lock()
		defer mu.Unlock()
		twins[name] = w
	})

	dir := t.TempDir()
	r.configure(dir, twins, 0)
	r.tofu(dir, "init", "-plugin-dir="+r.google.plugins)
	r.tofu(dir, "apply", "-auto-approve")
	began := time.Now()
	r.configure(dir, twins, 1)
	r.tofu(dir, "apply", "-auto-approve")
	for name, w := range twins {
		if diff := cmp.Diff(r.writesTo(w.project(), began), w.writes); diff != "" || len(w.writes) == 0 {
			t.Errorf("%s: %d writes; OpenTofu's (-) and Pontoon's (+):\n%s", name, len(w.writes), diff)
		}
	}
}

func (w *twin) project() string { return strings.Replace(w.ours.place.Project, "trial", "other", 1) }

// declared gives what the object asks of the provider, moved to the twin's project.
func (w *twin) declared(t *testing.T) (values map[string]any) {
	desired, err := w.ours.subject.Kind.Desired(kind.Input{Object: w.ours.subject.Object, Resolver: w.ours})
	must.Succeed(t, err)
	text, err := json.Marshal(desired.Config(nil, kind.Pass{Stamp: true}).Values)
	must.Succeed(t, err)
	must.Succeed(t, json.Unmarshal([]byte(strings.ReplaceAll(string(text), w.ours.place.Project, w.project())), &values))
	return values
}

func (r *rig) configure(dir string, twins map[string]*twin, step int) {
	type object = map[string]any
	var resources []object
	for name, w := range twins {
		resources = append(resources, object{w.ours.subject.Identity.Type: object{name: w.values[step]}})
	}
	required := object{"source": "registry.terraform.io/" + r.google.Source, "version": r.google.Version}
	text, err := json.Marshal(object{
		"terraform": object{"required_providers": object{"google": required}},
		"provider":  object{"google": r.google.Settings},
		"resource":  resources,
	})
	must.Succeed(r.t, err)
	must.Succeed(r.t, os.WriteFile(filepath.Join(dir, "main.tf.json"), text, 0o600))
}

func (r *rig) tofu(dir string, args ...string) {
	program, err := tools.Program(r.t.Context(), "tofu")
	must.Succeed(r.t, err)
	cmd := exec.CommandContext(r.t.Context(), program, append(args, "-no-color")...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		r.t.Fatalf("tofu %v: %v\n%s", args, err, out)
	}
}

// guards matches the values with which a write shows that it has seen the resource.
var guards = regexp.MustCompile(`(?i)(etag|fingerprint)": ?"[^"]*"`)

func (r *rig) writesTo(project string, since time.Time) (writes []write) {
	for _, c := range r.cloud.Requests() {
		if !c.Write || c.Time.Before(since) || !strings.Contains(c.Path, project) {
			continue
		}
		w := write{Call: strings.ReplaceAll(fmt.Sprintf("%s %s%s?%s", c.Method, c.Host, c.Path, c.Query), project, "PROJECT")}
		body := guards.ReplaceAllString(strings.ReplaceAll(c.Body, project, "PROJECT"), `$1": "GUARD"`)
		if json.Unmarshal([]byte(body), &w.Body) != nil {
			w.Body = body
		}
		writes = append(writes, w)
	}
	return writes
}
