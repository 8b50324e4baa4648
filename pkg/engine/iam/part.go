package iam

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// Identify gives the identity of the part of ref's policy that v describes. That
// of a Member or a Partial has ref itself as its Ref, so that all the holders of a
// grant can be found by it. An empty ref means a target that does not exist yet.
func Identify(resourceType, ref string, v Values) engine.Identity {
	id := engine.Identity{Type: resourceType, Ref: ref}
	switch {
	case resourceType == Member && len(v.Bindings) > 0 && len(v.Bindings[0].Members) > 0:
		b := v.Bindings[0]
		id.Values = map[string]string{"role": b.Role, "member": b.Members[0]}
		if c := b.Condition; c != nil {
			id.Values["title"], id.Values["expression"], id.Values["description"] = c.Title, c.Expression, c.Description
		}
	case resourceType == Audit && len(v.AuditConfigs) > 0 && ref != "":
		id.Ref += "#" + v.AuditConfigs[0].Service
	}
	return id
}

// A part is the share of a policy that one identity stands for.
type part struct {
	typ, ref string
	// grant is a Member's, and service an Audit's.
	grant   grants
	service string
	// audited is set if the policy has audit configs.
	audited bool
}

func (b *Backend) part(resourceType string, id engine.Identity) (part, error) {
	p := part{typ: resourceType}
	if err := checkType(resourceType); err != nil {
		return p, err
	}
	p.ref, p.service, _ = strings.Cut(id.Ref, "#")
	if v := id.Values; resourceType == Member {
		s := slot{v["role"], Condition{Title: v["title"], Description: v["description"], Expression: v["expression"]}}
		p.grant = grantsOf([]Binding{s.binding(v["member"])})
	}
	if id.Ref == "" {
		p.audited = true
		return p, nil
	}
	target, _, err := b.target(p.ref)
	if err != nil {
		return p, err
	}
	p.audited = target.AuditConfigs
	return p, nil
}

// state is zero if the policy does not hold the part. A member that the cloud has
// renamed to its deleted form is still there, so that deletion reaches it.
func (p part) state(live *policy) engine.State {
	switch p.typ {
	case Member:
		if found := live.find(p.grant); len(found) > 0 {
			return engine.State{Data: Values{Bindings: found.bindings()}.encode()}
		}
	case Audit:
		if logs := logsOf(live.AuditConfigs, p.service); logs != nil {
			return engine.State{Data: Values{AuditConfigs: []AuditConfig{{p.service, logs}}}.encode()}
		}
	case Partial:
		return engine.State{Data: live.allBindings()}
	case Policy:
		return engine.State{Data: live.whole()}
	}
	return engine.State{}
}

// An aim is what an object wants of its part.
type aim struct {
	part
	grants grants
	audits []AuditConfig
	// owned are the grants to revoke unless they are wanted or held.
	owned grants
	held  func(ctx context.Context, share string) (bool, error)
}

func (p part) aim(want engine.Config) (aim, error) {
	values, err1 := ParseValues(want.Values)
	prior, err2 := ParseValues(want.Prior)
	a := aim{part: p, grants: grantsOf(values.Bindings), audits: values.AuditConfigs, owned: grantsOf(prior.Bindings), held: want.Held}
	maps.Copy(a.owned, p.grant)
	return a, cmp.Or(err1, err2)
}

// against gives what must change in live.
func (a aim) against(ctx context.Context, live *policy) (delta, error) {
	d := delta{add: a.missingFrom(live), audits: a.auditChanges(live)}
	if a.typ == Policy {
		d.remove = live.grants.where(func(g grant) bool { return !a.grants.has(g) })
		return d, nil
	}
	d.remove = live.find(a.owned).where(func(g grant) bool { return !a.grants.covers(g) })
	if a.held == nil {
		return d, nil
	}
	for g := range d.remove {
		for _, form := range slices.Compact([]grant{g, g.living()}) {
			held, err := a.held(ctx, form.share())
			if err != nil {
				return d, fmt.Errorf("asking who else grants %s to %s: %w", g.role, g.member, err)
			}
			if held {
				delete(d.remove, g)
			}
		}
	}
	return d, nil
}

func (a aim) missingFrom(live *policy) grants {
	return a.grants.where(func(g grant) bool { return !live.grants.has(g) })
}

func (a aim) auditChanges(live *policy) map[string][]AuditLogConfig {
	configs := a.audits
	switch {
	case a.typ == Audit:
		configs = append(slices.Clip(configs), AuditConfig{Service: a.service})
	case a.typ == Policy && a.audited:
		configs = slices.Concat(configs, live.AuditConfigs)
	default:
		return nil
	}
	changes := map[string][]AuditLogConfig{}
	for _, c := range configs {
		if want := logsOf(a.audits, c.Service); !sameLogs(want, logsOf(live.AuditConfigs, c.Service)) {
			changes[c.Service] = want
		}
	}
	return changes
}

// changes has one entry for each binding and service that d touches. A binding's
// entry shows only the members that are the object's concern.
func (a aim) changes(live *policy, d delta) []engine.Change {
	before := live.grants.where(func(g grant) bool { return a.grants.covers(g) || d.remove.has(g) })
	after := before.where(func(g grant) bool { return !d.remove.has(g) })
	maps.Copy(after, d.add)
	touched := map[slot]bool{}
	for _, set := range []grants{d.add, d.remove} {
		for g := range set {
			touched[g.slot] = true
		}
	}
	var list []engine.Change
	for s := range touched {
		list = append(list, engine.Change{Path: []string{"bindings", s.String()}, From: before.members(s), To: after.members(s)})
	}
	for service, logs := range d.audits {
		list = append(list, engine.Change{
			Path: []string{"auditConfigs", service}, From: logValues(logsOf(live.AuditConfigs, service)), To: logValues(logs),
		})
	}
	slices.SortFunc(list, func(a, b engine.Change) int { return slices.Compare(a.Path, b.Path) })
	return list
}

// members gives one binding's members as an engine value.
func (set grants) members(s slot) any {
	var list []any
	for _, g := range set.where(func(g grant) bool { return g.slot == s }).sorted() {
		list = append(list, set[g])
	}
	if list == nil {
		return nil
	}
	return list
}

func logValues(logs []AuditLogConfig) any {
	var value any
	_ = json.Unmarshal(encode(logs), &value) // It decodes what was just encoded.
	return value
}

// ready refuses what only a plan made ahead of time may hold.
func (a aim) ready() error {
	for _, member := range a.grants {
		if member == UnknownMember {
			return engine.Mark(errors.New("a member is not known yet"), engine.ErrInvalid, engine.ErrRefused)
		}
	}
	return nil
}
