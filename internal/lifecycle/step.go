package lifecycle

import (
	"errors"
	"slices"
	"time"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// An Op is what a Step does. Each comment ends with the fields of Outcome that it sets.
type Op string

// Steps that look at the cluster.
const (
	// CheckCredentials chooses the credentials. Binding.
	CheckCredentials Op = "check credentials"
	// CheckDependencies fails unless what depends-on names is ready. Targets.
	CheckDependencies Op = "check dependencies"
	// OpenState reads the state Secret, if it holds a state. Identity.
	OpenState Op = "open state"
	// LoadState turns what OpenState found into a state. State.
	LoadState Op = "load state"
	// Translate resolves the spec under Facts.Pinned, and TranslateAnew under no
	// identity. Desired, Targets.
	Translate     Op = "translate"
	TranslateAnew Op = "translate anew"
	// Declare lets other objects know which shares this one declares, and the user its warnings.
	Declare Op = "declare"
	// CheckOwner looks for a claim that the Claimant yields to, and else reserves the resource.
	// CheckContenders looks in other shards for any that contends. Cluster.Owner.
	CheckOwner      Op = "check owner"
	CheckContenders Op = "check contenders"
	// CheckObject and CheckNamespace ask the API server, and give ErrStale if the cache was behind.
	CheckObject    Op = "check object"
	CheckNamespace Op = "check namespace"
	// CheckDefinition, CheckDependants, CheckSharers and CheckDeleteLimit fill their parts of Cluster.
	CheckDefinition  Op = "check definition"
	CheckDependants  Op = "check dependants"
	CheckSharers     Op = "check sharers"
	CheckDeleteLimit Op = "check delete limit"
	// CheckSiblings, CheckContents and CheckUsers fill their parts of Cluster.Others.
	CheckSiblings Op = "check siblings"
	CheckContents Op = "check contents"
	CheckUsers    Op = "check users"
	// CheckGuardrails asks the API server, and has the breakers count Facts.Deletion. Guardrails.
	CheckGuardrails Op = "check guardrails"
	// OpenSavedRecord and OpenOwner give Cluster.Predecessor. Only the first may find none.
	OpenSavedRecord Op = "open saved record"
	OpenOwner       Op = "open owner"
	// CheckBudget gives ErrParked until the pass may call the cloud.
	CheckBudget Op = "check budget"
	// CheckLeader gives ErrInterrupted if the leader's Lease may have run out. It is the last step
	// before each Apply and Delete.
	CheckLeader Op = "check leader"
)

// Steps that read the cloud or ask the engine.
const (
	// Read starts from Step.Last. State, which is zero for an absent resource.
	Read Op = "read"
	// Decode describes Resource.State. Description.
	Decode Op = "decode"
	// ReadHealth asks whether the resource works, or what became of one that seems absent. Health.
	ReadHealth Op = "read health"
	// Search looks for the creation in doubt. It gives engine.ErrAbsent if there is none,
	// and errors.ErrUnsupported if it cannot look. Identity, Candidates.
	Search Op = "search"
	// LookUp gives the Identity, if any, of the resource that has the natural key of the spec.
	LookUp Op = "look up"
	// Resume looks at the record's Operation. It gives an *engine.PendingError unless
	// that is known to have ended. State, even beside an error.
	Resume Op = "resume"
	// Plan compares the resource with the spec, PlanRequest plans that change as it is
	// sent, and PlanSuccessor the creation of Spec.Successor. Plan, Changes.
	Plan          Op = "plan"
	PlanRequest   Op = "plan request"
	PlanSuccessor Op = "plan successor"
)

// Steps that write.
const (
	// StoreClaim stores the finalizer and Facts.Annotation.
	StoreClaim Op = "store claim"
	// StoreIntent writes status, with the Verdict if there is one. It gives ErrStale
	// unless the object is the newest, so that a stale cache never reaches the cloud.
	StoreIntent Op = "store intent"
	// ReserveState makes an empty state Secret, and StoreState puts Memory.State in it.
	ReserveState Op = "reserve state"
	StoreState   Op = "store state"
	// SaveRecord keeps Facts.Saved and the stored state for undo, and DropRecord removes them.
	SaveRecord Op = "save record"
	DropRecord Op = "drop record"
	// RestoreState puts the predecessor's state in the object's own state Secret.
	RestoreState Op = "restore state"
	// StoreOutputs writes the Secrets that the mapping and the user ask for.
	StoreOutputs Op = "store outputs"
	// Apply sends Change.Request. State, even beside an error. It and Delete give an
	// *engine.PendingError if the cloud has yet to finish.
	Apply Op = "apply"
	// Delete deletes the resource whose state is Step.Last, which may be zero.
	Delete Op = "delete"
	// StoreLastCondition writes the last condition of an object that is being deleted.
	StoreLastCondition Op = "store last condition"
	// Release lets the state Secret go, deleting it if Facts.StateObsolete, and then the object.
	Release Op = "release"
)

// Steps that only steer the pass.
const (
	// Proceed has nothing to carry out. It enters Step.Phase, if there is one.
	Proceed Op = "proceed"
	// Wait and Done end the pass, and write status unless their Verdict is quiet. Done
	// makes the object Ready. Versions.
	Wait Op = "wait"
	Done Op = "done"
)

// Writes reports whether the step may change the cloud or the cluster.
func (op Op) Writes() bool {
	writes := []Op{StoreClaim, StoreIntent, ReserveState, StoreState, StoreOutputs, Apply, Delete, StoreLastCondition, Release}
	return slices.Contains(writes, op) || op == SaveRecord || op == DropRecord || op == RestoreState
}

// A Step is the one thing to do next.
type Step struct {
	Op    Op
	Phase Phase
	// Status is the object's status from this step on. Decide always sets it.
	Status *Status
	Last   engine.State
	// Verdict is the condition to write.
	Verdict *Verdict
	// Event is sent if the step succeeds.
	Event *Event
	// fate goes with the step into Releasing.
	fate fate
}

// An Outcome is the result of a Step. The zero value means that nothing stands in the way.
type Outcome struct {
	// Now is the time at which the step ended.
	Now time.Time
	Err error

	Binding     api.Binding
	Desired     kind.Desired
	Targets     Targets
	Identity    *engine.Identity
	Candidates  []string
	State       engine.State
	Description *Description
	Health      kind.Health
	Plan        engine.Plan
	Changes     []api.Change
	Cluster     Cluster
	Guardrails  []*api.Guardrail
	// Versions are the object's after its status is written. Whole is 0 if someone else
	// has edited it during the pass.
	Versions Versions
}

// Errors that an Outcome may carry, besides the engine's, a *kind.SpecError and a *Verdict.
var (
	ErrStale       = errors.New("the object has changed")
	ErrGone        = errors.New("the object is gone")
	ErrInterrupted = errors.New("the pass was interrupted")
	ErrParked      = errors.New("waiting for the call budget")
)
