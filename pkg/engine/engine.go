// Package engine is the contract between Pontoon's one lifecycle and the
// things that can manage a resource: Terraform providers, Google's DCL, its REST
// APIs and IAM policies. It knows nothing of Kubernetes, conditions or queues.
package engine

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
)

// An Object holds a resource's values under the engine's own attribute names,
// shaped as its Schema says. Values are nil, bool, string, int64, float64,
// []any, map[string]any or, when planning ahead, Unknown.
type Object = map[string]any

// Unknown stands for a value that exists only after an apply.
type Unknown struct{}

// HasUnknown reports whether a value of an Object holds an Unknown at any depth.
func HasUnknown(value any) bool {
	switch value := value.(type) {
	case Unknown:
		return true
	case []any:
		return slices.ContainsFunc(value, HasUnknown)
	case Object:
		for _, member := range value {
			if HasUnknown(member) {
				return true
			}
		}
	}
	return false
}

// A Backend offers resource types and the engines that manage them. It is safe
// for concurrent use and starts nothing until it is needed.
type Backend interface {
	// Schema describes one resource type.
	Schema(ctx context.Context, resourceType string) (*Schema, error)
	// Engine is cheap: callers ask for one on every pass.
	Engine(resourceType string, creds Credentials) Engine
	// Close stops what the backend started.
	Close() error
}

// Credentials are one configuration of a provider. Calls made under one Name
// never carry another's settings.
type Credentials struct {
	// Name identifies the credential set. The zero value is the ambient one.
	Name string
	// Revision changes whenever Settings do.
	Revision string
	// Settings are the provider's configuration, under its attribute names.
	Settings Object
}

// An Engine manages outside resources of one type.
type Engine interface {
	// Read returns ErrAbsent when the resource is reported gone; any doubt is
	// another error. With a zero last State it finds the resource by id alone.
	// An unchanged resource gives a State that is Equal to the one read before.
	Read(ctx context.Context, id Identity, last State) (State, error)
	// Plan changes nothing. A zero live State plans a creation.
	Plan(ctx context.Context, id Identity, live State, want Config) (Plan, error)
	// Apply creates or updates, and refuses a Plan that needs replacement. It
	// may return a State beside an error; callers must keep it.
	Apply(ctx context.Context, p Plan) (State, error)
	// Delete succeeds if the resource is gone afterwards. A zero live State
	// deletes by id alone. want.Prior carries the settings that govern deletion.
	Delete(ctx context.Context, id Identity, live State, want Config) error
	// Values decodes a State. It makes no cloud call.
	Values(ctx context.Context, s State) (Object, error)
}

// A Keeper is an Engine whose states can outlive the process.
type Keeper interface {
	Save(ctx context.Context, s State) (Saved, error)
	// Load upgrades a state that an older schema version wrote, and refuses one
	// from a newer version.
	Load(ctx context.Context, s Saved) (State, error)
}

// A Finder is an Engine that can look a resource up without knowing its ID.
type Finder interface {
	// Find returns the values of the one match, or ErrAbsent if there is none.
	Find(ctx context.Context, q Query) (Object, error)
}

// A Query asks a provider's data source for a resource.
type Query struct {
	Source    string
	Arguments Object
	// Absent is a regular expression for the error that means "no match".
	Absent string
	// Match holds values that only the wanted resource has. They pick it from the
	// type's list resource, if there is no Source, or from among the Names, and are
	// required of any other answer.
	Match Object
	// Names, unless nil, is the path of names in the answer, and Candidates gives the
	// identities that one of them may stand for, the likeliest first.
	Names      []string
	Candidates func(name string) ([]Identity, error)
}

// A Scoper is a Backend that can say where a credential set acts.
type Scoper interface {
	// Scope returns one value, such as "account" or "region".
	Scope(ctx context.Context, creds Credentials, name string) (string, error)
}

// An Identity says which outside resource is meant. It is a stored format.
type Identity struct {
	// Type is the engine's resource type.
	Type string `json:"type"`
	// Ref is the resource's full name, the same for every spelling of it. It is
	// empty until the server has chosen an ID, where it does.
	Ref string `json:"ref,omitempty"`
	// Import is the ID that the engine takes, where that differs from Ref.
	Import string `json:"import,omitempty"`
	// Values are the attributes that place the resource: project, location,
	// parent, name. None is secret.
	Values map[string]string `json:"values,omitempty"`
	// SkipImport makes a state of the ID and Values, without the importer.
	SkipImport bool `json:"skipImport,omitempty"`
	// ByValues gives the importer the Values, as a resource identity, in place of the ID.
	ByValues bool `json:"byValues,omitempty"`
}

// ID returns the ID that the engine takes.
func (id Identity) ID() string {
	if id.Import != "" {
		return id.Import
	}
	return id.Ref
}

// A State is an engine's compact record of a live resource. One is held in
// memory for every object, and it may contain secrets.
type State struct {
	Data    []byte
	Private []byte
	// Receipt, in the result of an Apply, stands for something that the engine wrote
	// and that others could alter. The caller records it, for Config.Recorded.
	Receipt string
}

// IsZero reports whether s records no resource.
func (s State) IsZero() bool { return len(s.Data) == 0 }

// Equal reports whether two states record the same values.
func (s State) Equal(o State) bool { return bytes.Equal(s.Data, o.Data) }

// Saved is a State in a form that later provider versions can open.
type Saved struct {
	SchemaVersion int64           `json:"schemaVersion"`
	Values        json.RawMessage `json:"values"`
	Private       []byte          `json:"private,omitempty"`
}

// A Config is what a resource should be.
type Config struct {
	// Values are the declared attributes. One that is absent keeps its live
	// value, or takes its default on creation. Objects merge attribute by
	// attribute; lists and maps are enforced whole; false, 0 and "" are values.
	// An explicit nil returns the attribute to its default.
	Values Object
	// Prior is laid over the live state before it is compared, merging as Values
	// does. It supplies what a read cannot: a password already sent, a switch
	// that lives only in the provider. An explicit nil blanks the attribute, so
	// that the declared value is sent again.
	Prior Object
	// Edited lists the attributes whose declared value the resource has not been
	// given yet. An engine must send each, or find it to be the live value respelt,
	// or refuse the plan and name it. Here and below, an attribute is its names from
	// the top, joined by dots, without indexes.
	Edited []string
	// Exact lists attributes that are always to be treated as Edited.
	Exact []string
	// Unsendable lists attributes whose changes would not reach the resource. An engine
	// must refuse an update of one.
	Unsendable []string
	// Settled is set if the resource has matched all of Values but Edited before.
	Settled bool
	// Inert lists attributes whose declared value asks for what happens anyway, so
	// that it conflicts with no other.
	Inert []string
	// MustCreate forbids taking over a resource that already exists.
	MustCreate bool
	// Recorded reports whether receipt is the last that an Apply gave. It may be nil.
	Recorded func(receipt string) bool
	// Held reports whether another object still declares a share (one grant in
	// a policy), which must then stay. It is nil for resources with one owner.
	Held func(ctx context.Context, share string) (bool, error)
}

// An Action is what a Plan would do.
type Action string

// The actions of a Plan.
const (
	None    Action = "none"
	Create  Action = "create"
	Update  Action = "update"
	Replace Action = "replace"
	Delete  Action = "delete"
)

// A Plan is the difference between a live resource and a Config.
type Plan struct {
	Action Action
	// Changes are sorted by path and leave out attributes that only the server
	// sets. They are empty exactly when Action is None, creations aside.
	Changes []Change
	// Created holds, for a creation, the values that the resource would start with,
	// defaults included. It is nil if the engine cannot tell, and may hold secrets.
	Created Object
	// Revokes is set if the change takes a grant away.
	Revokes bool
	// Basis is set if the plan rests on more than the State and the Config, such as
	// a repository's newest version, and differs whenever that does. Such a plan must
	// be made again though the State is unchanged.
	Basis string
	// Upgrade is set if the change takes up something newly published, and so is not drift.
	Upgrade bool
	// Unverified lists the declared attributes that the engine could not compare.
	Unverified []string
	// Private is whatever the engine needs to carry the plan out.
	Private any
}

// A Change is one differing attribute.
type Change struct {
	// Path holds attribute names, then at most one map key. A list or set
	// changes as a whole, so a path never goes through one.
	Path     []string
	From, To any
	// Sensitive is set if From or To holds a secret anywhere within it.
	Sensitive bool
	// Replaces is set if only a new resource can have this value.
	Replaces bool
}
