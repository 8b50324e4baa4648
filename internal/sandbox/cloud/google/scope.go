package google

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
	"time"
)

// A scope is one resource in the course of one call: what templates see and steps change.
type scope struct {
	*call
	target
	record *record // nil until stored
	self   object
	old    object
	dirty  bool // steps have changed self

	this        object
	value, item any
	created     object
	reply       any
}

func (k *call) scope(t target, r *record) *scope {
	s := &scope{call: k, target: t, record: r}
	if r != nil {
		s.target, s.self = r.target, r.object()
	}
	return s
}

func (s *scope) projectID() string { return cmp.Or(s.target.project(), s.call.project) }

func orNothing(t string) any {
	if t == "" {
		return nil
	}
	return t
}

// variables are the names that an expression can start from.
func variables() map[string]evaluator {
	return map[string]evaluator{
		"self":       func(s *scope) any { return s.self },
		"old":        func(s *scope) any { return s.old },
		"this":       func(s *scope) any { return s.this },
		"value":      func(s *scope) any { return s.value },
		"item":       func(s *scope) any { return s.item },
		"created":    func(s *scope) any { return s.created },
		"request":    func(s *scope) any { return s.request },
		"query":      func(s *scope) any { return s.queryObject() },
		"method":     func(s *scope) any { return s.methodName() },
		"caller":     func(s *scope) any { return cmp.Or(principal(s.in.Token), DefaultPrincipal) },
		"id":         func(s *scope) any { return orNothing(s.id) },
		"path":       func(s *scope) any { return strings.TrimSuffix(s.target.path(), "/") },
		"collection": func(s *scope) any { return s.collection },
		"parent": func(s *scope) any {
			parent, _ := cutLast(s.collection)
			return orNothing(parent)
		},
		"project":       func(s *scope) any { return orNothing(s.projectID()) },
		"projectNumber": func(s *scope) any { return projectNumber(s.projectID()) },
		"projectUsed":   func(s *scope) any { return s.cloud.projects.used[s.projectID()] },
		"now":           func(*scope) any { return timestamp(time.Now()) },
		"nowMillis":     func(*scope) any { return strconv.FormatInt(time.Now().UnixMilli(), 10) },
		"serial":        func(s *scope) any { return json.Number(strconv.FormatUint(s.cloud.next(), 10)) },
		"uuid":          func(*scope) any { return uuid() },
	}
}

func (c *Cloud) next() uint64 {
	c.serial++
	return c.serial
}

func timestamp(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000000Z") }

func uuid() string {
	h := randomHex(32)
	return h[:8] + "-" + h[8:12] + "-4" + h[13:16] + "-8" + h[17:20] + "-" + h[20:]
}

func (k *call) queryObject() object {
	o := object{}
	for name := range k.in.Query {
		o[camel(name)] = orNothing(k.in.Query.Get(name))
	}
	return o
}
