package kind

import (
	"crypto/sha256"
	"encoding/base64"
	"maps"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// hashes are the set in Memory.Values. Each is the start of the SHA-256 of a JSON
// list: one of the words below, an attribute's path, and the values in question.
type hashes map[[hashSize]byte]bool

const (
	hashSize      = 4
	hashesVersion = "1:"

	wasDeclared = "declared"
	wasRespelt  = "respelt"
	wasReset    = "reset"
	// wasKept is of a value that outlasted its field, and wasUnread of one that a read leaves out.
	wasKept   = "kept"
	wasUnread = "unread"
	// wasRepeated is of a hash and a count: so many elements of a list declared that value.
	wasRepeated = "repeated"
	// wasFilled, without a value, is of an attribute that no read shows and that was not empty.
	wasFilled = "filled"
	// wasDefaulted is of the value with which the cloud answered an empty one.
	wasDefaulted = "defaulted"
)

func hash(parts ...any) [hashSize]byte {
	sum := sha256.Sum256(encode(parts))
	return [hashSize]byte(sum[:hashSize])
}

// parseHashes gives nil for text that it cannot read, and nothing then counts as edited.
func parseHashes(stored string) hashes {
	packed, ok := strings.CutPrefix(stored, hashesVersion)
	raw, err := base64.RawStdEncoding.DecodeString(packed)
	if !ok || err != nil || len(raw)%hashSize != 0 {
		return nil
	}
	set := hashes{}
	for one := range slices.Chunk(raw, hashSize) {
		set[[hashSize]byte(one)] = true
	}
	return set
}

func (h hashes) String() string {
	var raw []byte
	for _, one := range slices.SortedFunc(maps.Keys(h), func(a, b [hashSize]byte) int { return slices.Compare(a[:], b[:]) }) {
		raw = append(raw, one[:]...)
	}
	return hashesVersion + base64.RawStdEncoding.EncodeToString(raw)
}

func (d *desired) Memory(p Pass) api.Memory {
	s := d.settle(p.Live, p)
	s.sent = map[string]string{}
	values, _ := s.object(d.variant.fields, d.values, nil, "")
	memory := api.Memory{Fields: slices.Sorted(slices.Values(d.declared)), Labels: d.ownKeys(), Lists: s.lists}
	if len(s.sent) > 0 {
		memory.Sent = s.sent
	}
	next := hashes{}
	s.eachDeclared(func(path string, h [hashSize]byte) {
		if !s.failedToEmpty(path, h) {
			next[h] = true
		}
	})
	for _, path := range s.filled {
		next[hash(wasFilled, path)] = true
	}
	s.learnRespellings(values, next)
	memory.Unmanaged = s.leftBehind(values, next)
	memory.Values = next.String()
	memory.Unverified = slices.Concat(s.assumed, d.unsupported, s.unsent())
	for _, attribute := range p.Unverified {
		if path, f, _ := d.variant.fieldAt(split(attribute)); f != nil && len(f.inputs) > 0 && !f.identity {
			memory.Unverified = append(memory.Unverified, path)
		}
	}
	slices.Sort(memory.Unverified)
	memory.Unverified = slices.Compact(memory.Unverified)
	return memory
}

// unsent lists the declared fields that no update sends, and that the resource has otherwise: labels
// that only a creation takes, and an empty version or the like, which leaves the choice to the cloud.
func (s *settling) unsent() (paths []string) {
	live := s.pass.Live
	for _, f := range s.variant.yielding {
		if at := split(f.path); get(s.values, at) == "" && !isHollow(get(live, at)) {
			paths = append(paths, f.source())
		}
	}
	if m := s.variant.labels; m != nil && live != nil && s.kind.resource.ImmutableLabels {
		declared := asObject(get(s.values, m.at))
		for key, value := range s.wanted(m) {
			if _, inSpec := declared[key]; m.live(live)[key] != value && inSpec {
				paths = append(paths, m.field.source())
			} else if m.live(live)[key] != value {
				paths = append(paths, "metadata.labels")
			}
		}
	}
	return paths
}

// failedToEmpty reports whether h is of an edit to "" whose update has left the value as it was.
// That remains an edit, since a provider may see no difference in it.
func (s *settling) failedToEmpty(path string, h [hashSize]byte) bool {
	if !s.pass.Applied || s.known == nil || s.known[h] || h != hash(wasDeclared, path, "") {
		return false
	}
	live := valuesAt(s.pass.Live, split(path))
	return !isHollow(live) && text(live) == text(valuesAt(s.pass.Before, split(path)))
}

// leftBehind lists the removed fields that keep their value. Under reset, and in lists, those
// are the ones that it has not left: only the server knows its own default.
func (s *settling) leftBehind(values engine.Object, next hashes) (paths []string) {
	for _, path := range s.removed(s.pass.Memory) {
		f := s.variant.bySpec[path]
		live, before := get(s.pass.Live, split(f.path)), get(s.pass.Before, split(f.path))
		h, moved := hash(wasKept, f.path, live), s.pass.Applied && text(before) != text(live)
		tried := s.known[hash(wasReset, path)]
		unseen := s.variant.isUnreadable(f) || slices.ContainsFunc(s.pass.Memory.Unverified, func(at string) bool {
			return strings.HasPrefix(path+".", at+".")
		})
		kept := unseen || s.known[h] || (!isHollow(live) && !tried && !moved)
		if s.reset && kept {
			next[hash(wasReset, path)], next[h] = true, !f.secret
		}
		if kept || !s.reset {
			paths = append(paths, path)
		}
	}
	s.eachDropped(values, s.pass.Live, func(f *field, live any) bool {
		next[hash(wasKept, f.path, live)] = !f.secret
		paths = append(paths, f.source())
		return false
	})
	maps.DeleteFunc(next, func(_ [hashSize]byte, wanted bool) bool { return !wanted })
	slices.Sort(paths)
	return slices.Compact(paths)
}

// eachValue visits the parts of an attribute's value that an edit is told by:
// scalars, collections of scalars, empty objects and the length of each other list.
func (s *settling) eachValue(a *engine.Attribute, path string, value any, secret bool, visit func(string, any, [hashSize]byte)) {
	f := s.variant.byAttribute[path]
	if value == nil || a == nil || (f != nil && (s.ignored[f] || f.CreateOnly || f.Local)) {
		return
	}
	secret = secret || a.Sensitive || (f != nil && f.secret && f.members == nil)
	list, isList := value.([]any)
	switch object := asObject(value); {
	case a.Type == engine.TypeObject && len(object) > 0:
		for name, member := range object {
			s.eachValue(a.Attributes[name], join(path, name), member, secret, visit)
		}
	case isList && a.Elem != nil && a.Elem.Type == engine.TypeObject:
		visit(path, value, hash(wasDeclared, path, len(list)))
		for _, elem := range list {
			s.eachValue(a.Elem, path, elem, secret, visit)
		}
	case !secret && (f == nil || !f.secret):
		visit(path, value, hash(wasDeclared, path, value))
	case s.pass.Digest != nil:
		visit(path, value, hash(wasDeclared, path, s.pass.Digest(encode(value))))
	}
}

func (s *settling) eachDeclared(visit func(path string, h [hashSize]byte)) {
	counts := map[[hashSize]byte]int{}
	for name, value := range s.values {
		if f := s.variant.byAttribute[name]; f != nil && !f.identity {
			s.eachValue(f.schema, name, value, false, func(path string, _ any, h [hashSize]byte) {
				counts[h]++
				visit(path, nth(h, counts[h]))
			})
		}
	}
}

// nth gives the hash for a value's nth declaration, counted from 1.
func nth(h [hashSize]byte, n int) [hashSize]byte {
	if n == 1 {
		return h
	}
	return hash(wasRepeated, h, n)
}

// edited lists the attributes that the engine must not pass over in silence.
func (s *settling) edited() (paths []string) {
	s.eachDeclared(func(path string, h [hashSize]byte) {
		if s.known != nil && !s.known[h] {
			paths = append(paths, path)
		}
	})
	slices.Sort(paths)
	return slices.Compact(paths)
}

func (s *settling) isEdited(f *field, value any) (edited bool) {
	s.eachValue(f.schema, f.path, value, false, func(_ string, _ any, h [hashSize]byte) { edited = edited || !s.known[h] })
	return edited
}
