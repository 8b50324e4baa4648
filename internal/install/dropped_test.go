package install

import (
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

func TestFieldsThatASchemaWouldLose(t *testing.T) {
	const (
		free   = `{x-kubernetes-preserve-unknown-fields: true}`
		pair   = `{type: object, properties: {a: {type: string}, b: {type: integer}}}`
		onlyA  = `{type: object, properties: {a: {type: string}}}`
		textB  = `{type: object, properties: {a: {type: string}, b: {type: string}}}`
		floatB = `{type: object, properties: {a: {type: string}, b: {type: number}}}`
	)
	list := func(elem string) string { return `{type: array, items: ` + elem + `}` }
	byKey := func(elem string) string { return `{type: object, additionalProperties: ` + elem + `}` }
	for name, c := range map[string]struct{ old, next, value, want string }{
		"added":                  {onlyA, pair, `{a: x}`, ""},
		"removed and set":        {pair, onlyA, `{b: 0}`, "spec.b"},
		"removed but unset":      {pair, onlyA, `{a: x}`, ""},
		"retyped":                {pair, textB, `{b: 1}`, "spec.b"},
		"widened":                {pair, floatB, `{b: 1}`, ""},
		"narrowed":               {floatB, pair, `{b: 1.5}`, "spec.b"},
		"in a later element":     {list(pair), list(onlyA), `[{a: x}, {b: 1}]`, "spec.b"},
		"in a map":               {byKey(pair), byKey(onlyA), `{k: {b: 1}}`, "spec.*.b"},
		"a map made an object":   {byKey(`{type: string}`), onlyA, `{k: v}`, "spec.*"},
		"a list made an object":  {list(pair), pair, `[{a: x}]`, "spec"},
		"made free":              {pair, free, `{b: 1}`, ""},
		"free and then narrowed": {free, pair, `{c: 1}`, "spec"},
	} {
		t.Run(name, func(t *testing.T) {
			var in struct {
				Old, Next props
				Spec      any
			}
			if err := yaml.Unmarshal([]byte("{old: "+c.old+", next: "+c.next+", spec: "+c.value+"}"), &in); err != nil {
				t.Fatal(err)
			}
			var lost []string
			for _, path := range dropped(&in.Old, &in.Next, []string{"spec"}) {
				if holds(map[string]any{"spec": in.Spec}, path) {
					lost = append(lost, strings.Join(path, "."))
				}
			}
			if got := strings.Join(lost, " "); got != c.want {
				t.Errorf("lost %q, want %q", got, c.want)
			}
		})
	}
}
