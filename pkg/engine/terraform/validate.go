package terraform

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform/internal/wire"
)

// objections returns what the provider has against the declared values laid over base.
func (p *planner) objections(ctx context.Context, base cty.Value) ([]wire.Diagnostic, []byte, error) {
	config, err := p.configure(base)
	if err != nil {
		return nil, nil, err
	}
	packed, err := p.node.Pack(config)
	if err != nil {
		return nil, nil, engine.Mark(err, engine.ErrInvalid)
	}
	resp, err := p.send(ctx, p.id, &wire.Request{Method: wire.Validate, Config: packed})
	return resp.Errors, packed, err
}

// validate judges what is declared. Live values can only excuse it, by supplying
// something required: they are often not a valid configuration themselves.
func (p *planner) validate(ctx context.Context, prior cty.Value) error {
	faults, config, err := p.objections(ctx, cty.NullVal(p.node.Type))
	if err == nil && p.matchEnumCase(faults) {
		faults, config, err = p.objections(ctx, cty.NullVal(p.node.Type))
	}
	faults = slices.DeleteFunc(faults, p.harmless)
	if err == nil && len(faults) > 0 && !prior.IsNull() {
		var remaining []wire.Diagnostic
		remaining, _, err = p.objections(ctx, prior)
		live, _ := p.Values(ctx, p.live) // Plan has opened it.
		faults = slices.DeleteFunc(faults, func(d wire.Diagnostic) bool {
			return p.objectsToLive(d, live) || !slices.ContainsFunc(remaining, func(o wire.Diagnostic) bool { return sameFault(d, o) })
		})
	}
	if err != nil || len(faults) == 0 {
		return err
	}
	return engine.Mark(p.complain(ctx, p.id, faults, config), engine.ErrInvalid)
}

// objectsToLive reports whether d is about a declared string that the resource holds already.
// A cloud may keep a value in a spelling that the provider refuses, such as a URL without its scheme.
func (p *planner) objectsToLive(d wire.Diagnostic, live engine.Object) bool {
	path := strings.Split(dotted(pathOf(d)), ".")
	declared := stringsAt(p.want.Values, path)
	return len(declared) == 1 && slices.Equal(declared, stringsAt(live, path)) && len(exclusive(d)) == 0 &&
		strings.Contains(d.Summary+d.Detail, declared[0])
}

// sameFault allows for a conflict that names more attributes once live ones join
// it, but does not take "none of these is set" for "too many of these are". It goes by
// the text, since deep in blocks SDK v2 gives a fault the path of any of its siblings.
func sameFault(a, b wire.Diagnostic) bool {
	key, _, _ := strings.Cut(a.Detail, ": ")
	return a.Summary == b.Summary && (a.Detail == b.Detail || len(exclusive(a)) > 0 && strings.HasPrefix(b.Detail, key+": "))
}

// conflict matches SDK v2's words for ConflictsWith and ExactlyOneOf. The
// protocol's schema does not carry either.
var conflict = regexp.MustCompile("^\"([\\w.]+)\": (?:conflicts with ([\\w.]+)|only one of .* but `([\\w.,]+)` were specified)")

// exclusive returns the paths that d says cannot be set together.
func exclusive(d wire.Diagnostic) [][]string {
	m := conflict.FindStringSubmatch(d.Detail)
	if m == nil {
		return nil
	}
	var paths [][]string
	for key := range strings.SplitSeq(m[1]+","+m[2]+m[3], ",") {
		paths = append(paths, strings.Split(key, "."))
	}
	return paths
}

// harmless reports whether d is a conflict in which at most one side asks for
// anything. SDK v2 counts even false as set.
func (p *planner) harmless(d wire.Diagnostic) bool {
	paths := exclusive(d)
	asking := map[string]bool{}
	for _, path := range paths {
		if name := dotted(path); !slices.Contains(p.want.Inert, name) && p.node.Asks(p.want.Values, path) {
			asking[name] = true
		}
	}
	return len(paths) > 0 && len(asking) < 2
}

// notAmong matches SDK v2's words for a string that is not one of an enum's values.
var notAmong = regexp.MustCompile(`^expected ([\w.]+) to be one of \[(.*)\], got (.+)$`)

// matchEnumCase respells the declared enum values that are wrong only in their
// letter case, and reports whether there were any.
func (p *planner) matchEnumCase(faults []wire.Diagnostic) (respelt bool) {
	for _, d := range faults {
		m := notAmong.FindStringSubmatch(d.Summary)
		if m == nil {
			continue
		}
		for choice := range strings.FieldsSeq(strings.ReplaceAll(m[2], `"`, "")) {
			if strings.EqualFold(choice, m[3]) {
				path := strings.Split(dotted(strings.Split(m[1], ".")), ".")
				p.want.Values, respelt = replaced(p.want.Values, path, m[3], choice).(engine.Object), true
			}
		}
	}
	return respelt
}

// replaced returns a copy of v that has to for each from at path, in any element of the lists on it.
func replaced(v any, path []string, from, to string) any {
	switch v := v.(type) {
	case []any:
		out := make([]any, len(v))
		for i, e := range v {
			out[i] = replaced(e, path, from, to)
		}
		return out
	case engine.Object:
		if len(path) > 0 && v[path[0]] != nil {
			out := maps.Clone(v)
			out[path[0]] = replaced(v[path[0]], path[1:], from, to)
			return out
		}
	case string:
		if v == from && len(path) == 0 {
			return to
		}
	}
	return v
}

// dotted joins a path of the protocol, without its indexes.
func dotted(path []string) string {
	isIndex := func(step string) bool { return strings.Trim(step, "0123456789") == "" }
	return strings.Join(slices.DeleteFunc(slices.Clone(path), isIndex), ".")
}
