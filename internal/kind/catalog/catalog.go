// Package catalog joins mappings, metadata and backends into the kinds that a
// Pontoon process can serve. Listing kinds is cheap; a kind's schema is fetched
// when the kind is first used.
package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/clock"

	"github.com/pontoon-dev/pontoon/config/dclmetadata"
	"github.com/pontoon-dev/pontoon/config/servicemappings"
	"github.com/pontoon-dev/pontoon/internal/google/googleauth"
	"github.com/pontoon-dev/pontoon/internal/google/secretmanager"
	"github.com/pontoon-dev/pontoon/internal/helm"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/engine/dcl"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform"
	"github.com/pontoon-dev/pontoon/pkg/jitter"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

// Options say where kinds come from, besides the shipped mappings.
type Options struct {
	// MappingDirs hold more mappings. One replaces a shipped mapping of its name.
	MappingDirs []string
	PluginDirs  []string
	// Backends stand in for plugins, by provider source.
	Backends map[string]engine.Backend
	// DCL are the DCL types that the program links.
	DCL []dcl.Type

	// MaxPlugins and PluginMemory limit each provider's processes; 0 is the default.
	MaxPlugins   int
	PluginMemory int64
	Log          logr.Logger
	// OnPluginRestart is told the provider and the reason.
	OnPluginRestart func(provider, reason string)
}

// A Catalog is a fixed set of kinds.
type Catalog struct {
	*backends
	mappings *servicemapping.Set
	dcl      *servicemapping.DCLMetadata
	entries  map[schema.GroupKind]*Entry
	byKind   map[string][]*Entry
	byCRD    map[string]*Entry
	// added are the mappings of every engine.
	added []*servicemapping.ServiceMapping
}

// An Entry is a kind that may not have been built yet.
type Entry struct {
	GVK     schema.GroupVersionKind
	Plural  string
	Service string
	// Engine is "terraform", "dcl", "rest" or "iam".
	Engine   string
	Provider servicemapping.Provider
	Backend  engine.Backend
	// Part is the kind's Info.Part, which is known without building it.
	Part bool
	// Shipped is set if the kind comes with Pontoon.
	Shipped bool
	// Applied names the ServiceMapping object that the kind comes from, if one does.
	Applied string

	build  func(ctx context.Context) (kind.Kind, error)
	google *googleauth.Clients
	mu     sync.Mutex
	kind   kind.Kind
}

// Kind builds the kind on first use, checking its mapping against the schema.
func (e *Entry) Kind(ctx context.Context) (kind.Kind, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.kind == nil {
		k, err := e.build(ctx)
		if err != nil {
			return nil, err
		}
		e.kind = k
	}
	return e.kind, nil
}

// CRDName returns the name of the kind's definition.
func (e *Entry) CRDName() string { return e.Plural + "." + e.GVK.Group }

// Resource returns the kind's API resource.
func (e *Entry) Resource() schema.GroupVersionResource {
	return e.GVK.GroupVersion().WithResource(e.Plural)
}

// Open reads the mappings. It starts no plugin.
func Open(opts Options) (*Catalog, error) {
	shipped, err := servicemappings.Load()
	if err != nil {
		return nil, err
	}
	mappings := shipped
	for _, dir := range opts.MappingDirs {
		if _, err := os.Stat(dir); err != nil {
			return nil, fmt.Errorf("read mappings: %w", err)
		}
		if mappings, err = mappings.Merge(os.DirFS(dir)); err != nil {
			return nil, fmt.Errorf("in %s: %w", dir, err)
		}
	}
	metadata, err := servicemapping.LoadDCLMetadata(dclmetadata.FS)
	if err != nil {
		return nil, err
	}
	b := &backends{opts: opts, shipped: shipped, google: googleauth.New(nil), open: map[string]engine.Backend{}}
	b.SecretManager = secretmanager.NewReader(b.google.Client, clock.RealClock{})
	return assemble(b, mappings, metadata)
}

func assemble(b *backends, mappings *servicemapping.Set, metadata *servicemapping.DCLMetadata) (*Catalog, error) {
	c := &Catalog{
		backends: b, mappings: mappings, dcl: metadata,
		entries: map[schema.GroupKind]*Entry{}, byKind: map[string][]*Entry{}, byCRD: map[string]*Entry{},
	}
	for _, m := range mappings.Mappings() {
		if err := c.addMapping(m, "terraform", c.terraform(m.Spec.Provider), c.isShipped(m)); err != nil {
			return nil, err
		}
	}
	if err := c.addDCL(); err != nil {
		return nil, err
	}
	if err := c.addIAM(); err != nil {
		return nil, err
	}
	return c, nil
}

// isShipped relies on a Set sharing the resources of the mappings that it inherits.
func (c *Catalog) isShipped(m *servicemapping.ServiceMapping) bool {
	if len(m.Spec.Resources) == 0 {
		return false
	}
	first := &m.Spec.Resources[0]
	_, original, _ := c.shipped.Lookup(m.GVK(first).GroupKind())
	return original == first
}

func (c *Catalog) addMapping(m *servicemapping.ServiceMapping, engineName string, backend engine.Backend, shipped bool) error {
	c.added = append(c.added, m)
	for i := range m.Spec.Resources {
		r := &m.Spec.Resources[i]
		e := &Entry{
			GVK: m.GVK(r), Plural: cmp.Or(r.Plural, kind.Plural(r.Kind)), Service: m.Service(),
			Engine: engineName, Provider: m.Spec.Provider, Backend: backend, Shipped: shipped,
			build: func(ctx context.Context) (kind.Kind, error) {
				return kind.New(m, r, func(resourceType string) (*engine.Schema, error) {
					return backend.Schema(ctx, resourceType)
				})
			},
		}
		if r.REST != nil {
			c.serveByREST(e, m, r)
		}
		if err := c.add(e); err != nil {
			return fmt.Errorf("%s: spec.resources[%d]: %w", m.File, i, err)
		}
	}
	return nil
}

func (c *Catalog) add(e *Entry) error {
	if other := cmp.Or(c.entries[e.GVK.GroupKind()], c.byCRD[e.CRDName()]); other != nil {
		return fmt.Errorf("%s clashes with %s of service %s", e.CRDName(), other.GVK.Kind, other.Service)
	}
	e.google = c.google
	c.entries[e.GVK.GroupKind()] = e
	c.byCRD[e.CRDName()] = e
	c.byKind[e.GVK.Kind] = append(c.byKind[e.GVK.Kind], e)
	return nil
}

// Lookup finds a kind, or returns nil. If gk has no group and several kinds have
// its name, one of the given provider is preferred.
func (c *Catalog) Lookup(gk schema.GroupKind, provider string) *Entry {
	if gk.Group != "" {
		return c.entries[gk]
	}
	var found *Entry
	for _, e := range c.byKind[gk.Kind] {
		if found == nil || (e.Provider.Name == provider && found.Provider.Name != provider) {
			found = e
		}
	}
	return found
}

// ByCRD finds a kind by the name of its definition, or returns nil.
func (c *Catalog) ByCRD(name string) *Entry { return c.byCRD[name] }

// Entries returns every kind, sorted by the name of its definition.
func (c *Catalog) Entries() []*Entry {
	return slices.SortedFunc(maps.Values(c.entries), func(a, b *Entry) int {
		return cmp.Compare(a.CRDName(), b.CRDName())
	})
}

// Services returns the names of the services, sorted.
func (c *Catalog) Services() []string {
	names := map[string]bool{}
	for _, e := range c.entries {
		names[e.Service] = true
	}
	return slices.Sorted(maps.Keys(names))
}

// Select returns the kinds of some services, of "all", or of a provider whose kinds come on request.
func (c *Catalog) Select(services []string) ([]*Entry, error) {
	known, chosen, families := c.Services(), map[string]bool{}, map[string]bool{}
	for _, name := range services {
		name = strings.ToLower(strings.TrimSpace(name))
		provider, _ := c.mappings.Provider(name)
		switch {
		case name == "all" || slices.Contains(known, name):
			chosen[name] = true
		case provider.OnRequest:
			families[name] = true
		default:
			return nil, fmt.Errorf("there is no service %q; choose all, or from: %s", name, strings.Join(known, ", "))
		}
	}
	return slices.DeleteFunc(c.Entries(), func(e *Entry) bool {
		if e.OnRequest() {
			return !chosen[e.Service] && !families[e.Provider.Name]
		}
		return !chosen[e.Service] && !chosen["all"]
	}), nil
}

// OnRequest reports whether the kind is installed only for those who name its service or provider.
func (e *Entry) OnRequest() bool { return e.Shipped && e.Provider.OnRequest }

// Mappings returns the mappings that Terraform providers serve.
func (c *Catalog) Mappings() *servicemapping.Set { return c.mappings }

// Jitter returns a Generator that knows these kinds.
func (c *Catalog) Jitter() *jitter.DefaultJitterGenerator {
	return jitter.NewDefaultGenerator(c.mappings, c.dcl)
}

// backends outlive any one Catalog, so that a new mapping restarts no plugin.
type backends struct {
	opts    Options
	shipped *servicemapping.Set
	google  *googleauth.Clients
	// SecretManager reads the versions that objects take secrets from.
	SecretManager *secretmanager.Reader

	mu   sync.Mutex
	open map[string]engine.Backend
}

// shared returns the backend of that name, making it on first use.
func (b *backends) shared(name string, create func() engine.Backend) engine.Backend {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.open[name] == nil {
		b.open[name] = create()
	}
	return b.open[name]
}

func (b *backends) terraform(p servicemapping.Provider) engine.Backend {
	if linked := b.opts.Backends[p.Source]; linked != nil {
		return extend(linked, p)
	}
	name := fmt.Sprint(p.Name, p.Source, p.Version, p.Settings, p.Env, p.AmbientEnv, p.Credentials, p.Addresses, p.Scope)
	return b.shared(name, func() engine.Backend {
		return extend(terraform.New(terraform.Options{
			Source: p.Source, Version: p.Version, PluginDirs: b.opts.PluginDirs,
			Settings: p.Settings, CredentialSettings: p.Credentials, AddressSettings: p.Addresses, Env: p.AmbientEnv, AlwaysEnv: p.Env,
			MaxProcesses: b.opts.MaxPlugins, MemoryLimit: b.opts.PluginMemory, Log: b.opts.Log, Scope: scopeOf(p),
			OnRestart: func(reason string) {
				if b.opts.OnPluginRestart != nil {
					b.opts.OnPluginRestart(p.Name, reason)
				}
			},
		}), p)
	})
}

// extend adds what a provider's shipped mapping needs beyond the provider.
func extend(backend engine.Backend, p servicemapping.Provider) engine.Backend {
	if plugin, ok := backend.(*terraform.Backend); ok && p.Source == helm.Source {
		return helm.Extend(plugin, p.Settings)
	}
	return backend
}

// Close stops every plugin.
func (b *backends) Close() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	var errs []error
	for _, backend := range b.open {
		errs = append(errs, backend.Close())
	}
	return errors.Join(errs...)
}
