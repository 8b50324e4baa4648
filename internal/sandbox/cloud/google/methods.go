package google

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"
)

func (s *scope) serveGet() ([]byte, error) {
	r, lags := s.outdated(s.key())
	if !lags {
		if err := s.find(); err != nil {
			return nil, err
		}
		r = s.record
	}
	if r == nil {
		return nil, s.missing()
	}
	schema := s.api.Schemas[s.route.Response]
	if s.during() != nil {
		return encode(s.scope(r.target, r).show(schema)), nil
	}
	if r.shown == nil || r.shownAs != schema || len(r.rule.Views) > 0 {
		r.shown, r.shownAs = encode(s.scope(r.target, r).show(schema)), schema
	}
	return r.shown, nil
}

func (s *scope) serveCreate() ([]byte, error) {
	s.self = s.given()
	if s.id == "" {
		s.id = s.requestedID()
	}
	if strings.Contains(s.id, "/") && s.rule.ID == nil {
		return nil, invalid("Invalid resource ID %q.", s.id)
	}
	s.api.dropReadOnly(s.schema(), s.self, s.rule.Writable)
	merged := object{}
	merge(merged, s.self) // drops nulls
	s.self = merged
	if err := s.create(false); err != nil {
		return nil, err
	}
	return s.respondUnlessValidating()
}

func (s *scope) respondUnlessValidating() ([]byte, error) {
	body, err := s.respond()
	if s.in.Query.Get("validateOnly") == "true" {
		s.cloud.store.end(false)
	}
	return body, err
}

// requestedID finds the ID in a parameter such as topicId, or else in the resource's name.
func (s *scope) requestedID() string {
	params := s.queryObject()
	if s.wrapped() != "" {
		maps.Copy(params, s.request)
	}
	for _, name := range slices.Sorted(maps.Keys(params)) {
		id, _ := params[name].(string)
		if id != "" && strings.HasSuffix(name, "Id") && name != "requestId" && name != "clientOperationId" && name != "projectId" {
			return id
		}
	}
	_, id := cutLast(text(s.self["name"]))
	return id
}

func (s *scope) serveDelete() ([]byte, error) {
	if err := s.read(); err != nil {
		return nil, err
	}
	if err := s.checkGuards(s.queryObject()); err != nil {
		return nil, err
	}
	if err := s.remove(); err != nil {
		return nil, err
	}
	return s.respondUnlessValidating()
}

// checkGuards refuses a write that carries an etag, or the like, other than the stored one.
func (s *scope) checkGuards(given object) error {
	for _, field := range s.rule.Guards {
		v := fieldOf(given, field)
		if !truthy(v) || equal(v, fieldOf(s.self, field)) {
			continue
		}
		if _, has := s.maskPath(field); has {
			return stale(s.target.service.Legacy, field)
		}
	}
	return nil
}

// serveSteps runs a method that a data file spells out.
func (s *scope) serveSteps(steps []step) ([]byte, error) {
	if s.id != "" && s.route.action != actCreate && s.api.getter(s.target.path()) != nil {
		if err := s.read(); err != nil {
			return nil, err
		}
		if err := s.checkGuards(s.request); err != nil {
			return nil, err
		}
	}
	name := s.methodName()
	if err := s.runAndSave(slices.Concat(s.rule.Before[name], steps, s.rule.After[name])); err != nil {
		return nil, err
	}
	return s.respond()
}

// serveSetter serves a method setX that no data file mentions: its request is
// either the field x, or has fields that the resource has too.
func (s *scope) serveSetter() ([]byte, error) {
	name, isSetter := strings.CutPrefix(s.route.name, "set")
	schema, request := s.schema(), s.api.Schemas[s.route.Request]
	patch := object{}
	if isSetter && name != "" && s.id != "" && schema != nil && request != nil {
		for field, f := range schema.Fields {
			if f.Ref == s.route.Request {
				patch = object{field: s.request}
				break
			}
			fixed := slices.ContainsFunc(s.rule.Created, func(a assignment) bool { return a.path[0] == field })
			if request.Fields[field] != nil && field != "name" && !fixed {
				patch[field] = s.request[field]
			}
		}
	}
	if len(patch) == 0 {
		return nil, failure(http.StatusNotImplemented, "The local cloud does not know what %s.%s does: describe it in its data file, %[1]s.yaml.", s.api.Service, s.route.ID)
	}
	if err := s.read(); err != nil {
		return nil, err
	}
	if err := s.checkGuards(patch); err != nil {
		return nil, err
	}
	for field, v := range patch {
		plant(s.self, []string{field}, v)
	}
	if err := s.write(s.route.name); err != nil {
		return nil, err
	}
	return s.respond()
}

// write stores a changed resource, between the data file's steps for the method.
func (s *scope) write(method string) error {
	if err := s.run(s.rule.Before[method]); err != nil {
		return err
	}
	if err := s.save(s.record.implicit); err != nil {
		return err
	}
	return s.runAndSave(s.rule.After[method])
}

func (k *call) mask() string {
	query := k.queryObject()
	return cmp.Or(text(query["updateMask"]), text(k.request["updateMask"]), text(query["fieldMask"]), text(k.request["fieldMask"]),
		text(k.request["updateTransferJobFieldMask"]))
}

// isDrift recognises an outsider's PATCH with no mask.
func (k *call) isDrift() bool {
	return k.in.Outsider && k.in.Method == http.MethodPatch && k.mask() == "" && (k.route == nil || k.route.action == actUpdate)
}

// drift merges fields into a resource, whatever its API would allow, and returns the resource.
func (k *call) drift() ([]byte, error) {
	getter := k.api.getter(strings.Join(k.path, "/"))
	if getter == nil {
		return nil, failure(http.StatusNotFound, "%s is not the path of a resource.", k.in.Path)
	}
	s := k.scope(k.target(getter), nil)
	if err := s.read(); err != nil {
		return nil, err
	}
	k.subject = s
	patch := k.request
	if k.route != nil && k.request[s.wrapped()] != nil {
		patch = s.given()
	}
	checked, err := checker{api: k.api}.checkObject(s.schema(), patch, "")
	if err != nil {
		return nil, err
	}
	if err := s.checkGuards(patch); err != nil {
		return nil, err
	}
	merge(s.self, checked.(object))
	if err := s.save(s.record.implicit); err != nil {
		return nil, err
	}
	return encode(s.show(s.schema())), nil
}
