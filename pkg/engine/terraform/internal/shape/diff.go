package shape

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// A Comparison is a provider's plan for the object Root, in engine values.
type Comparison struct {
	Root *Node
	// From is nil for a creation.
	From, To engine.Object
	Want     engine.Config
	// Replace lists the protocol's paths that only a new resource can change.
	Replace [][]string
	// Legacy is set for SDK v2, to which null, zero and empty are all one.
	Legacy bool
}

// Changes returns the differences at declared attributes, sorted by path. If
// there are none, it returns the outputs that the provider means to change, as
// it does the status of a release that failed.
func (c *Comparison) Changes() []engine.Change {
	changes := c.declared(site{node: c.Root, from: c.From, to: c.To}, c.Want.Values, c.Want.Prior)
	if c.From == nil {
		return changes
	}
	if len(changes) == 0 {
		changes = c.outputs()
	}
	for _, path := range c.Replace {
		changes = c.markReplacement(changes, path)
	}
	slices.SortFunc(changes, func(a, b engine.Change) int { return slices.Compare(a.Path, b.Path) })
	return changes
}

// A site is a place in both states.
type site struct {
	node     *Node
	path     []string
	from, to any
	secret   bool
}

func (s site) child(n *Node, key string) site {
	return site{n, append(slices.Clip(s.path), key), part(s.from, key), part(s.to, key), s.secret || n.Sensitive || n.WriteOnly}
}

func part(v any, key string) any {
	switch v := v.(type) {
	case engine.Unknown:
		return v
	case engine.Object:
		return v[key]
	case []any:
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(v) {
			return v[i]
		}
	}
	return nil
}

func (s site) change() engine.Change {
	secret := s.secret || len(s.node.Secrets(s.from)) > 0 || len(s.node.Secrets(s.to)) > 0
	return engine.Change{Path: s.path, From: s.from, To: s.to, Sensitive: secret}
}

func (c *Comparison) declared(object site, values, prior engine.Object) []engine.Change {
	var changes []engine.Change
	for _, name := range slices.Sorted(maps.Keys(values)) {
		s, want := object.child(object.node.members()[name], name), values[name]
		_, planned := s.to.(engine.Object)
		wantObject, merges := want.(engine.Object)
		switch remembered, isRemembered := prior[name]; {
		case !s.node.writable():
		case s.node.WriteOnly:
			if s.to = want; want != nil && (c.From == nil || isRemembered && remembered == nil) {
				changes = append(changes, s.change())
			}
		case s.node.members() != nil && merges && planned:
			priorObject, _ := remembered.(engine.Object)
			within := c.declared(s, wantObject, priorObject)
			if len(within) == 0 && s.from == nil {
				within = append(within, s.change()) // An empty block can mean something.
			}
			changes = append(changes, within...)
		case engine.HasUnknown(want) || !s.node.same(s.from, s.to, c.Legacy):
			changes = append(changes, c.byKey(s)...)
		}
	}
	return changes
}

// byKey splits the change of a map.
func (c *Comparison) byKey(s site) []engine.Change {
	var changes []engine.Change
	if _, unknown := s.to.(engine.Unknown); s.node.Kind == engine.TypeMap && !unknown {
		from, _ := s.from.(engine.Object)
		to, _ := s.to.(engine.Object)
		keys := slices.AppendSeq(slices.Collect(maps.Keys(from)), maps.Keys(to))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			if e := s.child(s.node.Elem, key); (e.from == nil) != (e.to == nil) || !e.node.same(e.from, e.to, c.Legacy) {
				changes = append(changes, e.change())
			}
		}
	}
	if len(changes) == 0 {
		return []engine.Change{s.change()}
	}
	return changes
}

func (c *Comparison) outputs() []engine.Change {
	var changes []engine.Change
	root := site{node: c.Root, from: c.From, to: c.To}
	for name, a := range c.Root.Attrs {
		s := root.child(a, name)
		// A map such as tags_all is its namesake with the provider's own defaults added.
		merged := a.Kind == engine.TypeMap && a.Computed && strings.HasSuffix(name, "_all") && c.Root.Attrs[strings.TrimSuffix(name, "_all")] != nil
		if (merged || !a.writable() && !a.isZero(s.from)) && !a.isZero(s.to) && !engine.HasUnknown(s.to) && !a.same(s.from, s.to, c.Legacy) {
			changes = append(changes, s.change())
		}
	}
	return changes
}

// find follows a path of the protocol. The site's own path is that of the
// Change that would hold it. It returns false for a path not in the schema.
func (c *Comparison) find(path []string) (site, bool) {
	s := site{node: c.Root, from: c.From, to: c.To}
	var cut []string
	for _, step := range path {
		switch n := s.node; {
		case n.single:
			s.node = n.Elem
		case n.Attrs[step] != nil:
			s = s.child(n.Attrs[step], step)
		case n.Elem != nil && n.Kind != engine.TypeSet:
			e := s.child(n.Elem, step)
			if cut == nil && n.Kind == engine.TypeMap {
				cut = e.path
			} else if cut == nil {
				cut = s.path
			}
			s = e
		case n.Attrs != nil:
			return s, false
		default:
			return s.at(cut), true
		}
	}
	return s.at(cut), len(path) > 0
}

func (s site) at(path []string) site {
	if path != nil {
		s.path = path
	}
	return s
}

// overlap reports whether one path holds the other.
func overlap(a, b []string) bool {
	n := min(len(a), len(b))
	return slices.Equal(a[:n], b[:n])
}

// markReplacement marks the changes that make the value at path differ.
// Providers list paths that have not changed, too.
func (c *Comparison) markReplacement(changes []engine.Change, path []string) []engine.Change {
	s, ok := c.find(path)
	if !ok || !s.node.WriteOnly && !engine.HasUnknown(s.to) && s.node.same(s.from, s.to, c.Legacy) {
		return changes
	}
	mark := func(match func(changed []string) bool) (marked bool) {
		for i := range changes {
			if match(changes[i].Path) {
				changes[i].Replaces, marked = true, true
			}
		}
		return marked
	}
	_, unknown := s.to.(engine.Unknown)
	switch {
	case mark(func(changed []string) bool { return overlap(changed, s.path) }):
	case s.node.WriteOnly || !s.node.Computed || unknown && s.node.isZero(s.from) && s.node.writable():
		// It is not declared, and nothing that is can have caused it.
	case len(changes) == 0 && !s.node.writable() && !s.node.isZero(s.from):
		change := s.change()
		change.Replaces = true
		return append(changes, change)
	case s.from == nil && unknown:
	case mark(func(changed []string) bool { return strings.HasSuffix(s.path[0], "_"+changed[0]) }):
		// It is derived from its namesake, as effective_labels is from labels.
	default:
		mark(func([]string) bool { return true })
	}
	return changes
}

// Displaced takes paths of the protocol that exclude each other. If the plan
// sets one of them anew, it returns the live ones that are not declared.
func (c *Comparison) Displaced(paths [][]string) [][]string {
	var displaced [][]string
	var arriving bool
	for _, path := range paths {
		s, ok := c.find(path)
		if !ok {
			continue
		}
		// Declared lists and maps are whole already, so only objects are entered.
		n, want, declared := c.Root, any(c.Want.Values), true
		for _, name := range s.path {
			if object, isObject := want.(engine.Object); n.members() != nil && declared && isObject {
				n = n.members()[name]
				want, declared = object[name]
			}
		}
		switch {
		case declared:
			arriving = arriving || s.node.isZero(s.from) && !s.node.isZero(s.to)
		case !s.node.isZero(s.from) && c.Root.reaches(s.path, s.node):
			displaced = append(displaced, s.path)
		}
	}
	if !arriving {
		return nil
	}
	return displaced
}

// reaches reports whether path leads to target through objects alone.
func (n *Node) reaches(path []string, target *Node) bool {
	for _, name := range path {
		if n = n.members()[name]; n == nil {
			return false
		}
	}
	return n == target
}

// same reports whether the planned engine value to leaves from as it is. Within
// an object, what the server will work out is no difference.
func (n *Node) same(from, to any, legacy bool) bool {
	if from == nil || to == nil {
		return from == nil && to == nil || legacy && n.isZero(from) && n.isZero(to)
	}
	fromObject, _ := from.(engine.Object)
	toObject, isObject := to.(engine.Object)
	fromList, _ := from.([]any)
	toList, isList := to.([]any)
	sameElem := func(a, b any) bool { return n.Elem.same(a, b, legacy) }
	switch {
	case n.members() != nil && isObject:
		for name, a := range n.members() {
			_, unknown := toObject[name].(engine.Unknown)
			ignored := unknown && a.Computed || !a.writable() && n.writable()
			if !ignored && !a.same(fromObject[name], toObject[name], legacy) {
				return false
			}
		}
		return true
	case n.Kind == engine.TypeMap && isObject:
		return maps.EqualFunc(fromObject, toObject, sameElem)
	case n.Kind == engine.TypeList && isList:
		return slices.EqualFunc(fromList, toList, sameElem)
	case n.Kind == engine.TypeSet && isList:
		left := slices.Clone(fromList)
		for _, e := range toList {
			at := slices.IndexFunc(left, func(old any) bool { return sameElem(old, e) })
			if at < 0 {
				return false
			}
			left[at] = left[0]
			left = left[1:]
		}
		return len(left) == 0
	}
	return reflect.DeepEqual(from, to)
}

// isZero reports whether SDK v2 takes v for unset. An empty block is set.
func (n *Node) isZero(v any) bool {
	switch v := v.(type) {
	case engine.Object:
		return len(v) == 0 && n.members() == nil
	case []any:
		return len(v) == 0
	}
	return v == nil || v == "" || v == false || v == int64(0)
}
