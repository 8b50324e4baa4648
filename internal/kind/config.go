package kind

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// A settling weighs declared values against the live resource and the memory of
// earlier passes.
type settling struct {
	*desired
	pass   Pass
	exists bool
	// sent, if it is not nil, collects the digests to remember.
	sent map[string]string
	// lists collects Memory.Lists.
	lists map[string]string
	// assumed collects the unreadable fields that were never sent.
	assumed []string
	// filled collects the attributes, at and below unreadable ones, that are not empty.
	filled []string
	// emptiedSecrets collects the unreadable secrets that an edit has emptied.
	emptiedSecrets []string
	// known is what Memory.Values holds; nil if there is none.
	known hashes
	// yielding fields are, between edits, left to the cloud.
	yielding map[*field]bool
}

func (d *desired) settle(live engine.Object, p Pass) *settling {
	s := &settling{desired: d, pass: p, exists: live != nil, yielding: map[*field]bool{}}
	if p.Memory != nil {
		s.known = parseHashes(p.Memory.Values)
	}
	for _, f := range d.variant.yielding {
		s.yielding[f] = f.Yields == "always" || d.isOn(d.variant.bySpec["spec."+f.Yields], live)
	}
	return s
}

// isOn reports whether a switch or a block is in force once the object is applied.
func (d *desired) isOn(f *field, live engine.Object) bool {
	value := get(live, split(f.path))
	if d.decides(f) {
		value = get(d.values, split(f.path))
	}
	return value != nil && value != false
}

func (d *desired) Config(live engine.Object, p Pass) engine.Config {
	s := d.settle(live, p)
	values, prior := s.object(d.variant.fields, d.values, live, "")
	config := engine.Config{Values: values, Inert: d.inert}
	if s.exists {
		d.keepIdentity(values, prior, live)
		s.respell(values, prior, live)
		config.Edited, config.Settled = s.edited(), s.known != nil
		config.Values = s.eachDropped(values, live, func(f *field, value any) bool {
			stays := s.yielding[f] || s.known[hash(wasKept, f.path, value)]
			if !stays {
				config.Edited = append(config.Edited, f.path)
			}
			return !stays
		})
		values = config.Values
		config.Exact, config.Unsendable = d.variant.exact, slices.Concat(d.variant.unsendable, s.emptiedSecrets)
		if d.reset {
			config.Edited = append(config.Edited, s.resetRemoved(values)...)
		}
	} else {
		maps.Copy(values, d.onCreation)
		if mark := d.mark(p.Owner); mark != "" {
			values[d.variant.Find.Mark] = mark
		}
	}
	for _, m := range d.variant.shared {
		s.sharedMap(m, values, prior, live)
	}
	if s.exists && len(prior) > 0 {
		config.Prior = prior
	}
	return config
}

// object settles one object. live is nil if the resource does not have it yet;
// element tells the elements of the lists on the way apart.
func (s *settling) object(fields []*field, want, live map[string]any, element string) (values, prior map[string]any) {
	values, prior = clone(want), map[string]any{}
	for _, f := range fields {
		if !f.settles && s.ignored == nil {
			continue
		}
		value, declared := want[f.attr]
		if f.IgnoreKeys != nil {
			hideKeys(f, value, live, prior)
		}
		if f.ReadFrom != "" && !f.Unreadable && live != nil {
			prior[f.attr] = f.readBack(value, live)
		}
		switch {
		case !declared && f.AppendOnly:
			s.keepDigests(f)
		case !declared && f.SingleUse:
			prior[f.attr] = nil
		case !declared:
			if f.Default != nil && (live == nil || (f.schema.Required && live[f.attr] == nil)) {
				values[f.attr] = f.Default
			} else if f.inList && live != nil && s.leaves(f) {
				leave(f, values, prior, live)
			} else if f.inList && live != nil && s.wasSentUnread(f, element) {
				prior[f.attr] = something(f.schema)
			}
		case s.ignored[f] || f.CreateOnly:
			s.keepDigests(f)
			if f.CreateOnly && value != nil && len(f.inputs) > 0 {
				s.assumed = append(s.assumed, f.source())
			}
			if live != nil {
				leave(f, values, prior, live)
			}
		case value == nil:
		case f.Local:
			prior[f.attr] = value
		case f.AppendOnly:
			prior[f.attr] = s.sentPrefix(f, value, element)
		case f.Unreadable:
			prior[f.attr] = s.unread(f, value, live, element)
		case f.Yields != "" && value == "" && live != nil:
			leave(f, values, prior, live)
		case f.Yields != "" && s.alreadySent(f, value, element) && s.yielding[f] && live != nil:
			leave(f, values, prior, live)
		case f.Compare == compareDuration && live != nil && sameAs(f.Compare, text(value), text(live[f.attr])):
			leave(f, values, prior, live)
		case f.JSON:
			values[f.attr] = f.settleJSON(value, live[f.attr], s.ceded[f])
		case f.members != nil:
			s.within(f, value, live[f.attr], element, values, prior)
		}
	}
	return values, prior
}

func sameJSON(a, b any) bool {
	var x, y any
	return utiljson.Unmarshal([]byte(text(a)), &x) == nil && utiljson.Unmarshal([]byte(text(b)), &y) == nil && text(x) == text(y)
}

func (s *settling) leaves(f *field) bool { return s.ignored[f] || s.yielding[f] || f.CreateOnly }

// leave keeps a field's live value. A list is enforced whole, so within one the
// live value must be repeated.
func leave(f *field, values, prior, live map[string]any) {
	switch {
	case live[f.attr] == nil && f.schema.Required:
		prior[f.attr] = values[f.attr]
	case f.inList && live[f.attr] != nil:
		values[f.attr] = writable(f.schema, live[f.attr])
	default:
		delete(values, f.attr)
	}
}

// writable strips the outputs from a live value.
func writable(a *engine.Attribute, value any) any {
	switch v := value.(type) {
	case []any:
		out := slices.Clone(v)
		for i := 0; a.Elem != nil && i < len(v); i++ {
			out[i] = writable(a.Elem, v[i])
		}
		return out
	case map[string]any:
		out := clone(v)
		for name, member := range a.Attributes {
			if v[name] == nil || !member.Writable() {
				delete(out, name)
			} else {
				out[name] = writable(member, v[name])
			}
		}
		return out
	}
	return value
}

func hideKeys(f *field, want any, live, prior map[string]any) {
	declared, _ := want.(map[string]any)
	current, _ := live[f.attr].(map[string]any)
	shown := clone(current)
	for _, key := range f.IgnoreKeys {
		if declared[key] == nil {
			delete(shown, key)
		}
	}
	if len(shown) != len(current) {
		prior[f.attr] = shown
	}
}

// within settles the objects that a field holds.
func (s *settling) within(f *field, want, live any, element string, values, prior map[string]any) {
	if value, before := s.nested(f, f.schema, want, live, element); before != nil {
		values[f.attr], prior[f.attr] = value, before
	} else {
		values[f.attr] = value
	}
}

// nested returns a nil prior if there is nothing to lay over the live value.
func (s *settling) nested(f *field, a *engine.Attribute, want, live any, element string) (value, prior any) {
	current, _ := live.(map[string]any)
	switch want := want.(type) {
	case []any:
		list, _ := live.([]any)
		return s.list(f, a, want, list, element)
	case map[string]any:
		if a.Type == engine.TypeObject {
			values, before := s.object(f.members, want, current, element)
			if len(before) == 0 {
				return values, nil
			}
			return values, before
		}
		values, before := clone(want), clone(current)
		for key := range want {
			var over any
			if values[key], over = s.nested(f, a.Elem, want[key], current[key], element+"["+key+"]"); over != nil && current[key] != nil {
				before[key], prior = layOver(a.Elem, current[key], over), before
			}
		}
		return values, prior
	}
	return want, nil
}

// list pairs elements with live ones by the field's key, or else by position.
func (s *settling) list(f *field, a *engine.Attribute, want, live []any, element string) (value, prior any) {
	values, before := slices.Clone(want), slices.Clone(live)
	for i, elem := range want {
		at, j := index(element, i), i
		if f.Key != "" {
			at = element + "[" + f.keyOf(elem) + "]"
			j = f.indexIn(live, elem)
		}
		var current, over any
		if j >= 0 && j < len(live) {
			current = live[j]
		}
		if values[i], over = s.nested(f, a.Elem, elem, current, at); over != nil && current != nil {
			before[j], prior = layOver(a.Elem, current, over), before
		}
	}
	return f.arrange(a, values, live), prior
}

// arrange adds to a keyed list the live elements that it retains, and orders it.
func (f *field) arrange(a *engine.Attribute, values, live []any) []any {
	for _, elem := range live {
		if f.Retain != "" && f.indexIn(values, elem) < 0 {
			values = append(values, writable(a.Elem, elem))
		}
	}
	if f.Unordered {
		// As an unsigned number, the -1 of a new element comes last.
		place := func(elem any) uint { return uint(f.indexIn(live, elem)) }
		slices.SortStableFunc(values, func(x, y any) int { return cmp.Compare(place(x), place(y)) })
	}
	return values
}

// layOver merges as an engine merges a Prior, which it does not do within lists.
func layOver(a *engine.Attribute, under, over any) any {
	members, ok := over.(map[string]any)
	if !ok || a.Type != engine.TypeObject {
		return over
	}
	base, _ := under.(map[string]any)
	out := clone(base)
	for name, value := range members {
		out[name] = layOver(a.Attributes[name], base[name], value)
	}
	return out
}

// alreadySent reports whether the cloud has this value from an earlier pass. When
// that cannot be told, it is taken to have it.
func (s *settling) alreadySent(f *field, value any, element string) bool {
	if s.pass.Digest == nil {
		return true
	}
	key, digest := f.source()+element, s.pass.Digest(encode(value))
	due := f.SendOnAdoption && !s.pass.Restored
	// A provider may send such a value in a later call of the creation.
	if unsent := due && s.pass.Adopting || f.SendOnAdoption && s.pass.Creating; s.sent != nil && !unsent {
		s.sent[key] = digest
	}
	if s.pass.Memory == nil {
		return !due
	}
	last, ok := s.pass.Memory.Sent[key]
	lastKey, _, _ := strings.Cut(last, ":")
	currentKey, _, _ := strings.Cut(digest, ":")
	return ok && (last == digest || lastKey != currentKey)
}

// keepDigests remembers what was sent before a field came to be ignored.
func (s *settling) keepDigests(f *field) {
	if s.sent == nil || s.pass.Memory == nil {
		return
	}
	for key, digest := range s.pass.Memory.Sent {
		if rest, ok := strings.CutPrefix(key, f.source()); ok && (rest == "" || rest[0] == '.' || rest[0] == '[') {
			s.sent[key] = digest
		}
	}
}

// keepIdentity stops another spelling of the resource's name, or an importer that
// leaves part of it out, from looking like a change.
func (d *desired) keepIdentity(values, prior, live engine.Object) {
	for _, s := range d.variant.slots {
		value := get(values, s.at)
		switch {
		case value == nil:
		case isEmpty(get(live, s.at)):
			put(prior, s.at, value)
		case d.variant.id.uses(s.name):
			remove(values, s.at)
		}
	}
	if d.creationOnly != "" {
		remove(values, split(d.creationOnly))
	}
}

// resetRemoved clears the outermost attribute that each removed field took with it.
// It returns those that have not been cleared before.
func (s *settling) resetRemoved(values engine.Object) (edited []string) {
	for _, removed := range s.removed(s.pass.Memory) {
		path := split(s.variant.bySpec[removed].path)
		for n := 1; n <= len(path); n++ {
			f := s.variant.byAttribute[strings.Join(path[:n], ".")]
			if s.ignored[f] || f.CreateOnly {
				break
			}
			if !has(s.values, path[:n]) && (!f.schema.Required || f.Default != nil) && !s.holdsIgnored(f) {
				put(values, path[:n], f.Default)
				if !s.known[hash(wasReset, removed)] {
					edited = append(edited, f.path)
				}
				break
			}
		}
	}
	return edited
}

func (d *desired) holdsIgnored(f *field) bool {
	return d.ignored[f] || slices.ContainsFunc(f.members, d.holdsIgnored)
}
