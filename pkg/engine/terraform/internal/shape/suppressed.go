package shape

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// A Suppression is a declared value that differs from the live one, and that the
// provider's plan leaves as it is.
type Suppression struct {
	// Attribute is its path as a Config spells it.
	Attribute  string
	Live, Want any
	// Sensitive is set if either value may hold a secret.
	Sensitive bool

	node *Node
	// path goes through lists by index.
	path []string
	// set is the outermost set on that path, if there is one.
	set *site
}

// Suppressed lists the differences that the plan ignores. config is what the provider was given.
func (c *Comparison) Suppressed(config engine.Object) []Suppression {
	return c.suppressed(site{node: c.Root, from: c.From, to: c.To}, "", c.Want.Values, config)
}

func (c *Comparison) suppressed(s site, attribute string, want, config any) (found []Suppression) {
	object, isObject := want.(engine.Object)
	list, isList := want.([]any)
	live, _ := s.from.([]any)
	if want == "" && c.Legacy && engine.HasUnknown(s.to) {
		s.to = s.from // Within a set, this is how SDK v2 leaves a computed string alone.
	}
	switch n := s.node; {
	case !n.writable() || n.WriteOnly || engine.HasUnknown(s.to) && !isObject && !isList:
	case n.members() != nil && isObject:
		for _, name := range slices.Sorted(maps.Keys(object)) {
			inner := strings.TrimPrefix(attribute+"."+name, ".")
			found = append(found, c.suppressed(s.child(n.members()[name], name), inner, object[name], part(config, name))...)
		}
	case isList && n.Elem != nil && n.Elem.Attrs != nil && len(list) == len(live) && n.Kind == engine.TypeSet:
		found = c.suppressedInSet(s, attribute, list)
	case isList && n.Elem != nil && n.Elem.Attrs != nil && len(list) == len(live):
		for i := range list {
			key := strconv.Itoa(i)
			found = append(found, c.suppressed(s.child(n.Elem, key), attribute, list[i], part(config, key))...)
		}
	case engine.HasUnknown(want) || isVacant(config) && isVacant(s.from):
	case n.same(s.from, s.to, c.Legacy) && !n.same(s.from, config, c.Legacy):
		if want == nil {
			config = nil // An unset block is an empty list there.
		}
		found = append(found, Suppression{
			Attribute: attribute, Live: s.from, Want: config, Sensitive: s.change().Sensitive, node: n, path: s.path,
		})
	}
	return found
}

// suppressedInSet looks into a set that the plan leaves as it is. SDK v2 compares the elements
// of a set by a hash, which may leave out some of their members.
func (c *Comparison) suppressedInSet(set site, attribute string, want []any) (found []Suppression) {
	if engine.HasUnknown(set.to) || !set.node.same(set.from, set.to, c.Legacy) {
		return nil
	}
	set.to = set.from // In one order.
	live, _ := set.from.([]any)
	elem := set.node.Elem
	unpaired := make([]int, len(live))
	for i := range unpaired {
		unpaired[i] = i
	}
	for _, declared := range want {
		members, _ := declared.(engine.Object)
		shared := func(i int) (n int) {
			for name, value := range members {
				if elem.Attrs[name].same(part(live[i], name), value, c.Legacy) {
					n++
				}
			}
			return n
		}
		likest := slices.MaxFunc(unpaired, func(i, j int) int { return shared(i) - shared(j) })
		unpaired = slices.DeleteFunc(unpaired, func(i int) bool { return i == likest })
		found = append(found, c.suppressed(set.child(elem, strconv.Itoa(likest)), attribute, declared, declared)...)
	}
	for i := range found {
		found[i].set = &set
	}
	return found
}

// Emptied lists the changes that empty one of the attributes, as if they were suppressed.
func (c *Comparison) Emptied(changes []engine.Change, attributes []string) (found []Suppression) {
	for _, change := range changes {
		attribute := strings.Join(change.Path, ".")
		if slices.Contains(attributes, attribute) && isVacant(change.To) {
			n := c.Root
			for _, name := range change.Path {
				n = n.members()[name]
			}
			found = append(found, Suppression{Attribute: attribute, Live: change.From, Want: change.To, node: n, path: change.Path})
		}
	}
	return found
}

// isVacant reports whether v holds nothing but zero values.
func isVacant(v any) bool {
	if list, ok := v.([]any); ok {
		return len(list) == 0
	}
	if object, ok := v.(engine.Object); ok {
		return !slices.ContainsFunc(parts(object), func(member any) bool { return !isVacant(member) })
	}
	return v == nil || v == "" || v == false || v == int64(0)
}

// Empties reports whether the declared value is none, or a zero value.
func (s Suppression) Empties() bool { return isVacant(s.Want) }

// Fills reports whether the resource has no value there, or a zero value.
func (s Suppression) Fills() bool { return isVacant(s.Live) }

// EmptiesComputedString reports whether "" is declared for a string that the provider may choose.
func (s Suppression) EmptiesComputedString() bool { return s.Want == "" && s.node.Computed }

// MayBeRespelt reports whether the two values could be spellings of one.
func (s Suppression) MayBeRespelt() bool {
	return !s.Empties() && !s.Fills() && len(Strings(s.Want)) > 0
}

// IsDocument reports whether the values are JSON objects, between which a provider may
// overlook a member that is gone.
func (s Suppression) IsDocument() bool { return document(s.Live) != nil && document(s.Want) != nil }

func document(v any) (members map[string]json.RawMessage) {
	if text, _ := v.(string); json.Unmarshal([]byte(text), &members) != nil {
		return nil
	}
	return members
}

// Namesake reports whether the values are full names of two resources, which a
// provider that compares only their last segments takes for one.
func (s Suppression) Namesake() bool {
	below := func(v any) []string {
		name, _ := v.(string)
		_, rest, _ := strings.Cut("/"+strings.ToLower(name), "/projects/")
		return strings.Split(rest, "/")
	}
	live, want := below(s.Live), below(s.Want)
	if len(live) != len(want) || len(live) < 3 || live[len(live)-1] != want[len(want)-1] {
		return false
	}
	// A project also goes by its number, and by the wildcards "-" and "_".
	isID := func(project string) bool { return strings.Trim(project, "0123456789-_") != "" }
	return live[0] != want[0] && isID(live[0]) && isID(want[0]) || live[1] == want[1] && live[2] != want[2]
}

// Planned reports whether a plan that started from the decoy moves the value away
// from it, and whether it then differs from the live one. A decoy reorders a set, so within
// one only the first can be told.
func (s Suppression) Planned(c *Comparison) (seen, differs bool) {
	n, path := s.node, s.path
	if s.set != nil {
		n, path = s.set.node, s.set.path
	}
	var from, to any = c.From, c.To
	for _, step := range path {
		from, to = part(from, step), part(to, step)
	}
	if s.Want == "" && to == (engine.Unknown{}) {
		return false, false
	}
	return !n.same(from, to, c.Legacy), s.set == nil && !n.same(s.Live, to, c.Legacy)
}

// Reverted returns a copy of values that has the live value in the suppressed one's place.
func (s Suppression) Reverted(values engine.Object) engine.Object {
	return withValue(values, s.path, s.Live).(engine.Object)
}

// Applied returns a copy of values that has the declared value there.
func (s Suppression) Applied(values engine.Object) engine.Object {
	return withValue(values, s.path, s.Want).(engine.Object)
}

// FlatPath spells the place of a suppression in the object n as SDK v2 does, such as
// "website.0.main_page_suffix". It fails within a set, whose elements go by a hash.
func (n *Node) FlatPath(s Suppression) (string, bool) {
	var steps []string
	for _, step := range s.path {
		if n.Kind == engine.TypeSet {
			return "", false
		} else if n.single {
			steps = append(steps, "0")
		}
		if steps = append(steps, step); n.members() != nil {
			n = n.members()[step]
		} else {
			n = n.Elem
		}
	}
	return strings.Join(steps, "."), true
}

// Decoys returns the attributes of live that hold the suppressed values, each
// with another value in its place that is neither the live nor the declared one.
func Decoys(live engine.Object, suppressed []Suppression) engine.Object {
	out := engine.Object{}
	for _, s := range suppressed {
		top := s.path[0]
		if _, ok := out[top]; !ok {
			out[top] = live[top]
		}
		out[top] = withValue(out[top], s.path[1:], s.node.decoy(s.Live, s.Want))
	}
	return out
}

const decoyText = engine.UnknownText

// decoy gives live itself for a value, such as a boolean or a block, that has no third choice.
func (n *Node) decoy(live, want any) any {
	switch {
	case n.Kind == engine.TypeString && document(live) != nil && len(document(want)) > 0:
		// The provider may need the rest of it, such as an etag.
		other := document(live)
		other[slices.Min(slices.Collect(maps.Keys(document(want))))] = json.RawMessage(strconv.Quote(decoyText))
		text, _ := json.Marshal(other) // It was decoded from JSON.
		return string(text)
	case n.Kind == engine.TypeString:
		return decoyText
	case n.Kind == engine.TypeNumber:
		have, _ := live.(int64)
		asked, _ := want.(int64)
		return max(have, asked) + 1
	case n.Elem == nil || n.Elem.Kind != engine.TypeString:
		return live
	case n.Kind == engine.TypeMap:
		return engine.Object{"unknown": n.Elem.decoy(nil, nil)}
	}
	// Providers are known to ignore a change of length from one to none.
	return []any{decoyText, decoyText + "-too"}
}

// withValue returns a copy of v that has value at path.
func withValue(v any, path []string, value any) any {
	if len(path) == 0 {
		return value
	}
	if list, ok := v.([]any); ok {
		i, _ := strconv.Atoi(path[0])
		list = slices.Clone(list)
		list[i] = withValue(list[i], path[1:], value)
		return list
	}
	object, _ := v.(engine.Object)
	out := engine.Object{}
	maps.Copy(out, object)
	out[path[0]] = withValue(object[path[0]], path[1:], value)
	return out
}

// Assume returns the attributes of live with each change made.
func Assume(live engine.Object, changes []engine.Change) engine.Object {
	out := engine.Object{}
	for _, c := range changes {
		top := c.Path[0]
		if _, ok := out[top]; !ok {
			out[top] = live[top]
		}
		out[top] = withValue(out[top], c.Path[1:], c.To)
	}
	return out
}

// Unread reports whether a change starts from a value that a read may have left
// out. Within a block, SDK v2 reports such a value as zero.
func Unread(c engine.Change) bool {
	return !engine.HasUnknown(c.To) && (c.From == nil || len(c.Path) > 1 && isVacant(c.From))
}

// Asks reports whether the declared values have more than a zero value at a path of the protocol.
func (n *Node) Asks(values engine.Object, path []string) bool {
	s, ok := (&Comparison{Root: n, To: values}).find(path)
	return !ok || !s.node.isZero(s.to)
}
