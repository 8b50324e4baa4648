package updates

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/kind/catalog"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
	"github.com/pontoon-dev/pontoon/test/compat"
)

// A trial is a host, and what it refers to, in a project of their own. It is their Resolver.
type trial struct {
	*rig
	host      host
	place     compat.Place
	manifests []manifest
	// pending and crashed are of the field that is being edited.
	pending []result
	crashed bool
	// began is when the latest attempt did.
	began   time.Time
	made    map[string]*subject
	subject *subject
	// first, if it is not nil, is the spec that the host is created with.
	first map[string]any
}

// A subject is an object with what a controller keeps of it.
type subject struct {
	kind.Target
	entry  *catalog.Entry
	status lifecycle.Status
	memory lifecycle.Memory
}

func (r *rig) start(h host, first map[string]any) (t *trial, err error) {
	serial := int(trialCount.Add(1))
	t = &trial{rig: r, host: h, first: first, made: map[string]*subject{}, place: compat.Place{Project: fmt.Sprintf("trial-%04d", serial), Serial: serial}}
	var project struct{ ProjectNumber string }
	err = errors.Join(r.cloud.AddProject(t.place.Project), r.cloud.AddProject(t.place.HostProject()))
	if err == nil {
		_, err = r.cloud.Do(http.MethodGet, "cloudresourcemanager.googleapis.com/v1/projects/"+t.place.Project, nil, &project)
	}
	if t.place.ProjectNumber = project.ProjectNumber; err == nil {
		t.manifests, err = h.sample(t.place)
	}
	if err == nil {
		t.subject, err = t.create(h.kind, h.name)
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

func (t *trial) find(kindName, name string) *manifest {
	if i := slices.IndexFunc(t.manifests, func(m manifest) bool { return m.Kind == kindName && m.Name == name }); i >= 0 {
		return &t.manifests[i]
	}
	return nil
}

func (t *trial) Target(gk schema.GroupKind, _, name string) (*kind.Target, error) {
	s, err := t.create(gk.Kind, name)
	if err != nil {
		return nil, err
	}
	return &s.Target, nil
}

func (t *trial) Secret(name, key string) ([]byte, error) {
	m := t.find("Secret", name)
	if m == nil {
		return nil, kind.ErrNotFound
	} else if value, ok := m.StringData[key]; ok {
		return []byte(value), nil
	} else if value, ok := m.Data[key]; ok {
		return value, nil
	}
	return nil, fmt.Errorf("the Secret %s has no key %s", name, key)
}

func (t *trial) ConfigMap(_, _ string) ([]byte, error) { return nil, kind.ErrNotFound }

// create makes an object of the sample when it is first needed.
func (t *trial) create(kindName, name string) (_ *subject, err error) {
	key, m, entry := kindName+"/"+name, t.find(kindName, name), t.catalog.Lookup(schema.GroupKind{Kind: kindName}, "google")
	if s := t.made[key]; s != nil {
		return s, nil
	} else if m == nil || entry == nil {
		return nil, fmt.Errorf("%s: %w", key, kind.ErrNotFound)
	}
	for _, given := range m.Given {
		if _, err := t.cloud.Do(cmp.Or(given.Method, http.MethodPost), given.URL, given.Body, nil); err != nil {
			return nil, err
		}
	}
	s, object := &subject{entry: entry}, m.Object
	object.Namespace, object.Annotations = t.place.Project, maps.Collect(maps.All(object.Annotations))
	object.Annotations[api.RemovedFields] = "reset"
	if s.Kind, err = entry.Kind(t.t.Context()); err != nil {
		return nil, err
	}
	if t.first != nil && kindName == t.host.kind && name == t.host.name {
		object.Spec = t.first
	}
	if kindName == "StorageBucket" {
		// All projects share the names of buckets.
		object.Spec = maps.Collect(maps.All(object.Spec))
		object.Spec["resourceID"] = t.place.Project + "-" + name[max(0, len(name)-40):]
	}
	if o := t.converge(s, &object); o.failure != "" {
		return nil, fmt.Errorf("%s: %s", key, o.failure)
	}
	t.made[key] = s
	return s, nil
}

var generatedID = regexp.MustCompile(`[^/]+/\d{6,}$|transferJobs/\d+$`)

// marks are texts that only the addresses of the trial's resources have. Some lack the project.
func (t *trial) marks() []string {
	marks := t.place.Marks()
	for _, s := range t.made {
		ref := s.Identity.Ref
		switch placed := slices.ContainsFunc(t.place.Marks(), func(mark string) bool { return strings.Contains("/"+ref, mark) }); {
		case generatedID.MatchString(ref):
			marks = append(marks, "/"+generatedID.FindString(ref)+"/")
		case !placed && s == t.subject:
			marks = append(marks, "/"+ref+"/")
		}
	}
	return marks
}

// stored gives every value that the cloud keeps for the trial.
func (t *trial) stored() leaves {
	bodies := map[string][]byte{}
	for key, body := range t.cloud.Stored(t.marks()...) {
		// An update of a job starts another, which is then the resource.
		if !t.table.Job.MatchString(key) {
			bodies[key] = body
		} else if !t.table.Replaced.Match(body) {
			bodies[path.Dir(key)+"/current"] = body
		}
	}
	return storedLeaves(bodies)
}

// writes gives the first requests of the latest attempt, for whoever must find out what went wrong.
func (t *trial) writes() string {
	var calls []string
	marks := t.marks()
	t.cloud.Count(func(r cloud.Request) bool {
		if r.Write && r.Time.After(t.began) && slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(r.Path+"/", mark) }) {
			calls = append(calls, fmt.Sprintf("\t%s %s?%s %s", r.Method, path.Base(r.Path), r.Query, strings.Join(strings.Fields(r.Body), " ")))
		}
		return false
	})
	return strings.Join(calls[:min(len(calls), 2)], "")
}
