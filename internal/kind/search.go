package kind

import (
	"cmp"
	"time"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// A Search looks in a listing for what one creation of a server-named resource made.
type Search struct {
	*Collection
	pending engine.Identity
	// owner is empty if the resource has no owner label.
	owner string
	// match holds declared values, by the item's field.
	match map[string]string
}

func (d *desired) Search(owner string) *Search {
	if d.variant.list == nil {
		return nil
	}
	r := d.variant.list
	declared := func(path string) string {
		if value := get(d.values, split(path)); !isUnknown(value) {
			return text(value)
		}
		return ""
	}
	c, err := r.collection(func(name string) string { return cmp.Or(d.identity.Values[name], declared(name)) })
	if err != nil {
		return nil
	}
	s := &Search{Collection: c, pending: d.identity, match: map[string]string{}}
	if r.Labels != "" {
		s.owner = owner
	}
	for path, field := range r.Match {
		if value := declared(path); value != "" {
			s.match[field] = value
		}
	}
	return s
}

// Terms are equal for two searches exactly when they look for the same.
func (s *Search) Terms() engine.Object {
	terms := engine.Object{"url": s.URL, "owner": s.owner}
	for field, value := range s.match {
		terms["match."+field] = value
	}
	return terms
}

// A Likeness says how far a listed item is the one that a creation made.
type Likeness int

// The likenesses.
const (
	// Unrelated items cannot be it.
	Unrelated Likeness = iota
	// Lookalike items may be it, though nothing says that they are new.
	Lookalike
	// Candidate items may be it, or may be someone else's of the same time.
	Candidate
	// Ours have its owner label, or its unique key and are not known to be older.
	Ours
)

// clockSkew is how far the cloud's clock may be behind ours.
const clockSkew = 5 * time.Minute

// Judge compares an item with the creation that was sent at a time.
func (s *Search) Judge(item engine.Object, sent time.Time) Likeness {
	if labels, _ := get(item, split(s.Rule.Labels)).(map[string]any); s.owner != "" {
		if labels[ownerLabel] == s.owner {
			return Ours
		}
		return Unrelated
	}
	for field, value := range s.match {
		if text(get(item, split(field))) != value {
			return Unrelated
		}
	}
	created, err := time.Parse(time.RFC3339, text(get(item, split(cmp.Or(s.Rule.Created, "createTime")))))
	older := err == nil && created.Before(sent)
	switch unique := s.Decisive(); {
	case unique && !older:
		return Ours
	case unique:
		return Lookalike
	case older && created.Before(sent.Add(-clockSkew)):
		return Unrelated
	case older || err != nil:
		return Lookalike
	}
	return Candidate
}

// Decisive reports whether the search has an owner label or a whole unique key to go by.
func (s *Search) Decisive() bool {
	return s.ByLabel() || s.Rule.Unique && len(s.match) == len(s.Rule.Match)
}

// ByLabel reports whether Ours rests on the owner label, and not on a unique key.
func (s *Search) ByLabel() bool { return s.owner != "" }

// Complete gives the identity that the creation would have returned for an item.
func (s *Search) Complete(item engine.Object) (engine.Identity, error) {
	listed, err := s.Identify(item)
	if err != nil {
		return listed, err
	}
	v, values := s.Rule.variant, union(listed.Values, s.pending.Values)
	if v.nameFormat != nil {
		values[v.name], _ = v.fullName(values)
	}
	id, _ := v.identity(values)
	return id, nil
}
