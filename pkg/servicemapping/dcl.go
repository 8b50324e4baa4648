package servicemapping

import (
	"bytes"
	"fmt"
	"io/fs"
	"time"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// DCLMetadata lists the kinds that Google's DCL serves. A nil *DCLMetadata
// lists none.
type DCLMetadata struct {
	Services []*DCLService
	byKind   map[schema.GroupKind]*DCLResource
}

// A DCLService is one file of DCL metadata.
type DCLService struct {
	Service   string         `yaml:"service"`
	Resources []*DCLResource `yaml:"resources"`
}

// A DCLResource is one kind of a DCLService.
type DCLResource struct {
	Kind         string  `yaml:"kind"`
	Interval     *uint32 `yaml:"reconciliationIntervalInSeconds"`
	WatchTimeout *uint32 `yaml:"watchTimeoutInSeconds"`
}

// LoadDCLMetadata reads every YAML file at the top of fsys.
func LoadDCLMetadata(fsys fs.FS) (*DCLMetadata, error) {
	names, err := fs.Glob(fsys, "*.yaml")
	if err != nil {
		return nil, err
	}
	m := &DCLMetadata{byKind: map[schema.GroupKind]*DCLResource{}}
	for _, name := range names {
		data, err := fs.ReadFile(fsys, name)
		if err != nil {
			return nil, err
		}
		s := &DCLService{}
		if err := yaml.NewDecoder(bytes.NewReader(data)).Decode(s); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		m.Services = append(m.Services, s)
		for _, r := range s.Resources {
			m.byKind[schema.GroupKind{Group: s.Service + ".cnrm.cloud.google.com", Kind: r.Kind}] = r
		}
	}
	return m, nil
}

// Interval returns the kind's mean time between re-checks, if it has its own.
func (m *DCLMetadata) Interval(gk schema.GroupKind) (time.Duration, bool) {
	if m == nil || m.byKind[gk] == nil || m.byKind[gk].Interval == nil {
		return 0, false
	}
	return time.Duration(*m.byKind[gk].Interval) * time.Second, true
}

// WatchTimeout returns the kind's mean wait on a dependency, if it has its own.
func (m *DCLMetadata) WatchTimeout(gk schema.GroupKind) (time.Duration, bool) {
	if m == nil || m.byKind[gk] == nil || m.byKind[gk].WatchTimeout == nil {
		return 0, false
	}
	return time.Duration(*m.byKind[gk].WatchTimeout) * time.Second, true
}
