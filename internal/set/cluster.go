package set

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/pontoon-dev/pontoon/internal/api"
)

const (
	requestTimeout = time.Minute
	// worthListing is how many members of one kind and namespace are read by one list.
	worthListing = 8
)

var errNotServed = errors.New("the cluster does not serve this kind")

// A Cluster is an API server, reached with one caller's rights.
type Cluster struct {
	dynamic   dynamic.Interface
	discovery rest.Interface
}

// Connect returns the Cluster at config's address. Credentials come from client alone.
func Connect(config *rest.Config, client *http.Client) (*Cluster, error) {
	config = &rest.Config{Host: config.Host, UserAgent: config.UserAgent, QPS: -1, WarningHandlerWithContext: rest.NoWarnings{}}
	client = &http.Client{
		Transport: client.Transport, Timeout: requestTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return errors.New("redirects are not followed") },
	}
	objects, err := dynamic.NewForConfigAndClient(config, client)
	if err != nil {
		return nil, err
	}
	kinds, err := discovery.NewDiscoveryClientForConfigAndClient(config, client)
	if err != nil {
		return nil, err
	}
	return &Cluster{objects, kinds.RESTClient()}, nil
}

// A resource is a kind as a cluster serves it.
type resource struct {
	gvr        schema.GroupVersionResource
	namespaced bool
	// reports is set for Pontoon's kinds, which are not ready until they say so.
	reports bool
}

func (c *Cluster) client(r resource, namespace string) dynamic.ResourceInterface {
	return c.dynamic.Resource(r.gvr).Namespace(namespace)
}

// A view reads a cluster for one pass. It asks only about the API groups that
// the members have, which is far less than a whole discovery.
type view struct {
	*Cluster
	selector string
	// sizes counts the listed members by kind and namespace.
	sizes map[Ref]int

	versions once[schema.GroupVersion, metav1.APIResourceList]
	groups   once[string, metav1.APIGroup]
	lists    once[Ref, map[string]*unstructured.Unstructured]
}

func newView(c *Cluster, id string, listed listings) *view {
	v := &view{Cluster: c, selector: OwnerLabel + "=" + id, sizes: map[Ref]int{}}
	for ref := range listed {
		ref.Name = ""
		v.sizes[ref]++
	}
	return v
}

// A once remembers the first answer for each key.
type once[K comparable, V any] struct{ answers sync.Map }

func (o *once[K, V]) get(key K, ask func() (V, error)) (V, error) {
	answer, _ := o.answers.LoadOrStore(key, sync.OnceValues(ask))
	return answer.(func() (V, error))()
}

func (v *view) resolve(ctx context.Context, gvk schema.GroupVersionKind) (resource, error) {
	gv := gvk.GroupVersion()
	served, err := v.versions.get(gv, func() (list metav1.APIResourceList, err error) {
		root := "/apis"
		if gv.Group == "" {
			root = "/api"
		}
		err = v.discovery.Get().AbsPath(root, gv.String()).Do(ctx).Into(&list)
		return list, err
	})
	if err != nil && !apierrors.IsNotFound(err) {
		return resource{}, fmt.Errorf("asking which kinds %s has: %w", gv, err)
	}
	for _, r := range served.APIResources {
		if r.Kind != gvk.Kind || strings.Contains(r.Name, "/") {
			continue
		}
		hasStatus := slices.ContainsFunc(served.APIResources, func(sub metav1.APIResource) bool { return sub.Name == r.Name+"/status" })
		ours := slices.Contains(r.Categories, "pontoon") || strings.HasSuffix(gv.Group, api.Group) || strings.HasSuffix(gv.Group, ".cnrm.cloud.google.com")
		return resource{gv.WithResource(r.Name), r.Namespaced, hasStatus && ours}, nil
	}
	return resource{}, fmt.Errorf("%w in %s; is its CRD installed?", errNotServed, gv)
}

// resolveListed falls back on the kind's other versions, as the listed one may
// have been retired since.
func (v *view) resolveListed(ctx context.Context, gvk schema.GroupVersionKind) (resource, error) {
	r, err := v.resolve(ctx, gvk)
	if !errors.Is(err, errNotServed) || gvk.Group == "" {
		return r, err
	}
	group, groupErr := v.groups.get(gvk.Group, func() (group metav1.APIGroup, err error) {
		err = v.discovery.Get().AbsPath("/apis", gvk.Group).Do(ctx).Into(&group)
		return group, err
	})
	if groupErr != nil && !apierrors.IsNotFound(groupErr) {
		return r, fmt.Errorf("asking which versions %s has: %w", gvk.Group, groupErr)
	}
	for _, other := range group.Versions {
		if r, err = v.resolve(ctx, gvk.GroupKind().WithVersion(other.Version)); !errors.Is(err, errNotServed) {
			break
		}
	}
	return r, err
}

// find is get, but takes the object from a list of its like where that pays. A
// list that fails or lacks the object proves nothing, so get then decides.
func (v *view) find(ctx context.Context, r resource, ref Ref) (*unstructured.Unstructured, error) {
	like := Ref{GroupKind: ref.GroupKind, Namespace: ref.Namespace}
	if v.sizes[like] >= worthListing {
		byName, _ := v.lists.get(like, func() (map[string]*unstructured.Unstructured, error) {
			list, err := v.client(r, ref.Namespace).List(ctx, metav1.ListOptions{LabelSelector: v.selector})
			if err != nil {
				return nil, err
			}
			byName := map[string]*unstructured.Unstructured{}
			for i := range list.Items {
				byName[list.Items[i].GetName()] = &list.Items[i]
			}
			return byName, nil
		})
		if obj := byName[ref.Name]; obj != nil && obj.GetAPIVersion() == r.gvr.GroupVersion().String() {
			return obj, nil
		}
	}
	return v.get(ctx, r, ref)
}

// get returns nil for an object that does not exist.
func (c *Cluster) get(ctx context.Context, r resource, ref Ref) (*unstructured.Unstructured, error) {
	obj, err := c.client(r, ref.Namespace).Get(ctx, ref.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	return obj, err
}
