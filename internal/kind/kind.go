// Package kind turns a service mapping and an engine's schema into a Kubernetes
// kind: its CRD, and the translation between its objects and engine values.
// It does no I/O; what it needs from the cluster comes through a Resolver.
package kind

import (
	"errors"
	"fmt"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// A Kind is all that the lifecycle knows about one kind of object. Its methods
// are safe for concurrent use and never change their arguments.
type Kind interface {
	Info() *Info
	// CRD builds the definition anew on each call.
	CRD() *apiextensionsv1.CustomResourceDefinition

	// Desired resolves and translates an object, with the annotations that shape
	// it: container, directives, ignore-fields and removed-fields. Errors of the Resolver are
	// returned wrapped; faults in the object are a *SpecError, and that includes
	// an object that now names another resource than its pinned identity.
	Desired(in Input) (Desired, error)
	// Identify completes an identity with what only the live resource tells, such
	// as an ID that the server chose. A complete identity is returned unchanged.
	Identify(id engine.Identity, live engine.Object) (engine.Identity, error)
	// Deletion gives the settings for deleting obj's resource: directives and the
	// provider's guards. It resolves nothing, and a faulty spec does not fail it.
	Deletion(obj *Object, id engine.Identity) (engine.Config, error)

	// Status gives the kind's own status fields. None is secret.
	Status(id engine.Identity, live engine.Object) map[string]any
	// Outputs gives the resource's outputs by field name, secret ones included.
	Outputs(id engine.Identity, live engine.Object) map[string][]byte
	// WantsSecret reports whether a Secret is to be written under the object's own
	// name. Secret gives its data, or nil if there is none to write.
	WantsSecret(obj *Object) bool
	Secret(obj *Object, live engine.Object) (map[string][]byte, error)
	// Labels gives the resource's cloud labels, whoever set them.
	Labels(id engine.Identity, live engine.Object) map[string]string
	// Describe spells a plan's changes as the user would, with secrets hidden.
	Describe(id engine.Identity, changes []engine.Change) []api.Change
	// Attribute reads a value for a reference, from the identity, status or spec.
	// The empty name means the resource's own short ID.
	Attribute(obj *Object, id engine.Identity, name string) (string, bool)
}

// Info holds the fixed facts about a kind.
type Info struct {
	GVK    schema.GroupVersionKind
	Plural string
	// Service is the name that --services takes. Calls are budgeted by it.
	Service string
	// QPS is the mapping's call budget for the service; 0 if it gives none.
	QPS float64
	// Provider names the credentials that the kind uses, such as "google".
	Provider string
	// StoredState is set if a read cannot recover the state, which then lives in
	// a Secret.
	StoredState bool
	// StateOnly is set if only that state, and no ID, can find the resource.
	StateOnly bool
	// UnreliableAbsence is set if the engine may call a live resource gone.
	UnreliableAbsence bool
	// MeansAbsent, unless nil, reports whether a read's error says that there is
	// no such resource. Some are believed only if it has never been seen.
	MeansAbsent func(err error, seen bool) bool
	// Irreplaceable is set if a deleted resource keeps its ID.
	Irreplaceable bool
	// Deleted, unless nil, reports whether a resource that can still be read has
	// been deleted.
	Deleted func(live engine.Object) bool
	// Health is nil if a resource that exists works.
	Health *HealthRule
	// ReportsStatus is set if some status fields come from the API, not from the engine.
	ReportsStatus bool
	steps         []laterStep
	// RetryAfter is the least wait after a change that failed.
	RetryAfter time.Duration
	// Timeout is how long a change may take; 0 leaves that to the engine.
	Timeout time.Duration
	// ImportWaitsFor, unless empty, is what a read with no earlier state may wait long for.
	ImportWaitsFor string
	// NeedsProviderConfig forbids ambient credentials.
	NeedsProviderConfig bool
	// Shared is set if many objects may manage parts of one resource.
	Shared bool
	// Part is set if the resource is a part of another, as its IAM policy is, and has no life of its own.
	Part bool
	// Leasable is set if the resource has labels that can be changed.
	Leasable bool
}

// An Object is a Kubernetes object of some Kind. Numbers are int64 or float64.
type Object struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              map[string]any `json:"spec,omitempty"`
	Status            map[string]any `json:"status,omitempty"`
}

// Input is an object with its surroundings.
type Input struct {
	Object *Object
	// NamespaceAnnotations supply the project, folder or organization.
	NamespaceAnnotations map[string]string
	// Pinned is the identity stored with the object, or nil. Its container wins
	// over the namespace's, so editing a namespace moves nothing.
	Pinned   *engine.Identity
	Resolver Resolver
	// Grant is nil only where no provider will be called. What depends on it is
	// then unknown, and restricted fields are not checked.
	Grant *Grant
}

// A Resolver looks up what an object refers to.
type Resolver interface {
	// Target returns a Ready object.
	Target(gk schema.GroupKind, namespace, name string) (*Target, error)
	// Secret and ConfigMap read a key in the object's own namespace. A missing
	// object, but not a missing key, matches ErrNotFound.
	Secret(name, key string) ([]byte, error)
	ConfigMap(name, key string) ([]byte, error)
}

// ErrNotFound is matched by a Resolver's error for an object that does not exist.
var ErrNotFound = errors.New("not found")

// A Target is a referenced object.
type Target struct {
	Kind     Kind
	Object   *Object
	Identity engine.Identity
	// Pending is set, when planning ahead, if the resource does not exist yet.
	// Attributes that it cannot give are then engine.Unknown.
	Pending bool
}

// Desired is a translated object.
type Desired interface {
	// Identity has no Ref while the server has yet to choose the ID.
	Identity() engine.Identity
	// ServerNamed is set if the server chooses the ID, so that a lost resource
	// cannot be created again under it.
	ServerNamed() bool
	// Fingerprint is equal for two translations exactly when they ask for the same.
	// It may hold secrets: store only a keyed digest of it.
	Fingerprint() []byte
	// Config says what the resource should be, given what it is (nil if absent).
	Config(live engine.Object, p Pass) engine.Config
	// Memory is what to remember once the resource matches Config.
	Memory(p Pass) api.Memory
	// Find asks for the resource that was created with Pass.Owner, if the mapping
	// gives a way; Identify accepts the answer.
	Find(owner string) (engine.Query, bool)
	// Shares names the parts of a Shared resource that the object declares.
	Shares() []string
	// Warnings are faults that do not stop the pass, such as invalid labels.
	Warnings() []string
}

// A Pass holds what the lifecycle adds to a translation.
type Pass struct {
	// Memory is from the last pass that converged; nil after adoption or restore,
	// when unreadable fields are assumed to be as declared.
	Memory *api.Memory
	// Adopting asks for the Memory of a resource to which nothing has been sent yet.
	Adopting bool
	// Creating asks for the Memory of a resource whose creation may yet be cut short.
	Creating bool
	// Restored is set if the object has managed the resource before, and has lost
	// its Memory. Nothing is then sent merely because it cannot be read.
	Restored bool
	// Live is the resource as it was read last, and Unverified is from its Plan.
	// Only Memory uses them.
	Live       engine.Object
	Unverified []string
	// Applied is set if Live is what a change has just left. Before is then the
	// resource as it was, or nil if it is new.
	Applied bool
	Before  engine.Object
	// Returned, if Live was read from scratch after an update, is what the update itself returned.
	Returned engine.Object
	// Stamp adds the mapping's marker label. It is set until a creation is complete, and when
	// something else changes, so that a missing marker is no change by itself.
	Stamp bool
	// Labels are the lifecycle's own cloud labels, such as a lease.
	Labels map[string]string
	// Owner labels a server-named resource that Find can look up.
	Owner string
	// Digest hides a secret value. Digests are comparable only if the text before
	// their first colon, which names the key, is equal.
	Digest func(value []byte) string
}

// A SpecError is a fault in an object that only an edit can mend.
type SpecError struct {
	// Field is as the user spelt it, such as "spec.topicRef.name".
	Field string
	Cause string
}

func (e *SpecError) Error() string { return fmt.Sprintf("%s: %s", e.Field, e.Cause) }
