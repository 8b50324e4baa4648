package google

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

func (s *scope) serveUpdate() ([]byte, error) {
	if err := s.read(); err != nil {
		if s.in.Query.Get("allowMissing") == "true" {
			return s.serveCreate()
		}
		return nil, err
	}
	given := s.given()
	if err := s.checkGuards(given); err != nil {
		return nil, err
	}
	if etag := s.in.Header.Get("If-Match"); etag != "" && etag != "*" && etag != s.self["etag"] {
		return nil, stale(true, "etag in If-Match")
	}
	s.api.dropReadOnly(s.schema(), given, s.rule.Writable)
	if err := s.overwrite(given); err != nil {
		return nil, err
	}
	s.keepServerFields()
	if err := s.checkRequired(); err != nil {
		return nil, err
	}
	if err := s.write(string(actUpdate)); err != nil {
		return nil, err
	}
	for _, field := range s.immutable() {
		if before := fieldOf(s.old, field); before != nil && !equal(before, fieldOf(s.self, field)) {
			return nil, invalid("The field '%s' is immutable.", field)
		}
	}
	return s.respondUnlessValidating()
}

// capitals matches the start of a field that a mask spells with a capital.
var capitals = regexp.MustCompile(`(^|\.)[A-Z]`)

// overwrite changes s.self as the method and its mask say.
func (s *scope) overwrite(given object) error {
	switch mask := s.mask(); {
	case mask == "" && s.rule.MaskRequired:
		return invalid("The update_mask must be set, and must contain a non-empty paths list.")
	case mask == "*" || mask == "" && (s.in.Method == http.MethodPut || s.rule.WholeUpdate):
		s.self = object{}
		merge(s.self, given)
	case mask == "" && s.target.service.Legacy:
		merge(s.self, given)
	case mask == "":
		for name, v := range given {
			plant(s.self, []string{name}, v)
		}
	default:
		for field := range strings.SplitSeq(mask, ",") {
			tolerated := slices.Contains(s.rule.Tolerate, field)
			if tolerated {
				field = capitals.ReplaceAllStringFunc(field, strings.ToLower)
			}
			path, ok := s.maskPath(strings.TrimSpace(field))
			if ok {
				plant(s.self, path, dig(given, path...))
			} else if !tolerated {
				return invalid("Invalid update_mask: %q is not a field of %s.", field, s.schemaName())
			}
		}
	}
	return nil
}

func (s *scope) maskPath(field string) ([]string, bool) {
	path := strings.Split(field, ".")
	schema := s.schema()
	for i := range path {
		if path[i], schema = member(s.api.shape(schema), path[i]); schema == nil {
			return nil, false
		}
	}
	return path, true
}

// keepServerFields puts back what no update can take away.
func (s *scope) keepServerFields() {
	for name, v := range s.old {
		_, field := member(s.schema(), name)
		if field == nil || field.ReadOnly && !slices.Contains(s.rule.Writable, name) {
			s.self[name] = clone(v)
		}
	}
	for _, a := range s.rule.Created {
		if v := dig(s.old, a.path...); v != nil {
			plant(s.self, a.path, clone(v))
		}
	}
	for _, field := range s.immutable() {
		if fieldOf(s.self, field) == nil {
			plant(s.self, strings.Split(field, "."), clone(fieldOf(s.old, field)))
		}
	}
}

// immutable lists the rule's immutable fields and the top-level scalars that discovery marks so.
func (s *scope) immutable() []string {
	fields := slices.Clone(s.rule.Immutable)
	if schema := s.schema(); schema != nil {
		for _, name := range slices.Sorted(maps.Keys(schema.Fields)) {
			if f := schema.Fields[name]; f.Immutable && f.Type != "" && f.Type != "array" && f.Type != "object" && !slices.Contains(s.rule.Writable, name) {
				fields = append(fields, name)
			}
		}
	}
	return fields
}
