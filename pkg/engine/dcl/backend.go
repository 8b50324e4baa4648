// Package dcl manages resources through Google's Declarative Client Library.
//
// It compiles without DCL's service packages, which are large: a program imports
// the ones it wants, from both services/google and unstructured/google, and
// lists their types for New.
//
// DCL decides whether a resource differs from its configuration, and makes the
// calls. This package supplies what DCL leaves to its caller: which fields
// differ, whether a failed creation may have made something, and failures that
// come at once instead of after minutes of retries.
package dcl

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"strings"
	"sync"

	lib "github.com/GoogleCloudPlatform/declarative-resource-client-library/dcl"
	"github.com/GoogleCloudPlatform/declarative-resource-client-library/unstructured"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// A Type is one of DCL's resource types.
type Type struct {
	// Name is DCL's service and type, such as "logging/LogExclusion".
	Name string
	// Version is "ga", "beta" or "alpha".
	Version string
	// Schema is the service package's function, such as DCLLogExclusionSchema.
	Schema func() *lib.Schema
}

// A Backend offers DCL's types as an engine.Backend.
type Backend struct {
	types  map[string]func() (*resourceType, error)
	client func(engine.Credentials) (*http.Client, error)
}

// New returns a Backend that calls Google through the client of each credential
// set. It builds a type's schema when that is first needed.
//
// DCL writes a few lines through glog, which by default creates files and ends
// the process if it cannot. New turns glog to standard error.
func New(types []Type, client func(engine.Credentials) (*http.Client, error)) *Backend {
	redirectGlog()
	b := &Backend{types: make(map[string]func() (*resourceType, error), len(types)), client: client}
	for _, t := range types {
		b.types[t.Name] = sync.OnceValues(func() (*resourceType, error) { return load(t) })
	}
	return b
}

var redirectGlog = sync.OnceFunc(func() {
	_ = flag.Set("logtostderr", "true") // glog defines it, unless the program replaced its flags.
})

// Schema describes a type under DCL's own field names.
func (b *Backend) Schema(_ context.Context, name string) (*engine.Schema, error) {
	t, err := b.lookup(name)
	if err != nil {
		return nil, err
	}
	return &engine.Schema{Description: t.description, Attributes: members(t.root, false)}, nil
}

// Engine returns the engine for one type, which is also an engine.Keeper.
func (b *Backend) Engine(name string, creds engine.Credentials) engine.Engine {
	return &typeEngine{backend: b, name: name, creds: creds}
}

// Close has nothing to stop.
func (b *Backend) Close() error { return nil }

func (b *Backend) lookup(name string) (*resourceType, error) {
	get, ok := b.types[name]
	if !ok {
		return nil, fmt.Errorf("the DCL type %q is not built into this program", name)
	}
	return get()
}

// A resourceType is what the engine needs from a DCL schema.
type resourceType struct {
	stv         unstructured.ServiceTypeVersion
	description string
	root        *lib.Property

	creatable, deletable, takesHint, serverNamed bool
}

func load(t Type) (*resourceType, error) {
	service, name, _ := strings.Cut(t.Name, "/")
	s := t.Schema()
	c, ok := s.Components.Schemas[name]
	if !ok {
		return nil, fmt.Errorf("the DCL type %q was given the schema of %s", t.Name, s.Info.Title)
	}
	if len(s.Components.Schemas) > 1 {
		return nil, fmt.Errorf("the DCL type %q has a recursive schema, which a CRD cannot express", t.Name)
	}
	id := c.SchemaProperty.Properties["name"]
	return &resourceType{
		stv:         unstructured.ServiceTypeVersion{Service: service, Type: name, Version: t.Version},
		description: s.Info.Description,
		root:        &c.SchemaProperty,
		creatable:   c.HasCreate,
		deletable:   s.Paths.Delete != nil,
		takesHint:   c.UsesStateHint,
		serverNamed: id != nil && id.ServerGeneratedParameter,
	}, nil
}

func (t *resourceType) resource(values engine.Object) *unstructured.Resource {
	return &unstructured.Resource{STV: t.stv, Object: values}
}
