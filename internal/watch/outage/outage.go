// Package outage tells from the engines' calls when a cloud service is failing in
// a project, and with what status. It makes no call of its own.
//
// Some calls fail at once, and their errors say why. A Terraform provider instead
// repeats a request for minutes. It logs each retry, but not which call it is for,
// so the Monitor puts a retry down to the calls that were held up by it.
package outage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

const (
	// Calls must have failed or been retried minFailures times, and for lasting.
	minFailures = 3
	lasting     = 10 * time.Second
	// silence is how long a read may go unanswered while nothing else succeeds.
	silence = 20 * time.Second
	// memory is how long a failure counts. It is longer than any pause between tries.
	memory = 4 * time.Minute
)

// A Scope is the calls that fail together.
type Scope struct {
	Provider    string `json:"provider"`
	Credentials string `json:"credentials,omitempty"`
	Service     string `json:"service"`
	Project     string `json:"project,omitempty"`
	// Level is the cloud's own word for Project, where that is not "project".
	Level string `json:"level,omitempty"`
}

func (s Scope) String() string {
	text := s.Service
	if s.Project != "" {
		text += " in " + cmp.Or(s.Level, "project") + " " + s.Project
	}
	return text
}

// A Status is an HTTP status, or NoAnswer.
type Status string

// The statuses that are not reported as they came.
const (
	NoAnswer  Status = "no answer"
	Throttled Status = "429"
)

// StatusOf returns the status of a failure that is the service's and not the
// request's, or else "".
func StatusOf(err error) Status {
	_, network := errors.AsType[*net.OpError](err)
	switch code := engine.HTTPStatus(err); {
	case errors.Is(err, engine.ErrThrottled):
		return Throttled
	case code >= http.StatusInternalServerError:
		return Status(strconv.Itoa(code))
	case network, errors.Is(err, engine.ErrUnreachable), errors.Is(err, context.DeadlineExceeded):
		return NoAnswer
	}
	return ""
}

// An Outage is a Scope whose calls keep failing.
type Outage struct {
	Scope
	Status Status    `json:"status"`
	Since  time.Time `json:"since"`
}

// String gives a sentence that stays the same while the status does.
func (o Outage) String() string {
	code, err := strconv.Atoi(string(o.Status))
	if err != nil {
		return fmt.Sprintf("%s gives no answer", o.Scope)
	}
	return strings.TrimSpace(fmt.Sprintf("%s answers %d %s", o.Scope, code, http.StatusText(code)))
}

// A Monitor is safe for concurrent use. Set its fields before the first call.
type Monitor struct {
	// Throttled is told, at most once for each Update, of a scope that a provider's
	// retries show to be over its quota.
	Throttled func(Scope)
	// Changed is told when an outage begins, changes its status or is over.
	Changed func(o Outage, over bool)

	mu      sync.Mutex
	scopes  map[Scope]*health
	retries map[*engine.Retry]*retry
}

// health is what is known of one scope.
type health struct {
	calls     map[*Call]bool
	succeeded time.Time
	// These hold the calls that have failed since one of their sort succeeded. Writes
	// have quotas of their own, so a good read says nothing of them.
	failedReads, failedWrites failures
	outage                    *Outage
}

// failures is a run of failed requests.
type failures struct {
	count       int
	first, last time.Time
	status      Status
}

func (f *failures) add(status Status, at time.Time) {
	if f.count == 0 || at.Sub(f.last) > memory {
		*f = failures{first: at}
	}
	f.count, f.last, f.status = f.count+1, at, status
}

func (f *failures) lasts(now time.Time) bool {
	return f.count >= minFailures && f.last.Sub(f.first) >= lasting/2 && now.Sub(f.first) >= lasting && f.recent(now)
}

func (f *failures) recent(now time.Time) bool { return f.count > 0 && now.Sub(f.last) < memory }

// A Call is one engine call. Monitor.mu guards its fields.
type Call struct {
	monitor *Monitor
	scope   Scope
	// long is set if the call may take minutes with nothing wrong.
	long         bool
	began, ended time.Time
	waiting      string
	retried      failures
}

// Begin notes the start of a call, which must be given the returned context.
// A long call is one that waits for the cloud's operations.
func (m *Monitor) Begin(ctx context.Context, scope Scope, long bool) (context.Context, *Call) {
	c := &Call{monitor: m, scope: scope, long: long, began: time.Now()}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.scopes == nil {
		m.scopes, m.retries = map[Scope]*health{}, map[*engine.Retry]*retry{}
	}
	if m.scopes[scope] == nil {
		m.scopes[scope] = &health{calls: map[*Call]bool{}}
	}
	m.scopes[scope].calls[c] = true
	outer := engine.TraceOf(ctx)
	return engine.WithTrace(ctx, &engine.Trace{Waiting: func(what string) { c.wait(what); outer.Waiting(what) }, Retried: c.witness}), c
}

func (c *Call) wait(what string) {
	c.monitor.mu.Lock()
	defer c.monitor.mu.Unlock()
	c.waiting, c.began = what, time.Now()
}

// End notes how the call ended. A refusal is an answer, and shows a working service.
func (c *Call) End(err error) {
	c.monitor.mu.Lock()
	defer c.monitor.mu.Unlock()
	c.ended = time.Now()
	h := c.monitor.scopes[c.scope]
	delete(h.calls, c)
	status, failed := StatusOf(err), &h.failedReads
	if c.long {
		failed = &h.failedWrites
	}
	switch {
	case status == "" && (err == nil || errors.Is(err, engine.ErrAbsent) || engine.HTTPStatus(err) != 0):
		h.succeeded, *failed = c.ended, failures{}
	case c.retried.count > 0:
		// A provider that gives up, or is interrupted, does not say what it was retrying.
		failed.add(c.retried.status, c.ended)
	case status != "":
		failed.add(status, c.ended)
	}
}

// Update judges every scope. It is to be called about once a second.
func (m *Monitor) Update() {
	for _, tell := range m.judge(time.Now()) {
		tell()
	}
}

// judge returns the news, to be told once the lock is released.
func (m *Monitor) judge(now time.Time) (news []func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for scope := range m.assignRetries(now) {
		news = append(news, func() { m.Throttled(scope) })
	}
	for scope, h := range m.scopes {
		was := h.outage
		switch status, since := h.status(now); {
		case status == "" && was != nil:
			h.outage = nil
			news = append(news, func() { m.Changed(*was, true) })
		case status != "" && (was == nil || was.Status != status):
			if was != nil {
				since = was.Since
			}
			o := Outage{scope, status, since}
			h.outage = &o
			news = append(news, func() { m.Changed(o, false) })
		case status == "" && len(h.calls) == 0 && !h.failedReads.recent(now) && !h.failedWrites.recent(now):
			delete(m.scopes, scope)
		}
	}
	return news
}

// status returns "" if the scope is not in an outage.
func (h *health) status(now time.Time) (Status, time.Time) {
	votes := map[Status]int{}
	var retriedSince, silentSince time.Time
	for c := range h.calls {
		switch {
		// A read that failed before another succeeded is only sitting out its pause.
		case c.retried.lasts(now) && (c.retried.last.After(h.succeeded) || c.long && now.Sub(c.retried.last) < memory/2):
			votes[c.retried.status]++
			retriedSince = earlier(retriedSince, c.retried.first)
		case !c.long && c.waiting == "" && c.retried.count < minFailures && min(now.Sub(c.began), now.Sub(h.succeeded)) >= silence:
			silentSince = earlier(silentSince, c.began)
		}
	}
	switch {
	case len(votes) > 0:
		return commonest(votes), retriedSince
	case h.failedReads.lasts(now):
		return h.failedReads.status, h.failedReads.first
	case h.failedWrites.lasts(now):
		return h.failedWrites.status, h.failedWrites.first
	case h.outage != nil && (h.failedReads.recent(now) || h.failedWrites.recent(now)):
		return h.outage.Status, h.outage.Since
	case !silentSince.IsZero():
		return NoAnswer, silentSince
	}
	return "", time.Time{}
}

func earlier(a, b time.Time) time.Time {
	if a.IsZero() || b.Before(a) {
		return b
	}
	return a
}

func commonest(votes map[Status]int) (best Status) {
	for status, n := range votes {
		if n > votes[best] || n == votes[best] && status < best {
			best = status
		}
	}
	return best
}

// Of returns a scope's outage, if it has one.
func (m *Monitor) Of(scope Scope) (Outage, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if h := m.scopes[scope]; h != nil && h.outage != nil {
		return *h.outage, true
	}
	return Outage{}, false
}

// All returns the outages, oldest first.
func (m *Monitor) All() (all []Outage) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, h := range m.scopes {
		if h.outage != nil {
			all = append(all, *h.outage)
		}
	}
	slices.SortFunc(all, func(a, b Outage) int {
		return cmp.Or(a.Since.Compare(b.Since), cmp.Compare(a.String(), b.String()), cmp.Compare(a.Credentials, b.Credentials))
	})
	return all
}
