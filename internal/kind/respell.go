package kind

import (
	"slices"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// A respelling finds the live values that are the declared ones in another spelling.
//
// A mapping's compare key says so outright. Otherwise a pair that only may be one
// value, such as "ssd" and "SSD" or a block of zeros and no block, counts once the
// cloud has answered the one with the other. So the edit is sent, once, and the same
// difference is still repaired where it is somebody's change.
type respelling struct {
	*settling
	// learnt, if it is not nil, collects the pairs that the resource shows now.
	learnt hashes
}

// respell makes each such pair equal: by declaring the live spelling or, where the
// cloud reports nothing, by taking it to hold the declared one.
func (s *settling) respell(values, prior, live engine.Object) {
	r := &respelling{settling: s}
	for name, want := range values {
		a, believed := s.variant.schema.Attributes[name], live[name]
		if over, ok := prior[name]; ok && a != nil {
			believed = layOver(a, believed, over)
		}
		var assumed any
		if values[name], assumed = r.pair(a, name, want, believed); assumed != nil {
			prior[name] = assumed
		}
	}
}

func (s *settling) learnRespellings(values engine.Object, learnt hashes) {
	if s.pass.Live == nil {
		return
	}
	r := &respelling{settling: s, learnt: learnt}
	for name, want := range values {
		r.pair(s.variant.schema.Attributes[name], name, want, s.pass.Live[name])
	}
}

// pair returns the value to declare, and the one to take as live; nil if that is live itself.
func (r *respelling) pair(a *engine.Attribute, path string, want, live any) (value, assumed any) {
	f := r.variant.byAttribute[path]
	switch {
	case a == nil || (f != nil && (f.Unreadable || f.Local)):
		return want, nil
	case r.isUnread(f, path, want, live):
		return want, want
	case a.Sensitive || (f != nil && f.secret && f.members == nil):
		return want, nil
	case r.emptiesUnread(f, path, want, live):
		return want, something(a)
	case r.isDefault(f, path, want, live):
		return live, nil
	}
	switch want := want.(type) {
	case string:
		if have := text(live); want != have && a.Type == engine.TypeString && r.sameText(f, path, want, have) {
			if have == "" {
				return want, want
			}
			return have, nil
		}
	case []any:
		if have, _ := live.([]any); len(have) == 0 && len(want) > 0 && isHollow(want) && r.accepts(path, want, nil) {
			return want, want
		} else if a.Elem != nil {
			return r.elements(a, path, want, have)
		}
	case map[string]any:
		if a.Type == engine.TypeObject && live == nil && isHollow(want) && r.accepts(path, want, nil) {
			return want, want
		} else if live != nil && (a.Type == engine.TypeObject || (a.Type == engine.TypeMap && f != nil && f.Compare != "")) {
			return r.members(a, path, want, asObject(live))
		}
	}
	return want, nil
}

// isDefault reports whether live is what the cloud put in the place of an empty string or
// a zero. A value that was there before may only mean that the empty one was never sent.
func (r *respelling) isDefault(f *field, path string, want, live any) bool {
	if (want != "" && want != int64(0)) || live == nil || isZero(live) || f == nil || f.Compare == compareExact {
		return false
	}
	h := hash(wasDefaulted, path, live)
	isNew := r.learnt != nil && r.pass.Applied &&
		!slices.ContainsFunc(valuesAt(r.pass.Before, split(path)), func(before any) bool { return text(before) == text(live) })
	ok := r.known[h] || isNew
	if ok && r.learnt != nil {
		r.learnt[h], r.assumed = true, append(r.assumed, f.source())
	}
	return ok
}

// isUnread reports whether a read from scratch leaves out a value that was sent. The provider
// then keeps it in the state of an update, where it would drop one that the cloud had not taken.
func (r *respelling) isUnread(f *field, path string, want, live any) bool {
	if f == nil || r.pass.Digest == nil || isHollow(want) || !isHollow(live) {
		return false
	}
	h := hash(wasUnread, path, r.pass.Digest(encode(want)))
	holds := func(returned any) bool { return equivalent(want, returned) }
	ok := r.known[h] || (r.learnt != nil && slices.ContainsFunc(valuesAt(r.pass.Returned, split(path)), holds))
	if ok && r.learnt != nil {
		r.learnt[h], r.assumed = true, append(r.assumed, f.source())
		r.learnt[hash(wasFilled, path)] = true
	}
	return ok
}

// emptiesUnread reports whether such a value has just been emptied, which a read cannot show to be a change.
func (r *respelling) emptiesUnread(f *field, path string, want, live any) bool {
	if f == nil || f.inList || want == nil || !isZero(want) || !isHollow(live) {
		return false
	}
	ok := r.known[hash(wasFilled, path)]
	if r.learnt != nil && (ok || r.pass.Memory != nil && slices.Contains(r.pass.Memory.Unverified, f.source())) {
		r.assumed = append(r.assumed, f.source())
	}
	return ok
}

// valuesAt gives the values at a path, in every element of the lists on the way.
func valuesAt(value any, path []string) (values []any) {
	list, isList := value.([]any)
	switch {
	case value == nil:
	case len(path) == 0:
		return []any{value}
	case !isList:
		return valuesAt(asObject(value)[path[0]], path[1:])
	}
	for _, elem := range list {
		values = append(values, valuesAt(elem, path)...)
	}
	return values
}

// isHollow reports whether a value holds no scalars but zero values.
func isHollow(value any) bool {
	for _, member := range asObject(value) {
		if !isHollow(member) {
			return false
		}
	}
	if list, isList := value.([]any); isList {
		return !slices.ContainsFunc(list, func(elem any) bool { return !isHollow(elem) })
	}
	return value == nil || asObject(value) != nil || isZero(value)
}

func (r *respelling) sameText(f *field, path, want, live string) bool {
	if f != nil && f.Compare != "" {
		return sameAs(f.Compare, want, live)
	}
	return surelyRespelt(want, live) || (mayBeRespelt(want, live) && r.accepts(path, want, live))
}

// accepts reports whether the cloud is known to answer want with live. A restored
// object has lost that knowledge, and must not write to regain it.
func (r *respelling) accepts(path string, want, live any) bool {
	h := hash(wasRespelt, path, want, live)
	ok := r.known[h] || (r.pass.Restored && r.pass.Memory == nil) || (r.learnt != nil && !r.pass.Adopting)
	if ok && r.learnt != nil {
		r.learnt[h] = true
	}
	return ok
}

func (r *respelling) members(a *engine.Attribute, path string, want, live map[string]any) (value, assumed any) {
	values := clone(want)
	for name, member := range want {
		schema, at := a.Elem, path
		if a.Type == engine.TypeObject {
			schema, at = a.Attributes[name], join(path, name)
		}
		var over any
		if values[name], over = r.pair(schema, at, member, live[name]); over != nil {
			live = clone(live)
			live[name], assumed = over, live
		}
	}
	return values, assumed
}

// elements pairs those of a list by position, and those of a set by content.
func (r *respelling) elements(a *engine.Attribute, path string, want, live []any) (value, assumed any) {
	values, before := slices.Clone(want), slices.Clone(live)
	exact := map[string]bool{}
	for i := 0; a.Type == engine.TypeSet && i < len(live); i++ {
		exact[text(live[i])] = true
	}
	for i, elem := range want {
		j := i
		if exact[text(elem)] {
			continue
		} else if a.Type == engine.TypeSet {
			j = slices.IndexFunc(live, func(other any) bool { return equivalent(elem, other) })
		}
		var over any
		if j < 0 || j >= len(live) {
			continue
		} else if values[i], over = r.pair(a.Elem, path, elem, live[j]); over != nil {
			before[j], assumed = over, before
		}
	}
	return values, assumed
}

// equivalent reports whether live has all that want declares, in whatever spelling and order.
func equivalent(want, live any) bool {
	switch want := want.(type) {
	case nil:
		return true
	case string:
		return want == text(live) || mayBeRespelt(want, text(live))
	case []any:
		have, _ := live.([]any)
		return len(want) == len(have) && !slices.ContainsFunc(want, func(elem any) bool {
			return !slices.ContainsFunc(have, func(other any) bool { return equivalent(elem, other) })
		})
	case map[string]any:
		for name, member := range want {
			if !equivalent(member, asObject(live)[name]) {
				return false
			}
		}
		return true
	}
	return text(want) == text(live) || (live == nil && isZero(want))
}
