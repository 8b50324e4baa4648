package terraform

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform/internal/shape"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform/internal/wire"
)

var _ engine.Finder = (*resource)(nil)

// Find reads a data source. A query that goes through a list or an index of names
// never reports absence, since both leave out resources that exist.
func (r *resource) Find(ctx context.Context, q engine.Query) (engine.Object, error) {
	var items []engine.Object
	var err error
	switch {
	case q.Source == "":
		items, err = r.Enumerate(ctx, q.Arguments)
	case q.Names != nil:
		items, err = r.readCandidates(ctx, q)
	default:
		item, err := r.readData(ctx, q)
		if err == nil && !holdsAll(item, q.Match) {
			return nil, engine.ErrNotListed // It is someone else's, or has yet to get its label.
		}
		return item, err
	}
	switch items = slices.DeleteFunc(items, func(item engine.Object) bool { return !holdsAll(item, q.Match) }); len(items) {
	case 0:
		return nil, cmp.Or(err, engine.ErrNotListed)
	case 1:
		return items[0], nil
	}
	var ids []any
	for _, item := range items {
		ids = append(ids, item["id"])
	}
	return nil, fmt.Errorf("several resources match: %v", ids)
}

// readCandidates returns those that it could read, beside the errors of the rest.
func (r *resource) readCandidates(ctx context.Context, q engine.Query) (items []engine.Object, err error) {
	answer, err := r.readData(ctx, q)
	if errors.Is(err, engine.ErrAbsent) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var faults []error
	for _, name := range stringsAt(answer, q.Names) {
		ids, err := q.Candidates(name)
		var values engine.Object
		if err == nil {
			values, err = r.readFirst(ctx, ids)
		}
		if err != nil { // Its text only: a wrong guess at an ID is no absence.
			faults = append(faults, fmt.Errorf("%s may be it, but cannot be read: %s", name, err.Error()))
		} else {
			items = append(items, values)
		}
	}
	return items, errors.Join(faults...)
}

// readFirst gives the values of the first that can be read, or else the first error.
func (r *resource) readFirst(ctx context.Context, ids []engine.Identity) (_ engine.Object, first error) {
	for _, id := range ids {
		state, err := r.Read(ctx, id, engine.State{})
		if err == nil {
			return r.Values(ctx, state)
		}
		first = cmp.Or(first, err)
	}
	return nil, first
}

// stringsAt follows a path through objects and lists.
func stringsAt(value any, path []string) (found []string) {
	if list, ok := value.([]any); ok {
		for _, elem := range list {
			found = append(found, stringsAt(elem, path)...)
		}
		return found
	}
	if len(path) == 0 {
		return shape.Strings(value)
	}
	object, _ := value.(engine.Object)
	return stringsAt(object[path[0]], path[1:])
}

// holdsAll reports whether values has each scalar of want, at the same path.
func holdsAll(values, want engine.Object) bool {
	for name, value := range want {
		inner, _ := values[name].(engine.Object)
		if nested, ok := value.(engine.Object); ok && !holdsAll(inner, nested) || !ok && values[name] != value {
			return false
		}
	}
	return true
}

func (r *resource) readData(ctx context.Context, q engine.Query) (engine.Object, error) {
	absent, err := regexp.Compile(q.Absent)
	if err != nil {
		return nil, engine.Mark(fmt.Errorf("the pattern for no match of %s: %w", q.Source, err), engine.ErrInvalid)
	}
	c, err := r.backend.catalog(ctx)
	if err != nil {
		return nil, err
	}
	s, err := r.backend.load(c.DataSources, "data source", q.Source)
	if err != nil {
		return nil, err
	}
	config, err := packConfig(*s, q.Arguments)
	if err != nil {
		return nil, engine.Mark(fmt.Errorf("arguments of %s: %w", q.Source, err), engine.ErrInvalid)
	}
	resp, err := r.send(ctx, engine.Identity{}, &wire.Request{Method: wire.ReadData, Type: q.Source, Config: config})
	if err != nil {
		return nil, err
	}
	if len(resp.Errors) > 0 {
		err = newComplaint(resp.Errors, append(r.backend.secrets(r.creds), s.Secrets(q.Arguments)...),
			shape.Strings(q.Arguments)...)
		if q.Absent != "" && absent.MatchString(render(resp.Errors)) {
			err = engine.Mark(err, engine.ErrAbsent)
		}
		return nil, err
	}
	if isNull(resp.State) {
		return nil, engine.ErrAbsent
	}
	v, err := s.Unpack(resp.State)
	if err != nil {
		return nil, fmt.Errorf("decode the answer of %s: %w", q.Source, err)
	}
	return s.Values(v), nil
}
