package kind

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

// mapped is a Kind compiled from a mapping.
type mapped struct {
	info       Info
	service    *servicemapping.ServiceMapping
	resource   *servicemapping.Resource
	containers []*container
	variants   []*variant
	// byLocation is set if spec.location chooses the variant.
	byLocation           bool
	labelKey, labelValue *regexp.Regexp
}

// A variant is a kind as one resource type serves it.
type variant struct {
	servicemapping.Binding
	when   servicemapping.When
	schema *engine.Schema
	naming
	containers []*container
	list       *ListRule

	fields []*field
	// byAttribute and bySpec index the fields by their paths.
	byAttribute, bySpec map[string]*field
	// composes is set if some field has a template or forms, or is virtual.
	composes bool
	yielding []*field
	// conditional fields have createOnlyIf.
	conditional []*field
	shared      []*sharedMap
	labels      *sharedMap
	status      []*statusField
	// refused holds the spec paths that must not be set, sorted.
	refused []refusal
	// exact and unsendable are those of an engine.Config.
	exact, unsendable []string
}

type refusal struct {
	path  []string
	cause string
}

// New compiles one resource of a mapping, and checks it against the schemas of
// its resource types. The mapping must not change afterwards.
func New(service *servicemapping.ServiceMapping, resource *servicemapping.Resource,
	schemas func(resourceType string) (*engine.Schema, error),
) (Kind, error) {
	k := &mapped{service: service, resource: resource}
	if err := k.build(schemas); err != nil {
		return nil, fmt.Errorf("%s: kind %s: %w", cmp.Or(service.File, "mapping "+service.Name), resource.Kind, err)
	}
	return k, nil
}

func (k *mapped) Info() *Info { return &k.info }

func (k *mapped) defaults() *servicemapping.Defaults { return &k.service.Spec.Provider.Defaults }

func (k *mapped) build(schemas func(string) (*engine.Schema, error)) (err error) {
	if k.labelKey, err = regexp.Compile(k.defaults().Labels.KeyPattern); err != nil {
		return fmt.Errorf("labels.keyPattern: %w", err)
	}
	if k.labelValue, err = regexp.Compile(k.defaults().Labels.ValuePattern); err != nil {
		return fmt.Errorf("labels.valuePattern: %w", err)
	}
	if err := k.loadVariants(schemas); err != nil {
		return err
	}
	if err := k.compileContainers(); err != nil {
		return err
	}
	used := map[string]bool{}
	for i, v := range k.variants {
		c := &compiler{kind: k, variant: v, used: used, taken: map[string]bool{}}
		if err := c.compile(); err != nil && len(k.resource.Variants) > 0 {
			return fmt.Errorf("variants[%d] (%s): %w", i, v.Type, err)
		} else if err != nil {
			return err
		}
	}
	if err := errors.Join(k.checkUsed(used), k.checkSecret(), k.refuseForeignFields()); err != nil {
		return err
	}
	k.fillInfo()
	return errors.Join(k.compileAbsence(), k.compileHealth(), k.compileSteps())
}

func (k *mapped) compileAbsence() error {
	absent, err := regexp.Compile(k.resource.AbsentError)
	if err != nil {
		return fmt.Errorf("absentError: %w", err)
	}
	maybe, err := regexp.Compile(k.resource.MaybeAbsentError)
	if err != nil {
		return fmt.Errorf("maybeAbsentError: %w", err)
	}
	k.info.MeansAbsent = func(err error, seen bool) bool {
		return absent.FindString(err.Error()) != "" || (!seen && maybe.FindString(err.Error()) != "")
	}
	marks := k.resource.AbsentWhen
	for _, path := range sortedKeys(marks) {
		if _, isList := marks[path].([]any); !k.hasAttribute(path) || isEmpty(marks[path]) && !isList {
			return fmt.Errorf("absentWhen.%s: needs an attribute, and a list or a value that is not empty", path)
		}
	}
	if len(marks) > 0 {
		k.info.Deleted = func(live engine.Object) bool {
			for path, mark := range marks {
				if value := get(live, split(path)); text(value) == text(mark) || isEmpty(value) && isEmpty(mark) {
					return true
				}
			}
			return false
		}
	}
	return nil
}

func (k *mapped) hasAttribute(path string) bool {
	return slices.ContainsFunc(k.variants, func(v *variant) bool { return v.attribute(path) != nil })
}

func (k *mapped) loadVariants(schemas func(string) (*engine.Schema, error)) error {
	declared := k.resource.Variants
	if len(declared) == 0 {
		declared = []servicemapping.Variant{{}}
	}
	for i, d := range declared {
		if !slices.Contains([]string{"", "global", "regional", "zonal"}, d.When.Location) {
			return fmt.Errorf("variants[%d].when.location: %q is not global, regional or zonal", i, d.When.Location)
		}
		v := &variant{Binding: overlay(k.resource.Binding, d.Binding), when: d.When}
		var err error
		if v.schema, err = schemas(v.Type); err != nil {
			return fmt.Errorf("type: %w", err)
		}
		if err := v.parseTemplates(); err != nil {
			return err
		}
		k.byLocation = k.byLocation || d.When.Location != ""
		k.variants = append(k.variants, v)
	}
	return nil
}

// overlay fills in what a variant leaves out. Its maps are the caller's to change.
func overlay(base, b servicemapping.Binding) servicemapping.Binding {
	if b.ID == "" {
		b.ID, b.Import, b.List = base.ID, cmp.Or(b.Import, base.Import), cmp.Or(b.List, base.List)
	}
	b.Type, b.Labels = cmp.Or(b.Type, base.Type), cmp.Or(b.Labels, base.Labels)
	b.Name, b.NameFormat = cmp.Or(b.Name, base.Name), cmp.Or(b.NameFormat, base.NameFormat)
	b.Find, b.IAM = cmp.Or(b.Find, base.Find), cmp.Or(b.IAM, base.IAM)
	b.SkipImport, b.ServerNamed = b.SkipImport || base.SkipImport, b.ServerNamed || base.ServerNamed
	b.ImportByIdentity = b.ImportByIdentity || base.ImportByIdentity
	b.Exclusive = slices.Concat(base.Exclusive, b.Exclusive)
	b.Fields, b.Status = union(base.Fields, b.Fields), union(base.Status, b.Status)
	b.Inert = union(base.Inert, b.Inert)
	b.Unsupported, b.Ignored = union(base.Unsupported, b.Unsupported), union(base.Ignored, b.Ignored)
	return b
}

func union[V any](under, over map[string]V) map[string]V {
	out := make(map[string]V, len(under)+len(over))
	maps.Copy(out, under)
	maps.Copy(out, over)
	return out
}

// checkUsed finds the entries that name an attribute which no variant has.
func (k *mapped) checkUsed(used map[string]bool) error {
	faults := map[string]error{}
	for _, v := range k.variants {
		for path := range v.Fields {
			if !used["fields."+path] {
				faults["fields."+path] = fmt.Errorf("fields.%s: %s has no such attribute", path, v.Type)
			}
		}
		for path, s := range v.Status {
			if !used["status."+path] {
				faults["status."+path] = fmt.Errorf("status.%s.from: %s has no attribute %q outside lists", path, v.Type, s.From)
			}
		}
		for _, path := range slices.Concat(v.Exclusive...) {
			if !used["exclusive."+path] {
				faults["exclusive."+path] = fmt.Errorf("exclusive: %s has no field for attribute %q", v.Type, path)
			}
		}
	}
	var all []error
	for _, key := range sortedKeys(faults) {
		all = append(all, faults[key])
	}
	return errors.Join(all...)
}

func (k *mapped) checkSecret() error {
	if k.resource.Secret == nil {
		return nil
	}
	for _, key := range sortedKeys(k.resource.Secret.Data) {
		from := k.resource.Secret.Data[key].From
		if !k.hasAttribute(from) {
			return fmt.Errorf("secret.data.%s.from: there is no attribute %q", key, from)
		}
	}
	return nil
}

// refuseForeignFields makes each variant refuse the fields that only others have.
func (k *mapped) refuseForeignFields() error {
	if len(k.resource.Variants) == 0 {
		return nil
	}
	all := specPaths(k.specSchema())
	for i, v := range k.variants {
		if v.when.Set != "" && !all[v.when.Set] {
			return fmt.Errorf("variants[%d].when.set: there is no field spec.%s", i, v.when.Set)
		}
		own := specPaths(k.variantSchema(v))
		for _, path := range sortedKeys(all) {
			parent := path[:max(strings.LastIndexByte(path, '.'), 0)]
			if !own[path] && (parent == "" || own[parent]) {
				v.refused = append(v.refused, refusal{split(path), "is not supported by " + v.Type + ", which serves this object"})
			}
		}
	}
	return nil
}

func (k *mapped) fillInfo() {
	r := k.resource
	k.info = Info{
		GVK: k.service.GVK(r), Plural: cmp.Or(r.Plural, Plural(r.Kind)),
		Service: k.service.Service(), QPS: k.service.Spec.QPS, Provider: k.service.ProviderName(),
		StoredState:       r.StoredState || slices.ContainsFunc(k.variants, func(v *variant) bool { return v.id == nil }),
		StateOnly:         slices.ContainsFunc(k.variants, func(v *variant) bool { return v.id == nil || r.StoredState && v.SkipImport }),
		UnreliableAbsence: r.UnreliableAbsence, NeedsProviderConfig: r.NeedsProviderConfig, Irreplaceable: r.Irreplaceable,
		RetryAfter:    time.Duration(r.RetrySeconds) * time.Second,
		ReportsStatus: slices.ContainsFunc(k.variants, func(v *variant) bool { return len(v.reportedFields()) > 0 }),
		Timeout:       time.Duration(r.TimeoutSeconds) * time.Second, ImportWaitsFor: r.ImportWaitsFor,
		Leasable: !r.ImmutableLabels && !slices.ContainsFunc(k.variants, func(v *variant) bool { return v.labels == nil }),
	}
}

// Plural gives a kind's default plural, in lower case.
func Plural(kind string) string {
	name := strings.ToLower(kind)
	ends := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(s string) bool { return strings.HasSuffix(name, s) })
	}
	switch {
	case ends("s", "x", "z", "ch", "sh"):
		return name + "es"
	case ends("y") && !ends("ay", "ey", "oy", "uy"):
		return name[:len(name)-1] + "ies"
	}
	return name + "s"
}

func (v *variant) attribute(path string) *engine.Attribute {
	return attributeAt(v.schema.Attributes, split(path))
}
