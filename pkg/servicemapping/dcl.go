package servicemapping

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// DCLMetadata lists the kinds that Google's DCL serves. It never changes, and
// callers must not change what it returns. A nil *DCLMetadata lists none.
type DCLMetadata struct {
	services []*DCLService
	kinds    map[schema.GroupKind]*Resource
	targets  map[string]Reference
}

// A DCLService is one document of DCL metadata. Its name begins its kinds' API group.
type DCLService struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              DCLSpec `json:"spec"`

	// File is where the service was read from, for errors.
	File string `json:"-"`
}

// DCLSpec is the body of a DCLService.
type DCLSpec struct {
	// DCLVersion is "ga", "beta" or "alpha".
	DCLVersion string `json:"dclVersion,omitempty"`
	// QPS is the service's budget of calls a second for each credential set.
	QPS float64 `json:"qps,omitempty"`
	// Resources give a kind and a type, such as "logging/LogExclusion". Any other
	// key is an exception to what DCL's schema of that type implies.
	Resources []Resource `json:"resources,omitempty"`
	// Targets say what a reference in a DCL schema means, where DCL does not serve
	// its kind. Keys are spelt as DCL does, such as "Pubsub/Topic.name".
	Targets map[string]Reference `json:"targets,omitempty"`
}

// Group returns the API group of the service's kinds.
func (s *DCLService) Group() string { return s.Name + ".cnrm.cloud.google.com" }

// LoadDCLMetadata reads the .yaml files at the top of fsys.
func LoadDCLMetadata(fsys fs.FS) (*DCLMetadata, error) {
	names, err := fs.Glob(fsys, "*.yaml")
	if err != nil {
		return nil, err
	}
	m := &DCLMetadata{kinds: map[schema.GroupKind]*Resource{}, targets: map[string]Reference{}}
	for _, name := range names {
		if err := m.read(fsys, name); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return m, nil
}

func (m *DCLMetadata) read(fsys fs.FS, name string) error {
	f, err := fsys.Open(name)
	if err != nil {
		return err
	}
	defer f.Close()
	for decoder := yaml.NewDecoder(f); ; {
		var root yaml.Node
		if err := decoder.Decode(&root); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		doc, err := plain(&root, new(maxFileSize))
		if err == nil && doc != nil {
			err = m.decode(name, doc)
		}
		if err != nil {
			return err
		}
	}
}

func (m *DCLMetadata) decode(file string, doc any) error {
	object, _ := doc.(map[string]any)
	if object["apiVersion"] != APIVersion || object["kind"] != "DCLMetadata" {
		return fmt.Errorf("want a document with apiVersion %s and kind DCLMetadata", APIVersion)
	}
	s := &DCLService{File: file}
	if err := decodeStrict(object, s); err != nil {
		return err
	}
	return m.add(s)
}

func (m *DCLMetadata) add(s *DCLService) error {
	switch {
	case s.Name == "":
		return errors.New("metadata.name: is required")
	case s.Spec.QPS < 0:
		return errors.New("spec.qps: is negative")
	case len(s.Spec.Resources) > 0 && !slices.Contains([]string{"ga", "beta", "alpha"}, s.Spec.DCLVersion):
		return fmt.Errorf("spec.dclVersion: %q is not ga, beta or alpha", s.Spec.DCLVersion)
	}
	for i := range s.Spec.Resources {
		r := &s.Spec.Resources[i]
		gk := schema.GroupKind{Group: s.Group(), Kind: r.Kind}
		err := r.validate()
		switch {
		case err != nil:
		case strings.Count(r.Type, "/") != 1:
			err = fmt.Errorf("type: %q is not a name such as logging/LogExclusion", r.Type)
		case m.kinds[gk] != nil:
			err = errors.New("kind: is listed twice")
		}
		if err != nil {
			return fmt.Errorf("spec.resources[%d] (%s): %w", i, r.Kind, err)
		}
		m.kinds[gk] = r
	}
	for key, target := range s.Spec.Targets {
		if _, taken := m.targets[key]; taken || target.Kind == "" {
			return fmt.Errorf("spec.targets[%s]: is listed twice, or has no kind", key)
		}
		m.targets[key] = target
	}
	if len(s.Spec.Resources) > 0 {
		m.services = append(m.services, s)
	}
	return nil
}

// Services returns the services that have kinds, in the order of their files.
func (m *DCLMetadata) Services() []*DCLService {
	if m == nil {
		return nil
	}
	return m.services
}

// Target returns what the metadata's targets say about a DCL reference.
func (m *DCLMetadata) Target(key string) (Reference, bool) {
	if m == nil {
		return Reference{}, false
	}
	r, ok := m.targets[key]
	return r, ok
}

// Interval returns a kind's mean time between re-checks, if it has its own.
func (m *DCLMetadata) Interval(gk schema.GroupKind) (time.Duration, bool) {
	if m == nil || m.kinds[gk] == nil || m.kinds[gk].IntervalSeconds == nil {
		return 0, false
	}
	return time.Duration(*m.kinds[gk].IntervalSeconds) * time.Second, true
}

// WatchTimeout returns a kind's mean wait on a dependency, if it has its own.
func (m *DCLMetadata) WatchTimeout(gk schema.GroupKind) (time.Duration, bool) {
	if m == nil || m.kinds[gk] == nil || m.kinds[gk].WatchTimeoutSeconds == nil {
		return 0, false
	}
	return time.Duration(*m.kinds[gk].WatchTimeoutSeconds) * time.Second, true
}
