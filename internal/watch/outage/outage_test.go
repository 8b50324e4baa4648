package outage

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// A provider imitates one process of Google's: it retries with growing pauses,
// tells every call in flight, and gives up after two minutes.
type provider struct {
	Monitor
	ctx context.Context

	lock      sync.Mutex
	inFlight  map[*Call]engine.Trace
	news      []string
	throttled map[string]bool
}

// An answer gives the cloud's status at some time since the start; 0 is none.
type answer func(since time.Duration) int

func always(status int) answer { return func(time.Duration) int { return status } }

func until(end time.Duration, status int) answer {
	return func(since time.Duration) int {
		if since < end {
			return status
		}
		return 200
	}
}

func (p *provider) sleep(d time.Duration) bool {
	select {
	case <-p.ctx.Done():
	case <-time.After(d):
	}
	return p.ctx.Err() == nil
}

// every makes a call that takes some time, again and again.
func (p *provider) every(after, takes time.Duration, project string, cloud answer) {
	start := time.Now()
	go func() {
		for p.sleep(after) {
			ctx, c := p.Begin(p.ctx, Scope{Service: "pubsub", Project: project}, takes > time.Second)
			p.lock.Lock()
			p.inFlight[c] = engine.TraceOf(ctx)
			p.lock.Unlock()
			err := p.request(func() int { return cloud(time.Since(start)) })
			if err == nil {
				p.sleep(takes)
			}
			p.lock.Lock()
			delete(p.inFlight, c)
			p.lock.Unlock()
			c.End(err)
		}
	}()
}

func (p *provider) request(status func() int) error {
	pause, next := time.Second/2, time.Second/2
	for began := time.Now(); time.Since(began) < 2*time.Minute && p.sleep(50*time.Millisecond); {
		switch retry := (&engine.Retry{Status: status()}); retry.Status {
		case 200:
			return nil
		case 0:
			p.sleep(2 * time.Minute)
		default:
			p.lock.Lock()
			for _, t := range p.inFlight {
				t.Retried(retry)
			}
			p.lock.Unlock()
			p.sleep(pause)
			pause, next = pause+next, pause
		}
	}
	return engine.ErrUnreachable
}

func simulate(t *testing.T, length time.Duration, calls func(*provider)) *provider {
	p := &provider{inFlight: map[*Call]engine.Trace{}, throttled: map[string]bool{}}
	synctest.Test(t, func(t *testing.T) {
		p.ctx = t.Context()
		start := time.Now()
		p.Throttled = func(s Scope) { p.throttled[s.Project] = p.throttled[s.Project] || time.Since(start) < 30*time.Second }
		p.Changed = func(o Outage, over bool) {
			if over {
				p.news = append(p.news, o.Project+" is back")
			} else if p.news = append(p.news, o.String()); time.Since(start) > 45*time.Second {
				t.Errorf("%s: told only after %s", o, time.Since(start))
			}
		}
		calls(p)
		for time.Since(start) < length {
			time.Sleep(time.Second)
			p.Update()
		}
	})
	slices.Sort(p.news)
	return p
}

func TestRetriesAreLaidAtTheRightProject(t *testing.T) {
	const s, quick, long = time.Second, 0, 10 * time.Minute
	unavailable := func(project string) string {
		return "pubsub in project " + project + " answers 503 Service Unavailable"
	}
	tooMany := "pubsub in project a answers 429 Too Many Requests"
	for name, test := range map[string]struct {
		calls     func(*provider)
		news      []string
		throttled map[string]bool
	}{
		"reads get 503": {calls: func(p *provider) { p.every(3*s, quick, "a", always(503)) }, news: []string{unavailable("a")}},
		"reads get nothing": {
			calls: func(p *provider) { p.every(3*s, quick, "a", always(0)) }, news: []string{"pubsub in project a gives no answer"},
		},
		"it ends": {
			calls: func(p *provider) { p.every(3*s, quick, "a", until(3*time.Minute, 503)) },
			news:  []string{"a is back", unavailable("a")},
		},
		"only writes are over quota": {
			calls: func(p *provider) { p.every(s, quick, "a", always(200)); p.every(5*s, long, "a", always(429)) },
			news:  []string{tooMany}, throttled: map[string]bool{"a": true},
		},
		"a brief 429 lowers the budget, and is no outage": {
			calls: func(p *provider) { p.every(3*s, quick, "a", until(4*s, 429)) }, throttled: map[string]bool{"a": true},
		},
		"two projects fail alike": {
			calls: func(p *provider) { p.every(3*s, quick, "a", always(503)); p.every(9*s, quick, "b", always(503)) },
			news:  []string{unavailable("a"), unavailable("b")},
		},
		"two projects fail differently": {
			calls: func(p *provider) { p.every(3*s, quick, "a", always(429)); p.every(14*s, quick, "b", always(503)) },
			news:  []string{tooMany, unavailable("b")}, throttled: map[string]bool{"a": true},
		},
		"one read hangs among good ones": {
			calls: func(p *provider) { p.every(3*s, quick, "healthy", always(0)) },
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := simulate(t, 6*time.Minute, func(p *provider) {
				p.every(s/7, quick, "healthy", always(200))
				p.every(s, long, "upgrading", always(200))
				test.calls(p)
			})
			if diff := cmp.Diff(test.news, p.news); diff != "" {
				t.Errorf("news (-want +got):\n%s", diff)
			}
			if fmt.Sprint(p.throttled) != fmt.Sprint(test.throttled) {
				t.Errorf("throttled within 30s: %v, want %v", p.throttled, test.throttled)
			}
		})
	}
}

type answered int

func (a answered) Error() string   { return fmt.Sprint("error ", int(a)) }
func (a answered) HTTPStatus() int { return int(a) }

func TestCallsThatFailAtOnce(t *testing.T) {
	for want, errs := range map[string][]error{
		"[dns answers 502 Bad Gateway]":       {fmt.Errorf("reading: %w", answered(502))},
		"[dns answers 429 Too Many Requests]": {engine.Mark(answered(403), engine.ErrThrottled)},
		"[dns gives no answer]":               {&net.OpError{Op: "dial", Err: errors.New("refused")}, context.Canceled},
		"[]":                                  {answered(500), answered(403), answered(500), nil, errors.New("invalid")},
	} {
		p := simulate(t, time.Minute, func(p *provider) {
			go func() {
				for i := 0; p.sleep(2 * time.Second); i++ {
					_, c := p.Begin(p.ctx, Scope{Service: "dns"}, false)
					c.End(errs[i%len(errs)])
				}
			}()
		})
		if got := fmt.Sprint(p.news); got != want {
			t.Errorf("after %v: %s, want %s", errs, got, want)
		}
	}
}

func TestWaitingForAProcessIsNoOutage(t *testing.T) {
	p := simulate(t, time.Minute, func(p *provider) {
		ctx, _ := p.Begin(p.ctx, Scope{Service: "dns"}, false)
		engine.TraceOf(ctx).Waiting("a provider process")
	})
	if len(p.news) > 0 {
		t.Errorf("news = %q, want none", p.news)
	}
}

func TestProjectOf(t *testing.T) {
	type values = map[string]string
	for want, ids := range map[string][]engine.Identity{
		"dns in project shop": {
			{Ref: "logs", Values: values{"project": "shop", "region": "us-east1"}},
			{Values: values{"project": "projects/shop"}},
			{Values: values{"parent": "projects/shop/locations/global"}},
			{Ref: "//pubsub.googleapis.com/projects/shop/subscriptions/orders"},
		},
		"dns in subscription shop": {{Ref: "/subscriptions/shop/resourceGroups/web"}},
		"dns in region eu-west-1":  {{Ref: "orders", Values: values{"region": "eu-west-1"}}},
		"dns":                      {{Ref: "folders/12"}, {Ref: "cluster/default/projects"}, {}},
	} {
		for _, id := range ids {
			scope := Scope{Service: "dns"}
			if scope.Project, scope.Level = ProjectOf(id); scope.String() != want {
				t.Errorf("the scope of %v is %q, want %q", id, scope, want)
			}
		}
	}
}
