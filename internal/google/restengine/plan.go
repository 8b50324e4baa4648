package restengine

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// work is the private part of a Plan.
type work struct {
	id       engine.Identity
	live     engine.State
	declared engine.Object
}

func (e *typeEngine) Plan(
	_ context.Context, id engine.Identity, live engine.State, want engine.Config,
) (engine.Plan, error) {
	r, err := e.open(id, live, want.Values)
	if err != nil {
		return engine.Plan{}, err
	}
	if err := r.root.check(want.Values, ""); err != nil {
		return engine.Plan{}, err
	}
	plan := engine.Plan{Action: engine.Create, Private: &work{id, live, want.Values}}
	if live.IsZero() {
		d := differ{creating: true}
		d.object(r.root, nil, nil, nil, want.Values)
		plan.Changes = d.changes
		return plan, r.checkCreatable(want.Values)
	}
	at, err := r.address()
	if err != nil {
		return engine.Plan{}, err
	}
	d := differ{comparison: spellings(at, r.Resource)}
	d.object(r.root, nil, r.values(r.record), want.Prior, want.Values)
	plan.Action, plan.Changes = engine.None, d.changes
	if slices.ContainsFunc(plan.Changes, func(c engine.Change) bool { return c.Replaces }) {
		plan.Action = engine.Replace
	} else if len(plan.Changes) > 0 {
		plan.Action, err = engine.Update, want.RefuseUnsendable(plan.Changes)
	}
	return plan, err
}

func (r *resource) checkCreatable(declared engine.Object) error {
	if r.create == nil {
		return engine.Mark(invalid("the resource does not exist, and its API has no way to create it"), engine.ErrAbsent)
	}
	if engine.HasUnknown(declared) {
		return nil
	}
	_, err := r.address()
	return err
}

// spellings learns the project's number from the name that the API gives the resource.
func spellings(at address, live engine.Object) comparison {
	name, _ := live["name"].(string)
	if given := strings.Split(name, "/"); len(given) == len(at) && given[0] == "projects" {
		return comparison{byNumber: "projects/" + given[1] + "/", byID: "projects/" + at[1] + "/"}
	}
	return comparison{}
}

// A differ lists, in the order of their paths, the declared values that a resource lacks.
type differ struct {
	comparison
	creating bool
	changes  []engine.Change
}

func (d *differ) object(n *node, path []string, live, prior, want map[string]any) {
	for _, name := range slices.Sorted(maps.Keys(want)) {
		member, at := n.members[name], append(slices.Clip(path), name)
		have := live[name]
		before, told := prior[name]
		members, isMap := want[name].(map[string]any)
		if isMap && member.typ == engine.TypeObject {
			under, _ := have.(map[string]any)
			over, _ := before.(map[string]any)
			if told && before == nil {
				under = nil
			}
			d.object(member, at, under, over, members)
			continue
		}
		if told {
			have = before
		}
		switch {
		case member.unreadable && !told && !d.creating:
			// Nothing says what the cloud holds.
		case member.unreadable && told && before == nil && want[name] != nil:
			d.add(member, at, nil, want[name])
		case isMap && member.typ == engine.TypeMap:
			current, _ := have.(map[string]any)
			d.entries(member.elem, at, current, members)
		case !d.same(member, have, want[name]):
			d.add(member, at, have, want[name])
		}
	}
}

func (d *differ) entries(elem *node, path []string, live, want map[string]any) {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(live)), maps.Keys(want))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		if (live[key] == nil) != (want[key] == nil) || !d.same(elem, live[key], want[key]) {
			d.add(elem, append(slices.Clip(path), key), live[key], want[key])
		}
	}
}

func (d *differ) add(n *node, path []string, from, to any) {
	d.changes = append(d.changes, engine.Change{Path: path, From: from, To: to, Replaces: n.immutable && !d.creating})
}
