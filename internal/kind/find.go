package kind

import (
	"cmp"
	"strings"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// ownerVariable, in the values of a find rule, stands for Pass.Owner.
const ownerVariable = "{{owner}}"

func (d *desired) Find(owner string) (engine.Query, bool) {
	v, find := d.variant, d.variant.Find
	if find == nil || owner == "" {
		return engine.Query{}, false
	}
	q := engine.Query{Source: find.Source, Arguments: engine.Object{}, Absent: find.Absent, Match: engine.Object{}}
	for _, path := range find.Arguments {
		if value := get(union(d.onCreation, d.values), split(path)); value != nil {
			put(q.Arguments, split(path), value)
		}
	}
	for _, s := range v.slots {
		if v.inScope(s.name) && s.writable {
			q.Arguments[s.name] = d.identity.Values[s.name]
		}
	}
	for _, path := range find.Unique {
		value := get(d.values, split(path))
		if isEmpty(value) { // It would match all others that lack it.
			return engine.Query{}, false
		}
		put(q.Match, split(path), value)
	}
	if find.Unique == nil {
		put(q.Match, v.labels.at, map[string]any{ownerLabel: owner})
	}
	if find.Values == nil && !find.List {
		// The source does the matching, and need not give the labels back.
		q.Arguments, q.Match = union(q.Arguments, q.Match), nil
	} else {
		given, _ := decodeJSON[map[string]any](strings.ReplaceAll(string(encode(find.Values)), ownerVariable, owner))
		q.Arguments = union(q.Arguments, given)
	}
	if find.Names != "" {
		q.Names, q.Candidate = split(find.Names), d.candidate
	}
	return q, true
}

// candidate guesses the identity of the resource with a name, such as an ARN, that
// ends in its ID. The engine reads it, and believes only its owner label.
func (d *desired) candidate(name string) (engine.Identity, error) {
	values := union(d.identity.Values, nil)
	for _, s := range d.variant.slots {
		if s.server && strings.HasSuffix(s.name, "arn") {
			values[s.name] = name
		} else if s.server {
			values[s.name] = name[strings.LastIndexAny(name, "/:")+1:]
		}
	}
	return d.variant.checkedIdentity(values)
}

// bindFind gives a server-named kind that has labels the provider's way to find it.
func (c *compiler) bindFind() error {
	if c.labels != nil && c.id != nil && c.serverNamed() {
		c.Find = cmp.Or(c.Find, c.kind.defaults().Find)
	}
	return c.checkFind()
}
