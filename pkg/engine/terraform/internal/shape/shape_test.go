package shape

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/zclconf/go-cty/cty"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

type object = engine.Object

func sample() *Node {
	optional, computed := Flags{Optional: true}, Flags{Computed: true}
	disk := func() *Node {
		return Object(map[string]*Node{
			"size": Attribute(cty.Number, optional),
			"zone": Attribute(cty.String, Flags{Optional: true, Computed: true}),
			"link": Attribute(cty.String, computed),
			"key":  Attribute(cty.String, Flags{Optional: true, Sensitive: true}),
		})
	}
	return Object(map[string]*Node{
		"name":             Attribute(cty.String, optional),
		"region":           Attribute(cty.String, Flags{Optional: true, Computed: true}),
		"body":             Attribute(cty.DynamicPseudoType, optional),
		"labels":           Attribute(cty.Map(cty.String), optional),
		"effective_labels": Attribute(cty.Map(cty.String), computed),
		"status":           Attribute(cty.String, computed),
		"boot":             Block(disk(), NestList, 0, 1),
		"list":             Block(disk(), NestList, 0, 0),
		"set":              Nested(disk(), NestSet, optional),
		"map":              Nested(disk(), NestMap, optional),
	})
}

func overlay(t *testing.T, n *Node, base cty.Value, values object) cty.Value {
	t.Helper()
	v, err := n.Overlay(base, values)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func randomJSON(r *rand.Rand, depth int) any {
	switch r.IntN(4 + 2*min(depth, 1)) {
	case 0:
		return r.Int64() - r.Int64()
	case 1:
		return r.Float64()
	case 2:
		return r.IntN(2) == 0
	case 3:
		return strconv.Itoa(r.IntN(3))
	case 4:
		return []any{randomJSON(r, depth-1), nil, randomJSON(r, depth-1)}
	}
	return object{"a": randomJSON(r, depth-1), "b.c": randomJSON(r, depth-1)}
}

func TestValuesSurviveTheProtocol(t *testing.T) {
	n, r := sample(), rand.New(rand.NewPCG(1, 2))
	for range 200 {
		disk := object{"size": r.Float64(), "key": ""}
		want := object{
			"body": randomJSON(r, 3), "name": engine.Unknown{}, "labels": object{"k": ""},
			"boot": object{}, "list": []any{disk, object{"size": r.Int64()}}, "set": []any{disk}, "map": object{"d": disk},
		}
		packed, err := n.Pack(overlay(t, n, n.Blank(), want))
		if err != nil {
			t.Fatal(err)
		}
		v, err := n.Unpack(packed)
		if diff := cmp.Diff(want, n.Values(v)); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
	}
}

func TestAnUnchangedDynamicValueKeepsItsType(t *testing.T) {
	n, body := sample(), cty.ListVal([]cty.Value{cty.StringVal("a")})
	live := n.build(func(name string, a *Node) cty.Value {
		if name == "body" {
			return body
		}
		return a.unset()
	})
	if got := overlay(t, n, live, object{"body": []any{"a"}}).GetAttr("body"); !got.RawEquals(body) {
		t.Errorf("body = %#v, want %#v", got, body)
	}
}

func TestTheProposalKeepsWhatTheServerSet(t *testing.T) {
	n := sample()
	one, two := object{"size": int64(1), "zone": "a", "link": "one"}, object{"size": int64(2), "zone": "b", "link": "two"}
	live := overlay(t, n, n.Blank(), object{"status": "up", "boot": one, "list": []any{one}, "set": []any{one, two}, "map": object{"x": one}})
	three := object{"size": int64(3)}
	config := n.AsConfig(overlay(t, n, live, object{
		"boot": three, "list": []any{three, three}, "set": []any{object{"size": 2}}, "map": object{"x": three, "y": three},
	}))
	if got := n.Values(config); got["status"] != nil || got["boot"].(object)["link"] != nil {
		t.Errorf("the configuration sets outputs: %v", got)
	}
	grown := object{"size": int64(3), "zone": "a", "link": "one"}
	want := object{"status": "up", "boot": grown, "list": []any{grown, three}, "set": []any{two}, "map": object{"x": grown, "y": three}}
	if diff := cmp.Diff(want, n.Values(n.Propose(live, config))); diff != "" {
		t.Error(diff)
	}
}

func TestChanges(t *testing.T) {
	unknown, label := engine.Unknown{}, object{"a": "1"}
	for name, c := range map[string]struct {
		from, to, declared object
		replace            string
		// want lists paths; "!" marks a replacement and "*" a secret.
		want string
	}{
		"an undeclared default forces nothing": {object{}, object{"name": "x"}, object{}, "name", ""},
		"an unread computed value forces nothing": {
			object{}, object{"name": "x", "region": unknown}, object{"name": "x"}, "region", "name",
		},
		"a listed path that is unchanged forces nothing": {
			object{"list": []any{object{"size": int64(1)}}}, object{"list": []any{object{"size": int64(2), "key": ""}}},
			object{"list": []any{}}, "list.0.key", "list",
		},
		"a member of a list replaces as the list": {
			object{"list": []any{object{"key": "a"}}}, object{"list": []any{object{"key": "b"}}}, object{"list": []any{}}, "list.0.key", "list!*",
		},
		"a member of a single block has its own path": {
			object{"boot": object{"size": int64(1)}}, object{"boot": object{"size": int64(2), "zone": "b"}},
			object{"boot": object{"size": 2, "zone": "b"}}, "boot.0.zone", "boot.size boot.zone!",
		},
		"an immutable output blames its namesake": {
			object{}, object{"name": "x", "labels": label, "effective_labels": label}, object{"name": "x", "labels": label},
			"effective_labels", "labels.a! name",
		},
		"an immutable output with no namesake blames all": {
			object{"status": "up"}, object{"name": "x", "status": unknown}, object{"name": "x"}, "status", "name!",
		},
		"an output that the provider means to change counts": {object{"status": "failed"}, object{"status": "deployed"}, object{}, "", "status"},
		"an output that is merely unknown does not":          {object{"status": "up"}, object{"status": unknown}, object{}, "", ""},
		"an empty block is a change":                         {object{}, object{"boot": object{}}, object{"boot": object{}}, "", "boot"},
		"an unknown within a list is a change": {
			object{"list": []any{object{"zone": "a"}}}, object{"list": []any{object{"zone": unknown}}},
			object{"list": []any{object{"zone": unknown}}}, "", "list",
		},
	} {
		comparison := Comparison{Root: sample(), From: c.from, To: c.to, Want: engine.Config{Values: c.declared}, Legacy: true}
		if c.replace != "" {
			comparison.Replace = [][]string{strings.Split(c.replace, ".")}
		}
		var got []string
		for _, change := range comparison.Changes() {
			got = append(got, strings.Join(change.Path, ".")+map[bool]string{true: "!"}[change.Replaces]+map[bool]string{true: "*"}[change.Sensitive])
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: changes = %q, want %q", name, got, c.want)
		}
	}
}
