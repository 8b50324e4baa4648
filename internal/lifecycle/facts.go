// Package lifecycle holds every rule by which an object's resource is created, adopted,
// changed, replaced and deleted. It does no I/O and reads no clock.
//
// A caller gathers Facts, asks Decide for a Step, carries it out, gives its Outcome to
// Advance, and repeats that until the pass has ended. The controller, the plan command
// and the simulation in this package's tests are such callers.
package lifecycle

import (
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/operator/guardrail"
	"github.com/pontoon-dev/pontoon/internal/text/digest"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// Facts are all that a decision rests on. The caller fills the first two groups, and
// Advance the third.
type Facts struct {
	Now time.Time
	// Token is random, and marks a creation that this pass makes.
	Token   string
	Digests digest.Key

	Kind       *kind.Info
	Object     Object
	Namespace  Namespace
	Settings   api.Settings
	Guardrails Guardrails
	Status     Status
	Memory     Memory

	Spec     Spec
	Resource Resource
	Change   Change
	Cluster  Cluster
	Pass     Pass
}

// Object is the Kubernetes object as the pass found it.
type Object struct {
	Name string
	UID  types.UID
	Metadata
	// Ready is its condition; Observed is set if that is of its newest spec.
	Ready    api.Condition
	Observed bool
	Deleting bool
	// Finalizer, Defender and Annotated say that it carries Pontoon's finalizer, Config
	// Connector's deletion defender and the identity annotation.
	Finalizer, Defender, Annotated bool
	// BadSettings is the fault, if any, in the annotations that steer it.
	BadSettings error
	// Claim is its stored claim, or nil.
	Claim *Claim
	// Touched is set if it has been edited since the last pass, and TimerDue if its
	// re-check is due.
	Touched, TimerDue bool
	// DependantKinds are the kinds of the objects that name it in depends-on.
	DependantKinds []string
	Versions       Versions
}

// Metadata is what Guardrails, undo and history go by.
type Metadata struct {
	Namespace  string
	Labels     map[string]string
	Generation int64
	DeletedAt  time.Time
	// Editor is the field manager of its last edit, and DriftAuthor whom the cloud reports
	// as having changed its resource. Either may be empty.
	Editor, DriftAuthor string
	// Saved is set if undo may have saved a record under its name.
	Saved bool
}

// Versions are digests that tell whether parts of an object have changed.
type Versions struct {
	// Meta covers the labels and annotations that users set, Poke the reconcile-now
	// annotation; Poke is empty if there is none.
	Meta, Poke string
	// Outputs covers the Secrets that the object writes; OutputMissing says that one is absent.
	Outputs       uint64
	OutputMissing bool
	// Whole covers the object, its status and those Secrets.
	Whole uint64
}

// Namespace is what the object's namespace says of it.
type Namespace struct {
	// UID names the holder in lease labels.
	UID types.UID
	// Silenced is set while its ConfigConnectorContext is paused.
	Silenced bool
	// Younger is set if it was made after the object, which has outlived another of its name.
	Younger bool
}

// Status is what the object's status is to become.
type Status struct {
	// Record has no Version while the object has none.
	Record api.Record
	// Trusted is unset while the record rests on an annotation alone, which anyone may
	// have copied. Such a record is kept out of status.
	Trusted bool
	Plan    *api.Plan
	// Fields are the kind's own. Those named in Recorded are not read from the resource.
	Fields   map[string]any
	Recorded []string

	Guardrails []api.GuardrailMatch
	Deletion   *api.Deletion
	History    []api.HistoryEntry
}

// Memory is what the process remembers of an object between passes. Losing it costs
// cloud reads and time, and never a resource.
type Memory struct {
	State engine.State
	// Settled digests all that the last pass with nothing to do was given.
	Settled string
	// Outputs is Versions.Outputs as the last pass left it. Visited is set if there was one.
	Outputs uint64
	Visited bool
	// Uncontested is set once other shards are known to hold no rival.
	Uncontested bool
	Unfinished  Unfinished
}

// Unfinished is the part of Memory that only an object in mid-change needs.
type Unfinished struct {
	// Unsaved is a record that the API server has not taken yet.
	Unsaved *api.Record
	// Unsent is the token of an intent that may be stored, but was never acted on.
	Unsent string
	// MissingSince is when a search first found no trace of a creation, and AbsentSince
	// when a read first missed a resource that is to be deleted.
	MissingSince, AbsentSince time.Time
	// Survivor digests a difference that outlived its update, which is not repeated
	// before RetryAt. RetryAfter is the length of that wait.
	Survivor   string
	RetryAt    time.Time
	RetryAfter time.Duration
	// Repeats counts the updates that were followed at once by another.
	Repeats int
	// ShareWaits counts a revocation's waits for objects that have not been read.
	ShareWaits int
	// MayDelete is set once the limit on deletions has let this one through.
	MayDelete bool
	// LastMessage is the last condition's message, once the resource is deleted.
	LastMessage string
}

// Spec is the object in the engine's terms.
type Spec struct {
	Binding api.Binding
	// Stored is set if the state Secret holds a state that is not in memory.
	Stored bool
	// Desired is nil, and Fault set, if the object could not be translated.
	Desired  kind.Desired
	Fault    error
	Identity engine.Identity
	// Inputs digests all that the user has asked for.
	Inputs string
	// Sent is what is known to have been sent to the resource.
	Sent *api.Memory
	// Restored is set if that is lost, although the object has managed the resource.
	Restored bool
	Targets  Targets
	// Anew is the object translated as if it had no identity, and AnewFault why not.
	Anew      kind.Desired
	AnewFault error
}

// Targets sums up the objects that a spec refers to or depends on.
type Targets struct {
	// Unhealthy names the first whose resource does not work.
	Unhealthy string
	// Recreated changes when the resource of one is made anew.
	Recreated int
}

// Resource is the cloud's resource as it was last seen. The zero value is an absent one.
type Resource struct {
	State  engine.State
	ReadAt time.Time
	// Fresh is set if it was read without the help of a remembered state.
	Fresh bool
	// Description is nil until the state is decoded, and Health until that is checked.
	Description *Description
	Health      *kind.Health
}

// A Description is what a resource's state says.
type Description struct {
	Values   engine.Object
	Identity engine.Identity
	Fields   map[string]any
	Labels   map[string]string
	// Missing names the steps of the change in Record.Applying that no update repeats.
	Missing []string
}

// Exists reports whether the resource was found.
func (r Resource) Exists() bool { return !r.State.IsZero() }

// Values are nil for a resource that is absent.
func (r Resource) Values() engine.Object {
	if r.Description == nil {
		return nil
	}
	return r.Description.Values
}

// Change is what the pass would do to the resource.
type Change struct {
	// Plan has no Action until it is made. Changes are its changes in the user's terms.
	Plan    engine.Plan
	Changes []api.Change
	// AssumedID stands for the plan's ID where the caller cannot know the real one.
	AssumedID string
	// Request is the plan as it is sent, with Pontoon's own labels.
	Request engine.Plan
	// Drift is set if the difference arose in the cloud, not by an edit.
	Drift bool
	// Err is why the cloud did not take the change.
	Err error
	// creation is set once the request has been sent as one, and replacement if a deletion came before it.
	creation, replacement bool
	// recreates is set if that creation stands in for a resource that was deleted outside.
	recreates bool
	// resumed is set if an earlier pass sent the change.
	resumed resumption
	// earlier is the record before the change's intent, or before the end of a resumed operation.
	earlier api.Record
	trace   trace
	// survived is set if a difference outlived the update, and remaining is that difference.
	survived  bool
	remaining []api.Change
}

// Cluster holds the answers to the Check steps. The zero value holds nothing back.
type Cluster struct {
	// Owner has a better claim to the resource.
	Owner          *Claim
	DefinitionGone bool
	// Dependants name the object in depends-on. Unlistable are kinds that cannot be listed.
	Dependants, Unlistable []string
	// UnreadSharers is set if an object that may declare the same share has not been read.
	UnreadSharers bool
	// DeleteAfter is how long the limit on deletions holds this one back, and DeleteLimit that limit.
	DeleteAfter time.Duration
	DeleteLimit int
	// Edited is set if an object that is gone was edited during the pass, or has a successor.
	Edited bool
	Others
}

// Others are the objects that a deletion concerns, or that this one goes on from.
type Others struct {
	// Siblings may take the resource over.
	Siblings []Sibling
	// Contents are guarded objects whose resources lie in this one. UnlistableContents are
	// kinds that may have more.
	Contents           []guardrail.Content
	UnlistableContents []string
	// User acts as an account that depends on the resource, and is being deleted. LiveUsers is set if others are not.
	User      string
	LiveUsers bool
	// Predecessor is the record that undo saved, or that of an owner who hands the resource over.
	Predecessor *api.SavedRecord
}

// Pass is how far the pass has come.
type Pass struct {
	// Preview is set by a caller that shows the change, and so needs a plan for a creation too.
	Preview bool
	Phase   Phase
	// Committed is set once the cloud may have changed. The pass must then record that,
	// whatever has happened to the object or the process since.
	Committed bool
	Ended     bool
	// Failure is the error of a step that ends the pass.
	Failure error
	// Events are for the caller to send and clear.
	Events []Event

	// taken are the steps of this phase.
	taken []Op
	// created is set once a creation is sent that may have made a resource.
	created bool
	// search is the outcome of the last Search, which tells nothing of the time after it began.
	searchBegan time.Time
	search      error
	candidates  []string
	fate        fate
}

// An Event tells of something that the condition does not.
type Event struct {
	Warning         bool
	Reason, Message string
}
