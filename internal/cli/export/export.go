// Package export writes manifests for resources that exist. It only reads the
// cloud, and it checks each manifest as a plan would before it gives it out.
package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/pontoon-dev/pontoon/internal/cli/validate"
	"github.com/pontoon-dev/pontoon/internal/external"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/kind/catalog"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

const parallelism = 8

// An Exporter makes one set of manifests.
type Exporter struct {
	Catalog *catalog.Catalog
	// Namespace and Annotations go on every manifest, unless they are empty.
	Namespace   string
	Annotations map[string]string
	// Project completes the names that lack one.
	Project string
	// Credentials, unless nil, stand in for the caller's own.
	Credentials func(*kind.Info) (engine.Credentials, *kind.Grant, error)
	// Progress, unless nil, is called from any goroutine.
	Progress func(done, total int)

	validator *validate.Validator
	items     []*item
	// policies are those whose grants have been asked for, and added the resources.
	policies, added map[string]bool
	// faults are of the resources that get no manifest.
	faults []error
}

// An item is one resource and its manifest so far.
type item struct {
	entry *catalog.Entry
	kind  kind.Kind
	// origin is what the user knows the resource by, and hint a name for the object
	// where the resource's own is no use.
	origin, hint string
	id           engine.Identity
	engine       engine.Engine
	grant        *kind.Grant
	live         external.Live
	schema       *validate.Schema

	// short is the resource's own short ID.
	short    string
	object   *kind.Object
	comments []string
	plans    plans
	// needs are the items that the manifest refers to by name.
	needs []*item
	err   error
}

// Add asks for resources of one kind, by full or short names.
func (e *Exporter) Add(ctx context.Context, entry *catalog.Entry, names ...string) error {
	for _, name := range names {
		if err := e.AddAs(ctx, entry, name, name); err != nil {
			return err
		}
	}
	return nil
}

// AddAs is Add for one resource, which errors call by origin.
func (e *Exporter) AddAs(ctx context.Context, entry *catalog.Entry, name, origin string) error {
	k, err := entry.Kind(ctx)
	if err != nil {
		return err
	}
	if entry.Part {
		e.fail(origin, e.addPolicy(ctx, entry, name, nil))
		return nil
	}
	id, err := e.locate(ctx, entry, k, strings.TrimSpace(name))
	e.fail(origin, e.add(&item{entry: entry, kind: k, origin: origin, id: id}, err))
	return nil
}

func (e *Exporter) fail(origin string, err error) {
	if err != nil {
		e.faults = append(e.faults, fmt.Errorf("%s: %w", origin, err))
	}
}

// add takes an item unless it has it, or err says that it has no identity.
func (e *Exporter) add(it *item, err error) error {
	if it.kind.Info().StateOnly {
		return fmt.Errorf("a %s cannot be imported: the cloud does not give its state back", it.entry.GVK.Kind)
	}
	if key := fmt.Sprint(it.entry.GVK, it.id.Ref, it.id.Values); err == nil && !e.added[key] {
		if e.added == nil {
			e.added = map[string]bool{}
		}
		e.items, e.added[key] = append(e.items, it), true
	}
	return err
}

// Run returns the manifests, each after those that it refers to. The error names
// the resources that have none, or one that does not plan as no change.
func (e *Exporter) Run(ctx context.Context) (_ []Manifest, err error) {
	if e.validator, err = validate.New(e.Catalog); err != nil {
		return nil, err
	}
	var done atomic.Int64
	total := 2 * len(e.items)
	each := func(step func(context.Context, *item) error) {
		var group errgroup.Group
		group.SetLimit(parallelism)
		for _, it := range e.items {
			group.Go(func() error {
				if it.err = step(ctx, it); e.Progress != nil {
					e.Progress(int(done.Add(1)), total)
				}
				return nil
			})
		}
		_ = group.Wait() // Each item keeps its own error.
	}
	each(e.read)
	e.items = slices.DeleteFunc(e.items, func(it *item) bool { e.fail(it.origin, it.err); return it.err != nil })
	e.name()
	each(e.minimize)
	for _, it := range e.items {
		if e.fail(it.origin, it.err); it.err == nil {
			e.link(ctx, it)
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return e.manifests(), errors.Join(e.faults...)
}

func (e *Exporter) fetch(ctx context.Context, it *item) (err error) {
	var creds engine.Credentials
	if creds, it.grant, err = e.connect(ctx, it.entry, it.kind); err != nil {
		return err
	}
	it.engine = it.entry.Backend.Engine(it.id.Type, creds)
	subject := external.Subject{Kind: it.kind, Engine: it.engine, Identity: it.id}
	// The grants of one policy share its read.
	state, err := subject.Read(engine.WithMaxAge(ctx, time.Minute), engine.State{}, false)
	if err != nil {
		return err
	}
	if state.IsZero() {
		return fmt.Errorf("there is no such %s", it.entry.GVK.Kind)
	}
	it.live, err = external.Decode(ctx, it.engine, state)
	return err
}

// read makes the first draft, which has every field that the resource has.
func (e *Exporter) read(ctx context.Context, it *item) (err error) {
	if it.schema, err = e.validator.Schema(ctx, it.entry.GVK.GroupKind()); err != nil {
		return err
	}
	if err := e.fetch(ctx, it); err != nil {
		return err
	}
	if it.object != nil {
		return nil
	}
	values, err := it.withUnread(ctx)
	if err != nil {
		return err
	}
	spec, annotations := kind.Export(it.kind, it.id, values)
	it.object = e.newObject(it.entry, spec, annotations)
	labels := it.kind.Labels(it.id, it.live.Values)
	maps.DeleteFunc(labels, func(key, value string) bool {
		return it.isMachinery(key) || strings.Contains(key, "/") || len(validation.IsQualifiedName(key))+len(validation.IsValidLabelValue(value)) > 0
	})
	it.object.Labels = labels
	return nil
}

// withUnread adds to the live values those that only a data source gives.
func (it *item) withUnread(ctx context.Context) (engine.Object, error) {
	values := maps.Clone(it.live.Values)
	for attribute, query := range kind.ExportQueries(it.kind, it.id) {
		finder, ok := it.engine.(engine.Finder)
		if !ok {
			return nil, fmt.Errorf("exportFrom: the engine of %s has no data sources", it.id.Type)
		}
		answer, err := finder.Find(ctx, query)
		if err != nil {
			return nil, fmt.Errorf("reading %s from data source %s: %w", attribute, query.Source, err)
		}
		values[attribute] = answer[attribute]
	}
	return values, nil
}

func (e *Exporter) newObject(entry *catalog.Entry, spec map[string]any, annotations map[string]string) *kind.Object {
	obj := &kind.Object{
		TypeMeta:   metav1.TypeMeta{APIVersion: entry.GVK.GroupVersion().String(), Kind: entry.GVK.Kind},
		ObjectMeta: metav1.ObjectMeta{Namespace: e.Namespace, Annotations: map[string]string{}},
		Spec:       spec,
	}
	maps.Copy(obj.Annotations, e.Annotations)
	maps.Copy(obj.Annotations, annotations)
	return obj
}

// isMachinery reports whether a cloud label was set by a tool and not a person.
func (it *item) isMachinery(key string) bool {
	return key == it.entry.Provider.Defaults.Labels.Marker || key == lifecycle.LeaseHolderLabel || key == lifecycle.LeaseExpiryLabel ||
		kind.IsOwnerLabel(key) || strings.HasPrefix(key, "goog-")
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// name gives each object a name that no other of its kind has.
func (e *Exporter) name() {
	taken := map[[2]string]bool{}
	for _, it := range e.items {
		it.short, _ = it.kind.Attribute(nil, it.id, "")
		kindName, base := it.entry.GVK.Kind, it.short
		if _, chosen := kind.ChosenID(it.kind, it.id); chosen || it.entry.Part {
			base = cmp.Or(it.hint, kindName+"-"+base)
		}
		if len(validation.IsDNS1123Subdomain(base)) > 0 || len(base) > 200 {
			base = notInName.ReplaceAllString(strings.ToLower(base), "-")
			base = cmp.Or(strings.Trim(base[:min(len(base), 200)], "-"), strings.ToLower(kindName))
		}
		name := base
		for n := 2; taken[[2]string{kindName, name}]; n++ {
			name = fmt.Sprint(base, "-", n)
		}
		it.object.Name, taken[[2]string{kindName, name}] = name, true
	}
}

func (e *Exporter) manifests() (all []Manifest) {
	seen := map[*item]bool{}
	var visit func(*item)
	visit = func(it *item) {
		if seen[it] {
			return
		}
		seen[it] = true
		for _, need := range it.needs {
			visit(need)
		}
		all = append(all, Manifest{Object: it.object, Comments: it.comments})
	}
	for _, it := range e.items {
		visit(it)
	}
	return all
}
