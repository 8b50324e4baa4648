package google

import (
	"maps"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/internal/google/discovery"
)

// A target is the place of a resource, which may or may not exist.
type target struct {
	service        *service
	rule           *rule
	collection, id string
}

func (t target) path() string    { return strings.TrimPrefix(t.collection+"/"+t.id, "/") }
func (t target) key() string     { return t.service.name + "/" + t.path() }
func (t target) project() string { return segmentAfter(t.path(), "projects") }

// A record is a stored resource. A write replaces it whole.
type record struct {
	target
	body   []byte // JSON, which costs the collector less than maps do
	origin string // host and path prefix of the API that made it
	// needs has the keys of the resources that it refers to: true if it keeps that one from deletion.
	needs                       map[string]bool
	implicit, unlisted, deleted bool

	shown   []byte // the last reply to a GET
	shownAs *discovery.Schema
}

func (r *record) object() object {
	var o object
	_ = decode(r.body, &o) // written by encode
	return o
}

// A node is one path segment. It outlives a deleted implicit resource, which must not come back.
type node struct {
	record   *record
	policy   *policy
	removed  bool
	children map[string]*node
}

// walk visits records in order of their paths, and goes below each for which visit is true.
func (n *node) walk(visit func(*record) bool) {
	if n == nil {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(n.children)) {
		if child := n.children[name]; child.record == nil || visit(child.record) {
			child.walk(visit)
		}
	}
}

// A store is a tree of resources, keyed by service and path. Its changes can be
// undone until end is called.
type store struct {
	root    *node
	aliases map[string]string
	users   map[string]map[string]bool // who has referred to a key; may be out of date
	undo    []func()
	// replaced has what the changes since end found at each key: nil if nothing.
	replaced map[string]*record
}

func newStore() *store {
	return &store{root: &node{}, aliases: map[string]string{}, users: map[string]map[string]bool{}}
}

func (s *store) end(commit bool) {
	if !commit {
		for _, undo := range slices.Backward(s.undo) {
			undo()
		}
	}
	s.undo, s.replaced = nil, nil
}

func (s *store) replace(key string) {
	if s.replaced == nil {
		s.replaced = map[string]*record{}
	}
	if _, already := s.replaced[key]; !already {
		s.replaced[key] = s.get(key)
	}
}

func (s *store) find(key string) *node {
	n := s.root
	for name := range strings.SplitSeq(key, "/") {
		if n = n.children[name]; n == nil {
			return nil
		}
	}
	return n
}

func (s *store) get(key string) *record {
	if n := s.find(key); n != nil {
		return n.record
	}
	return nil
}

// edit returns a node, made if need be, that the caller may change.
func (s *store) edit(key string) *node {
	n := s.root
	for name := range strings.SplitSeq(key, "/") {
		if n.children == nil {
			n.children = map[string]*node{}
		}
		if n.children[name] == nil {
			n.children[name] = &node{}
		}
		n = n.children[name]
	}
	before := *n
	s.undo = append(s.undo, func() { *n = before })
	return n
}

func (s *store) put(r *record) {
	s.replace(r.key())
	s.edit(r.key()).record = r
	for key := range r.needs {
		if s.users[key] == nil {
			s.users[key] = map[string]bool{}
		}
		s.users[key][r.key()] = true
	}
}

// remove deletes a resource with its policy and all below it.
func (s *store) remove(r *record) {
	s.replace(r.key())
	if r.rule.Implicit != nil {
		*s.edit(r.key()) = node{removed: true}
		return
	}
	dir, name := cutLast(r.key())
	parent := s.find(dir)
	n := parent.children[name]
	delete(parent.children, name)
	s.undo = append(s.undo, func() { parent.children[name] = n })
}

func (s *store) alias(alias, key string) {
	before, had := s.aliases[alias]
	s.aliases[alias] = key
	s.undo = append(s.undo, func() {
		if delete(s.aliases, alias); had {
			s.aliases[alias] = before
		}
	})
}

// usersOf returns the resources that refer to key now.
func (s *store) usersOf(key string) []*record {
	var users []*record
	for _, user := range slices.Sorted(maps.Keys(s.users[key])) {
		if r := s.get(user); r != nil {
			if _, still := r.needs[key]; still {
				users = append(users, r)
			}
		}
	}
	return users
}

// members returns the resources of the collections at path, in which "-" stands for any ID.
func (n *node) members(path []string) []*record {
	var found []*record
	switch {
	case n == nil:
	case len(path) == 0:
		n.walk(func(r *record) bool {
			found = append(found, r)
			return false
		})
	case path[0] == "-":
		for _, name := range slices.Sorted(maps.Keys(n.children)) {
			found = append(found, n.children[name].members(path[1:])...)
		}
	default:
		return n.children[path[0]].members(path[1:])
	}
	return found
}

// collect adds the bodies at and below a node whose keys hold one of marks. It does
// not enter a project that none names.
func (n *node) collect(key string, marks []string, bodies map[string][]byte) {
	within := key + "/"
	marked := slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(within, mark) })
	if marked && n.record != nil {
		bodies[key] = n.record.body
	}
	// projects has the first segment of each mark.
	var projects []string
	if !marked && strings.HasSuffix(key, "/projects") {
		for _, mark := range marks {
			id, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(mark, "/projects/"), "/"), "/")
			projects = append(projects, id)
		}
	}
	for name, child := range n.children {
		if projects == nil || slices.ContainsFunc(projects, func(id string) bool { return strings.Contains(name, id) }) {
			child.collect(within+name, marks, bodies)
		}
	}
}
