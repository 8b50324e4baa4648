package restengine

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// decode turns a value of a reply into an engine value, without the members that the node lacks.
func (n *node) decode(v any) any {
	switch v := v.(type) {
	case string:
		if i, err := strconv.ParseInt(v, 10, 64); err == nil && n.quoted() {
			return i
		}
	case int64:
		if n.typ == engine.TypeNumber {
			return float64(v)
		}
	}
	return n.convert(v, (*node).decode)
}

// encode turns an engine value into that of a request, without nils.
func (n *node) encode(v any) any {
	if i, ok := v.(int64); ok && n.quoted() {
		return strconv.FormatInt(i, 10)
	}
	return n.convert(v, (*node).encode)
}

// convert applies each to what a list, map or object holds.
func (n *node) convert(v any, each func(*node, any) any) any {
	if n.typ == engine.TypeDynamic {
		return v
	}
	switch v := v.(type) {
	case []any:
		out := make([]any, 0, len(v))
		for i := 0; n.elem != nil && i < len(v); i++ {
			out = append(out, each(n.elem, v[i]))
		}
		return out
	case map[string]any:
		out := make(map[string]any, len(v))
		for key, value := range v {
			if member := n.member(key); member != nil && value != nil {
				out[key] = each(member, value)
			}
		}
		return out
	}
	return v
}

// member describes what an object or a map holds under a key, or is nil.
func (n *node) member(key string) *node {
	if n.typ == engine.TypeMap {
		return n.elem
	}
	return n.members[key]
}

// layOver returns a value of a reply with declared values in it. Members that the
// document does not know stay, so that sending the result removes nothing.
func (n *node) layOver(live, declared any) any {
	members, ok := declared.(map[string]any)
	if !ok || n.typ != engine.TypeObject {
		return n.encode(declared)
	}
	out := map[string]any{}
	if under, ok := live.(map[string]any); ok {
		maps.Copy(out, under)
	}
	for name, value := range members {
		if value == nil {
			delete(out, name)
		} else if member := n.members[name]; member != nil {
			out[name] = member.layOver(out[name], value)
		}
	}
	return out
}

// check refuses a declared member that the API does not take.
func (n *node) check(v any, path string) error {
	members, _ := v.(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if n.typ != engine.TypeObject {
			break
		}
		if member := n.members[name]; member == nil || member.output {
			return invalid("%s%s: is not a field that can be set", path, name)
		} else if err := member.check(members[name], path+name+"."); err != nil {
			return err
		}
	}
	return nil
}

// A comparison tells values apart as the API does.
type comparison struct {
	// byNumber and byID begin the two spellings of a name in the resource's own project.
	byNumber, byID string
}

// same compares whole values. The API leaves zero values out, so one equals nil.
func (c comparison) same(n *node, live, want any) bool {
	switch n.typ {
	case engine.TypeObject, engine.TypeMap:
		a, _ := live.(map[string]any)
		b, isKnown := want.(map[string]any)
		return (isKnown || want == nil) && c.sameMembers(n, a, b)
	case engine.TypeList:
		a, _ := live.([]any)
		b, isKnown := want.([]any)
		return (isKnown || want == nil) && slices.EqualFunc(a, b, func(x, y any) bool { return c.same(n.elem, x, y) })
	case engine.TypeDynamic:
		return fmt.Sprint(live) == fmt.Sprint(want)
	case engine.TypeNumber:
		a, b := number(live), number(want)
		return !engine.HasUnknown(want) && (a == b || n.format == "float" && float32(a) == float32(b))
	}
	a, isText := live.(string)
	if b, ok := want.(string); ok && isText {
		return c.sameText(n, a, b)
	}
	return live == want || n.isZero(live) && n.isZero(want)
}

func (c comparison) sameMembers(n *node, live, want map[string]any) bool {
	if n.typ == engine.TypeMap {
		return maps.EqualFunc(live, want, func(x, y any) bool { return c.same(n.elem, x, y) })
	}
	for name, member := range n.members {
		if !member.output && !member.unreadable && !c.same(member, live[name], want[name]) {
			return false
		}
	}
	return true
}

func (c comparison) sameText(n *node, live, want string) bool {
	switch n.format {
	case "google-datetime":
		a, errA := time.Parse(time.RFC3339Nano, live)
		b, errB := time.Parse(time.RFC3339Nano, want)
		return live == want || errA == nil && errB == nil && a.Equal(b)
	case "google-duration":
		a, errA := time.ParseDuration(live)
		b, errB := time.ParseDuration(want)
		return live == want || errA == nil && errB == nil && a == b
	}
	tail, numbered := strings.CutPrefix(live, c.byNumber)
	return live == want || numbered && want == c.byID+tail
}

// isZero reports whether the API would leave a scalar out. An enum's first value is its zero.
func (n *node) isZero(v any) bool {
	return v == nil || !engine.HasUnknown(v) && reflect.ValueOf(v).IsZero() || len(n.enum) > 0 && v == n.enum[0]
}

func number(v any) float64 {
	if i, ok := v.(int64); ok {
		return float64(i)
	}
	f, _ := v.(float64)
	return f
}
