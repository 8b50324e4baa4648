package install

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/tools/pager"
)

type props = apiextensionsv1.JSONSchemaProps

// A DroppedError says that a definition cannot hold what objects have stored.
type DroppedError struct {
	Kind string
	// Holders gives the objects, as namespace/name, that set each such field.
	Holders map[string][]string
}

func (e *DroppedError) Error() string {
	var losses []string
	for _, field := range slices.Sorted(maps.Keys(e.Holders)) {
		losses = append(losses, field+", set in "+Some(e.Holders[field]))
	}
	return fmt.Sprintf("the new definition of %s removes or retypes %s; keep the field, or first remove it from the objects",
		e.Kind, strings.Join(losses, "; "))
}

// Some lists the first few names, and counts the rest.
func Some(names []string) string {
	const shown = 5
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

// CheckDropped returns a *DroppedError if applying crd would remove, or change the
// type of, a spec field that some object sets: the API server would then prune it
// without a word. Objects are listed only if the schema loses something.
func (c *Cluster) CheckDropped(ctx context.Context, crd *CRD) error {
	old, err := c.crds.Get(ctx, crd.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	} else if err != nil {
		return err
	}
	paths := dropped(specOf(old), specOf(crd), []string{"spec"})
	if len(paths) == 0 {
		return nil
	}
	holders := map[string][]string{}
	err = c.eachObject(ctx, old, func(obj *unstructured.Unstructured) {
		for _, path := range paths {
			if field := strings.Join(path, "."); holds(obj.Object, path) {
				holders[field] = append(holders[field], obj.GetNamespace()+"/"+obj.GetName())
			}
		}
	})
	if err != nil || len(holders) == 0 {
		return err
	}
	return &DroppedError{Kind: crd.Spec.Names.Kind, Holders: holders}
}

// Objects lists, as namespace/name, the objects of the definition of that name.
// One that is not installed has none.
func (c *Cluster) Objects(ctx context.Context, crdName string) ([]string, error) {
	crd, err := c.crds.Get(ctx, crdName, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var names []string
	err = c.eachObject(ctx, crd, func(obj *unstructured.Unstructured) {
		names = append(names, obj.GetNamespace()+"/"+obj.GetName())
	})
	return names, err
}

func (c *Cluster) eachObject(ctx context.Context, crd *CRD, visit func(*unstructured.Unstructured)) error {
	if !apihelpers.IsCRDConditionTrue(crd, apiextensionsv1.Established) {
		return nil
	}
	version, err := apihelpers.GetCRDStorageVersion(crd)
	if err != nil {
		return err
	}
	client := c.objects.Resource(schema.GroupVersionResource{Group: crd.Spec.Group, Version: version, Resource: crd.Spec.Names.Plural})
	pages := pager.New(func(ctx context.Context, opts metav1.ListOptions) (runtime.Object, error) {
		return client.List(ctx, opts)
	})
	err = pages.EachListItem(ctx, metav1.ListOptions{}, func(obj runtime.Object) error {
		visit(obj.(*unstructured.Unstructured))
		return nil
	})
	if err != nil {
		return fmt.Errorf("listing %s: %w", crd.Name, err)
	}
	return nil
}

// specOf gives the schema of spec in the version that is stored.
func specOf(crd *CRD) *props {
	for _, v := range crd.Spec.Versions {
		if v.Storage && v.Schema != nil && v.Schema.OpenAPIV3Schema != nil {
			if spec, ok := v.Schema.OpenAPIV3Schema.Properties["spec"]; ok {
				return &spec
			}
		}
	}
	return nil
}

// anyKey stands, in a path, for each key of a map. Lists are not in paths.
const anyKey = "*"

// dropped lists the outermost paths at which next cannot hold all that old can.
func dropped(old, next *props, path []string) [][]string {
	switch {
	case old == nil || (next != nil && next.Type == "" && keepsUnknown(next)):
		return nil
	case next == nil, old.Type != next.Type && (old.Type != "integer" || next.Type != "number"), keepsUnknown(old) && !keepsUnknown(next):
		return [][]string{path}
	case old.Items != nil && next.Items != nil:
		return dropped(old.Items.Schema, next.Items.Schema, path)
	}
	var paths [][]string
	for _, name := range slices.Sorted(maps.Keys(old.Properties)) {
		paths = append(paths, dropped(member(old, name), member(next, name), append(slices.Clip(path), name))...)
	}
	if old.AdditionalProperties != nil {
		paths = append(paths, dropped(member(old, anyKey), member(next, anyKey), append(slices.Clip(path), anyKey))...)
	}
	return paths
}

func keepsUnknown(p *props) bool { return p.XPreserveUnknownFields != nil && *p.XPreserveUnknownFields }

// member gives the schema that an object has for a key, or nil if the key is pruned.
func member(p *props, key string) *props {
	if own, ok := p.Properties[key]; ok {
		return &own
	}
	if p.AdditionalProperties != nil && p.AdditionalProperties.Schema != nil {
		return p.AdditionalProperties.Schema
	}
	if keepsUnknown(p) {
		return &props{XPreserveUnknownFields: new(true)}
	}
	return nil
}

func holds(value any, path []string) bool {
	if len(path) == 0 {
		return value != nil
	}
	switch v := value.(type) {
	case []any:
		return slices.ContainsFunc(v, func(elem any) bool { return holds(elem, path) })
	case map[string]any:
		if path[0] == anyKey {
			return holds(slices.Collect(maps.Values(v)), path[1:])
		}
		return holds(v[path[0]], path[1:])
	}
	return false
}
