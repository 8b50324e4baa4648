package updates

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/pontoon-dev/pontoon/test/compat"
	"github.com/pontoon-dev/pontoon/test/must"
)

// A knownEdit is one edit of the last of some objects. PROJECT-ID stands for their project.
type knownEdit struct {
	Objects []json.RawMessage `json:"objects"`
	// Edit is a merge patch on the spec.
	Edit json.RawMessage `json:"edit"`
	// Drift is one that an outsider makes first, on the resource at At.
	At    string         `json:"at"`
	Drift map[string]any `json:"drift"`

	// Refused is part of the condition's message.
	Refused string `json:"refused"`
	// Cloud and Status give values by their paths. An empty one must be absent.
	Cloud  map[string]string `json:"cloud"`
	Status map[string]string `json:"status"`
}

func readEdits(t *testing.T, file string) (edits map[string]knownEdit) {
	text, err := os.ReadFile(filepath.Join("testdata", file))
	must.Succeed(t, err)
	must.Succeed(t, yaml.UnmarshalStrict(text, &edits))
	return edits
}

// inParallel runs all subtests at once, whatever -parallel says, since providers mostly sleep.
func inParallel(t *testing.T, edits map[string]knownEdit, test func(t *testing.T, name string, e knownEdit)) {
	var all sync.WaitGroup
	for name, e := range edits {
		all.Go(func() { t.Run(name, func(t *testing.T) { test(t, name, e) }) })
	}
	all.Wait()
}

func (r *rig) begin(t *testing.T, e knownEdit) *trial {
	text, err := json.Marshal(e.Objects)
	must.Succeed(t, err)
	h := host{sample: func(p compat.Place) ([]manifest, error) {
		return parse(strings.ReplaceAll(string(text), "PROJECT-ID", p.Project))
	}}
	manifests, err := h.sample(compat.Place{})
	must.Succeed(t, err)
	h.kind, h.name = manifests[len(manifests)-1].Kind, manifests[len(manifests)-1].Name
	made, err := r.start(h, nil)
	must.Succeed(t, err)
	return made
}

func (e knownEdit) make(t *testing.T, on *trial) attempt {
	text, err := json.Marshal(on.subject.Object.Spec)
	must.Succeed(t, err)
	text, err = jsonpatch.MergePatch(text, e.Edit)
	must.Succeed(t, err)
	var spec map[string]any
	must.Succeed(t, utiljson.Unmarshal(text, &spec))
	return on.attempt(field{}, spec)
}

func TestKnownEdits(t *testing.T) {
	r := newRig(t)
	inParallel(t, readEdits(t, "known.yaml"), func(t *testing.T, _ string, e knownEdit) {
		on := r.begin(t, e)
		if e.Drift != nil {
			_, err := r.cloud.Do(http.MethodPatch, e.At+on.subject.Identity.Ref, e.Drift, nil)
			must.Succeed(t, err)
		}
		a := e.make(t, on)
		if (a.failure == "") != (e.Refused == "") || !strings.Contains(a.failure, e.Refused) {
			t.Errorf("the condition is %q, want %q%s", a.failure, e.Refused, on.writes())
		}
		held := leaves{}
		for path, value := range a.after {
			if strings.Contains(path, "/"+on.subject.Identity.Ref+" ") {
				held[withinResource(path)] = value
			}
		}
		if len(held) == 0 && len(e.Cloud) > 0 {
			t.Fatalf("the cloud holds nothing of %s", on.subject.Identity.Ref)
		}
		checkHolds(t, "the cloud", held, e.Cloud)
		status := maps.Collect(maps.All(on.subject.status.Fields))
		status["unmanagedFields"] = fmt.Sprint(on.subject.remembered().Unmanaged)
		checkHolds(t, "the status", flatten(status), e.Status)
	})
}

func checkHolds(t *testing.T, what string, got leaves, want map[string]string) {
	t.Helper()
	for path, value := range want {
		if got["."+path] != value {
			t.Errorf("%s has %q at %s, want %q; all of it is %v", what, got["."+path], path, value, got)
		}
	}
}
