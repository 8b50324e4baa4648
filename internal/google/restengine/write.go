package restengine

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/internal/google/rest"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

func (e *typeEngine) Apply(ctx context.Context, p engine.Plan) (engine.State, error) {
	w, ok := p.Private.(*work)
	switch {
	case !ok:
		return engine.State{}, invalid("the plan was made by another engine")
	case p.Action == engine.None:
		return w.live, nil
	case p.Action != engine.Create && p.Action != engine.Update:
		return engine.State{}, invalid("the change needs a new resource")
	case engine.HasUnknown(w.declared):
		return engine.State{}, invalid("the plan holds values that are not known yet")
	}
	r, err := e.open(w.id, w.live, w.declared)
	if err != nil {
		return engine.State{}, engine.Mark(err, engine.ErrRefused)
	}
	at, err := r.address()
	if err != nil {
		return engine.State{}, err
	}
	var reply engine.Object
	if p.Action == engine.Create {
		reply, err = r.sendCreation(ctx, at, w.declared)
	} else {
		reply, err = r.sendUpdate(ctx, at, w.declared, p.Changes)
	}
	if err != nil {
		return engine.State{}, err
	}
	return r.follow(ctx, p.Action, at, reply)
}

// fields gives declared values as the API takes them, each over its live value.
func (r *resource) fields(declared engine.Object, wanted func(name string) bool) engine.Object {
	fields := engine.Object{}
	for name, n := range r.root.members {
		value, isDeclared := declared[name]
		switch {
		case n.output || !wanted(name) || slices.Contains(r.Delete.Sends, name):
		case isDeclared && value != nil:
			fields[name] = n.layOver(r.Resource[name], value)
		case !isDeclared && r.Resource[name] != nil:
			fields[name] = r.Resource[name]
		}
	}
	return fields
}

func (r *resource) sendCreation(ctx context.Context, at address, declared engine.Object) (engine.Object, error) {
	m, query := r.create, url.Values{}
	fields := r.fields(declared, m.takes)
	if r.chosen == "" && m.idName == "" && len(m.segments) < len(at) {
		fields["name"] = at.String()
	}
	body := m.request(fields)
	if r.chosen == "" {
		m.set(query, body, m.idName, at[len(at)-1])
	}
	reply, err := r.send(ctx, m.HTTP, r.url(m, at, query), body)
	if rest.Status(err) == http.StatusConflict && r.get != nil && at.named() {
		if old, _ := r.fetch(ctx, at); old["deleteTime"] != nil {
			err = fmt.Errorf("a deleted resource still holds this name; undelete it, or choose another name: %w", err)
		}
	}
	return reply, err
}

// sendUpdate names whole top-level fields in its mask, which every API takes. The
// etag makes it fail if one has changed since it was read.
func (r *resource) sendUpdate(
	ctx context.Context, at address, declared engine.Object, changes []engine.Change,
) (engine.Object, error) {
	var mask []string
	for _, c := range changes {
		mask = append(mask, c.Path[0])
	}
	mask = slices.Compact(mask)
	m, query := r.update, url.Values{}
	fields := r.fields(declared, func(name string) bool {
		return m.takes(name) && (!m.masked() || slices.Contains(mask, name))
	})
	for _, name := range []string{"name", "etag"} {
		if r.Resource[name] != nil && m.carriesResource(name) {
			fields[name] = r.Resource[name]
		}
	}
	body := m.request(fields)
	m.set(query, body, maskName, strings.Join(mask, ","))
	return r.send(ctx, m.HTTP, r.url(m, at, query), body)
}

// Delete leaves alone a resource that its API cannot delete.
func (e *typeEngine) Delete(ctx context.Context, id engine.Identity, live engine.State, want engine.Config) error {
	r, err := e.open(id, live, nil)
	if err != nil || r.remove == nil {
		return err
	}
	at, err := r.address()
	if err != nil {
		return err
	}
	if !at.named() {
		return errors.New("the resource's ID is not known")
	}
	if r.remove.call.Until != nil {
		var now engine.Object
		if at, now, err = r.fetchCurrent(ctx); errors.Is(err, engine.ErrAbsent) || matches(now, r.Delete.Until) != "" {
			return nil
		} else if err != nil {
			return err
		}
	}
	fields := engine.Object{}
	for _, name := range r.Delete.Sends {
		if value := want.Prior[name]; value != nil {
			fields[name] = r.root.members[name].encode(value)
		}
	}
	reply, err := r.send(ctx, r.remove.HTTP, r.url(r.remove, at, url.Values{}), r.remove.request(fields))
	if rest.NotFound(err) {
		return nil
	} else if err != nil {
		return err
	}
	_, err = r.follow(ctx, engine.Delete, at, reply)
	return err
}
