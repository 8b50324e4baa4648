package set

import (
	"cmp"
	"fmt"
	"slices"
)

// An Action is what a pass did about an object.
type Action string

// What becomes of declared members.
const (
	Created    Action = "created"
	Adopted    Action = "adopted"
	Configured Action = "configured"
	Replaced   Action = "replaced"
	Unchanged  Action = "unchanged"
	// Waiting is a member that cannot be applied yet.
	Waiting Action = "waiting"
	Failed  Action = "failed"
)

// What becomes of those that have left the set, besides Failed.
const (
	Deleting Action = "deleting"
	Deleted  Action = "deleted"
	// Queued is one whose deletion must follow another's.
	Queued Action = "queued for deletion"
	// Released is left in the cluster, and is no longer the set's.
	Released Action = "released"
	// Kept is still the set's, because pruning is off.
	Kept Action = "kept"
)

// An Outcome is how a pass left one object.
type Outcome struct {
	Ref
	// Field is where a member was declared.
	Field  string
	Action Action
	Err    error
	// Pending says why the object is not yet ready, or not yet gone.
	Pending string
}

func (o *Outcome) fail(err error) {
	if err != nil {
		o.Action, o.Err, o.Pending = Failed, err, ""
	}
}

func (o *Outcome) applied() bool { return o.Action != "" && o.Action != Waiting && o.Action != Failed }

// Done reports whether nothing is left to do or to wait for.
func (o *Outcome) Done() bool { return o.Action != "" && o.Err == nil && o.Pending == "" }

// Problem names the object and says why it is not Done.
func (o *Outcome) Problem() string {
	name := o.String()
	if o.Kind == "" || o.Name == "" {
		name = cmp.Or(o.Field, name)
	}
	if o.Err != nil {
		return fmt.Sprintf("%s: %v", name, o.Err)
	}
	return name + ": " + o.Pending
}

// A Report is the result of a pass.
type Report struct {
	// Members are in the order of their declaration.
	Members []Outcome
	// Dropped have left the set. It is empty unless every member was applied.
	Dropped []Outcome
}

func (r *Report) where(keep func(Outcome) bool) []Outcome {
	return slices.DeleteFunc(slices.Concat(r.Members, r.Dropped), func(o Outcome) bool { return !keep(o) })
}

// Failures are the outcomes with an error.
func (r *Report) Failures() []Outcome { return r.where(func(o Outcome) bool { return o.Err != nil }) }

// Pending are the outcomes that only need time.
func (r *Report) Pending() []Outcome { return r.where(func(o Outcome) bool { return o.Pending != "" }) }

// Count returns how many outcomes have one of the actions.
func (r *Report) Count(actions ...Action) int {
	return len(r.where(func(o Outcome) bool { return slices.Contains(actions, o.Action) }))
}

// Tally says how many members are ready, as in "3/5".
func (r *Report) Tally() string {
	ready := 0
	for _, m := range r.Members {
		if m.Done() {
			ready++
		}
	}
	return fmt.Sprintf("%d/%d", ready, len(r.Members))
}
