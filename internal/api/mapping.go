package api

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const (
	// MappingLabel, on a CRD, names the ServiceMapping object that installed it.
	MappingLabel = "pontoon.dev/mapping"
	// AcceptedVersion is the version of Accepted that this release writes.
	AcceptedVersion = 1
)

// Mappings is the API resource of ServiceMapping.
func Mappings() schema.GroupVersionResource {
	return schema.GroupVersionResource{Group: Group, Version: Version, Resource: "servicemappings"}
}

// A Mapping is a ServiceMapping object, whose spec has yet to be checked.
type Mapping struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              map[string]any `json:"spec"`
	Status            MappingStatus  `json:"status"`
}

// MappingStatus judges the newest spec, and keeps the last one that was good.
type MappingStatus struct {
	Conditions         []Condition `json:"conditions,omitempty"`
	ObservedGeneration int64       `json:"observedGeneration,omitempty"`
	Accepted           *Accepted   `json:"accepted,omitempty"`
}

// Accepted is the mapping that runs. It is a stored format.
type Accepted struct {
	Version    int   `json:"version"`
	Generation int64 `json:"generation"`
	// Document is text, so that no patch or pruning can drop a null from it.
	Document string `json:"document"`
}

// Ready returns the Ready condition, or a zero one.
func (s *MappingStatus) Ready() Condition { return (&Status{Conditions: s.Conditions}).Ready() }

// Candidate returns the newest spec in the form in which it would be accepted.
func (m *Mapping) Candidate() (*Accepted, error) {
	document, err := json.Marshal(map[string]any{
		"apiVersion": Mappings().GroupVersion().String(), "kind": "ServiceMapping",
		"metadata": map[string]string{"name": m.Name}, "spec": m.Spec,
	})
	return &Accepted{Version: AcceptedVersion, Generation: m.Generation, Document: string(document)}, err
}
