package servicemappings_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
	"github.com/pontoon-dev/pontoon/internal/steps"
	"github.com/pontoon-dev/pontoon/internal/tools"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

// A step applies an object. One with an earlier step's kind and name is an edit.
type step struct {
	kind.Object `json:",inline"`
	// Changes are the paths that an edit must plan.
	Changes []string `json:"changes"`
	// Stays is set if the resource is still there after its deletion.
	Stays bool `json:"stays"`
	// Given are made first, by an outsider: the URLs to post to, in order, and the bodies.
	Given []struct {
		URL  string         `json:"url"`
		Body map[string]any `json:"body"`
	} `json:"given"`
}

// A subject is an object with what a controller would have stored.
type subject struct {
	kind.Target
	engine engine.Engine
	memory *api.Memory
	stored engine.State
	stays  bool
}

// A story is its own Resolver.
type story struct {
	*testing.T
	set      *servicemapping.Set
	backend  engine.Backend
	project  string
	subjects []*subject
}

// TestStories takes each list of objects in testdata through the real provider and
// the local cloud, with no cluster. State is forgotten between steps, as in a
// restart, and what is then read back must plan no change.
func TestStories(t *testing.T) {
	set := load(t)
	p, _ := set.Provider("google")
	dir, err := tools.Provider(t.Context(), p.Source, p.Version)
	must(t, err)
	local, err := cloud.Start(cloud.Options{Dir: t.TempDir()})
	must(t, err)
	t.Cleanup(local.Close)
	for name, value := range local.Env() {
		t.Setenv(name, value)
	}
	backend := terraform.New(terraform.Options{
		Source: p.Source, Version: p.Version, PluginDirs: []string{dir},
		Settings: p.Settings, Env: []string{"GOOGLE_OAUTH_ACCESS_TOKEN"}, AlwaysEnv: p.Env,
	})
	t.Cleanup(func() { backend.Close() })

	files, err := filepath.Glob("testdata/*.yaml")
	must(t, err)
	for i, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".yaml"), func(t *testing.T) {
			t.Parallel()
			data, err := os.ReadFile(file)
			must(t, err)
			var script []step
			must(t, yaml.UnmarshalStrict(data, &script))
			s := &story{T: t, set: set, backend: backend, project: fmt.Sprint("project-", i+1)}
			for _, step := range script {
				for _, given := range step.Given {
					if status, err := local.Do("POST", given.URL, given.Body, nil); err != nil || status != 200 {
						t.Fatalf("POST %s: status %d, error %v", given.URL, status, err)
					}
				}
				s.apply(step)
			}
			for _, subject := range slices.Backward(s.subjects) {
				s.delete(subject)
			}
		})
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (s *story) Target(gk schema.GroupKind, _, name string) (*kind.Target, error) {
	if found := s.find(gk.Kind, name); found != nil {
		return &found.Target, nil
	}
	return nil, kind.ErrNotFound
}

func (s *story) Secret(_, _ string) ([]byte, error)    { return nil, kind.ErrNotFound }
func (s *story) ConfigMap(_, _ string) ([]byte, error) { return nil, kind.ErrNotFound }

func (s *story) find(kindName, name string) *subject {
	for _, subject := range s.subjects {
		if subject.Object.Kind == kindName && subject.Object.Name == name {
			return subject
		}
	}
	return nil
}

func (s *story) add(kindName string) *subject {
	for _, m := range s.set.Mappings() {
		for i := range m.Spec.Resources {
			if r := &m.Spec.Resources[i]; r.Kind == kindName {
				s.subjects = append(s.subjects, &subject{Target: kind.Target{Kind: build(s, m, r)}})
				return s.subjects[len(s.subjects)-1]
			}
		}
	}
	s.Fatalf("there is no kind %s", kindName)
	return nil
}

func (s *story) apply(step step) {
	step.Namespace = s.project
	s.Logf("apply %s/%s", step.Kind, step.Name)
	in, o, action := kind.Input{Object: &step.Object, Resolver: s}, s.find(step.Kind, step.Name), engine.Update
	switch {
	case o == nil:
		o, action = s.add(step.Kind), engine.Create
	case len(step.Changes) == 0:
		action = engine.None
		fallthrough
	default:
		in.Pinned = &o.Identity
	}
	desired, err := o.Kind.Desired(in)
	must(s.T, err)
	o.Object, o.Identity, o.stays = &step.Object, desired.Identity(), step.Stays
	o.engine = s.backend.Engine(o.Identity.Type, engine.Credentials{})
	pass := kind.Pass{Memory: o.memory, Digest: func(value []byte) string { return fmt.Sprintf("test:%x", sha256.Sum256(value)) }}

	plan, changes := s.plan(o, desired, pass)
	if plan.Action != action || (action == engine.Update && !slices.EqualFunc(changes, step.Changes,
		func(c api.Change, path string) bool { return c.Path == path })) {
		s.Fatalf("planned %s %+v, want %s %v", plan.Action, changes, action, step.Changes)
	}
	state, err := o.engine.Apply(s.Context(), plan)
	must(s.T, err)
	live, err := o.engine.Values(s.Context(), state)
	must(s.T, err)
	o.Identity, err = o.Kind.Identify(o.Identity, live)
	must(s.T, err)
	o.Object.Status, o.memory = o.Kind.Status(o.Identity, live), new(desired.Memory(pass))
	if o.Kind.Info().StoredState {
		o.stored = state
	}
	pass.Memory = o.memory
	if plan, changes = s.plan(o, desired, pass); plan.Action != engine.None {
		s.Errorf("after a restart: planned %s %+v", plan.Action, changes)
	}
}

func (s *story) read(o *subject) (engine.State, engine.Object) {
	reader := steps.Subject{Kind: o.Kind, Engine: o.engine, Identity: o.Identity}
	state, err := reader.Read(s.Context(), o.stored, o.memory != nil)
	must(s.T, err)
	live, err := steps.Decode(s.Context(), o.engine, state)
	must(s.T, err)
	return state, live.Values
}

func (s *story) plan(o *subject, desired kind.Desired, pass kind.Pass) (engine.Plan, []api.Change) {
	state, live := s.read(o)
	pass.Stamp = live == nil
	plan, err := o.engine.Plan(s.Context(), o.Identity, state, desired.Config(live, pass))
	must(s.T, err)
	return plan, o.Kind.Describe(o.Identity, plan.Changes)
}

func (s *story) delete(o *subject) {
	s.Logf("delete %s/%s", o.Object.Kind, o.Object.Name)
	config, err := o.Kind.Deletion(o.Object, o.Identity)
	must(s.T, err)
	state, _ := s.read(o)
	must(s.T, o.engine.Delete(s.Context(), o.Identity, state, config))
	if _, live := s.read(o); (live != nil) != o.stays {
		s.Errorf("%s/%s: exists after deletion = %v", o.Object.Kind, o.Object.Name, live != nil)
	}
}
