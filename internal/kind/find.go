package kind

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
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
	if mark := d.mark(owner); mark != "" {
		q.Match[find.Mark] = mark
	} else if find.Unique == nil {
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
		q.Names, q.Candidates = split(find.Names), d.candidates
	}
	return q, true
}

// mark gives the text by which a creation is found before it has its labels. It is empty
// if the mapping has no attribute for that, or the object has its own use for it.
func (d *desired) mark(owner string) string {
	find := d.variant.Find
	if find == nil || find.Mark == "" || owner == "" || d.values[find.Mark] != nil {
		return ""
	}
	return strings.TrimSpace(text(d.variant.byAttribute[find.Mark].Default) + " (" + ownerLabel + "=" + owner + ")")
}

// candidates guesses the identity of the resource with a name, such as an ARN, from its
// end, alone or after the account, or from the whole. The engine reads each, and believes only its owner label.
func (d *desired) candidates(name string) (ids []engine.Identity, err error) {
	end := name[strings.LastIndexAny(name, "/:")+1:]
	guesses := []string{end, name}
	for _, s := range d.variant.slots {
		if d.variant.scope[s.name].Fixed {
			guesses = append(guesses, d.identity.Values[s.name]+":"+end)
		}
	}
	for _, guess := range guesses {
		values := union(d.identity.Values, nil)
		for _, s := range d.variant.slots {
			if s.server && strings.HasSuffix(s.name, "arn") {
				values[s.name] = name
			} else if s.server {
				values[s.name] = guess
			}
		}
		id, fault := d.variant.checkedIdentity(values)
		if err = cmp.Or(err, fault); fault == nil && !slices.ContainsFunc(ids, func(o engine.Identity) bool { return o.Ref == id.Ref }) {
			ids = append(ids, id)
		}
	}
	if ids == nil {
		return nil, err
	}
	return ids, nil
}

// bindFind gives a server-named kind that has labels the provider's way to find it.
func (c *compiler) bindFind() error {
	if c.labels != nil && c.id != nil && c.serverNamed() {
		c.Find = cmp.Or(c.Find, c.kind.defaults().Find)
	}
	return c.checkFind()
}

func (c *compiler) checkFind() error {
	if c.Find == nil {
		return nil
	}
	if (c.Find.Source != "") == c.Find.List || c.labels == nil && c.Find.Unique == nil || !c.serverNamed() {
		return errors.New("find: needs either a source or list, and a server-named kind that has labels or a unique key")
	}
	for _, path := range c.Find.Arguments {
		if f := c.byAttribute[path]; c.attribute(path) == nil || (f != nil && f.secret) {
			return fmt.Errorf("find.arguments: %q is not an attribute, or is secret", path)
		}
	}
	for _, path := range c.Find.Unique {
		if f := c.byAttribute[path]; f == nil || f.schema.Type != engine.TypeString {
			return fmt.Errorf("find.unique: %q is not a string", path)
		}
	}
	if f := c.byAttribute[c.Find.Mark]; c.Find.Mark != "" &&
		(f == nil || f.path != f.attr || f.schema.Type != engine.TypeString || f.secret || c.Find.Values == nil && !c.Find.List || c.Find.Unique != nil) {
		return fmt.Errorf("find.mark: %q must be a top-level string that is not secret, beside list or values and without unique", c.Find.Mark)
	}
	if c.Find.Names != "" && c.Find.Values == nil {
		return errors.New("find.names: needs values")
	}
	if _, err := regexp.Compile(c.Find.Absent); err != nil {
		return fmt.Errorf("find.absent: %w", err)
	}
	return nil
}
