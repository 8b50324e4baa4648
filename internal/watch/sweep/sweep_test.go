package sweep

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pontoon-dev/pontoon/internal/listing"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/jitter"
)

const (
	interval = 10 * time.Minute
	latency  = time.Second
	// longest is the most that a check may be apart from the one before.
	longest = interval*3/2 + 3*latency
)

// An estate is a cloud and the objects that keep it in order, in a synctest bubble.
// A resource is in order while its value is even.
type estate struct {
	sweeper *Sweeper[string]
	group   Group
	draw    func(string) time.Duration
	wake    map[string]chan struct{}

	mu           sync.Mutex
	values       map[string]int
	drifted      map[string]time.Time
	slowest      time.Duration
	reads, lists int
	lastRead     map[string]time.Time
	pageSize     int
	fault        func(ctx context.Context, page *engine.Page) error
}

func simulate(t *testing.T, objects int, setUp func(*estate), test func(*testing.T, *estate)) {
	synctest.Test(t, func(t *testing.T) {
		e := &estate{
			group: Group{Interval: interval}, draw: func(string) time.Duration { return jitter.Around(interval) },
			wake: map[string]chan struct{}{}, values: map[string]int{}, pageSize: 1000,
			drifted: map[string]time.Time{}, lastRead: map[string]time.Time{},
		}
		for i := range objects {
			e.values[strconv.Itoa(i)], e.wake[strconv.Itoa(i)] = 0, make(chan struct{}, 1)
		}
		if setUp != nil {
			setUp(e)
		}
		ctx, stop := context.WithCancel(t.Context())
		e.sweeper = New(Options[string]{Draw: e.draw, Listed: func(int, int) {},
			Wake: func(key string) {
				select {
				case e.wake[key] <- struct{}{}:
				default:
				}
			},
		})
		for key := range e.wake {
			go e.tend(ctx, key)
		}
		test(t, e)
		stop()
		e.sweeper.Stop()
		time.Sleep(time.Minute)
	})
}

// tend does for one object what the controller does.
func (e *estate) tend(ctx context.Context, key string) {
	last, due := -1, time.Now()
	for {
		select {
		case <-ctx.Done():
			return
		case <-e.wake[key]:
		case <-time.After(time.Until(due)):
		}
		ticket := e.sweeper.Begin(key)
		if !ticket.Due.IsZero() && ticket.Due.Before(due) {
			due = ticket.Due
		}
		if time.Now().Before(due) {
			continue
		}
		time.Sleep(latency / 2)
		value, repaired := e.readAndRepair(key)
		time.Sleep(latency / 2)
		source := Source{Lister: e, Name: func(item engine.Object) string { return item["name"].(string) }}
		due = time.Now().Add(e.sweeper.Rest(key, Read{
			Ticket: ticket, Unchanged: value == last && !repaired, Name: key, Group: e.group, Source: source, Wait: e.draw(key),
		}))
		last = value
	}
}

func (e *estate) readAndRepair(key string) (value int, repaired bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.reads++
	e.lastRead[key] = time.Now()
	if since, ok := e.drifted[key]; ok {
		e.slowest, e.values[key], repaired = max(e.slowest, time.Since(since)), 0, true
		delete(e.drifted, key)
	}
	return e.values[key], repaired
}

func (e *estate) List(ctx context.Context, _ engine.Collection, token string) (page engine.Page, err error) {
	time.Sleep(latency / 2)
	defer time.Sleep(latency / 2)
	e.mu.Lock()
	e.lists++
	from, _ := strconv.Atoi(token)
	names := slices.Sorted(maps.Keys(e.values))[from:]
	if len(names) > e.pageSize {
		names, page.Next = names[:e.pageSize], strconv.Itoa(from+e.pageSize)
	}
	for _, name := range names {
		page.Items = append(page.Items, engine.Object{"name": name, "value": float64(e.values[name])})
	}
	fault := e.fault
	e.mu.Unlock()
	if fault != nil {
		err = fault(ctx, &page)
	}
	return page, err
}

func (e *estate) do(change func()) {
	e.mu.Lock()
	defer e.mu.Unlock()
	change()
}

// drift always makes the same change, so a digest that was wrongly trusted would hide it.
func (e *estate) drift(key string, deleted bool) {
	e.do(func() {
		if _, already := e.drifted[key]; !already {
			if e.drifted[key], e.values[key] = time.Now(), 1; deleted {
				delete(e.values, key)
			}
		}
	})
}

func (e *estate) callsIn(period time.Duration) (reads, lists int) {
	e.do(func() { e.reads, e.lists = 0, 0 })
	time.Sleep(period)
	e.do(func() { reads, lists = e.reads, e.lists })
	return reads, lists
}

func (e *estate) requireRepairedWithin(t *testing.T, limit time.Duration) {
	t.Helper()
	time.Sleep(limit)
	e.do(func() {
		if len(e.drifted) > 0 || e.slowest > limit {
			t.Errorf("%d resources still differ, and the slowest repair took %s; the limit is %s", len(e.drifted), e.slowest, limit)
		}
	})
}

func TestASettledCollectionCostsOneListingAndAFewFullReads(t *testing.T) {
	simulate(t, 300, nil, func(t *testing.T, e *estate) {
		time.Sleep(4 * interval)
		if reads, lists := e.callsIn(60 * interval); reads < 450 || reads > 800 || lists < 48 || lists > 80 {
			t.Errorf("60 intervals took %d reads and %d listings; want about 600 and 60", reads, lists)
		}
		e.do(func() {
			for key, at := range e.lastRead {
				if time.Since(at) > 45*interval {
					t.Errorf("%s was last read %s ago", key, time.Since(at))
				}
			}
		})
	})
}

func TestEachObjectIsReadAtLeastDaily(t *testing.T) {
	const long = 4 * time.Hour
	setUp := func(e *estate) {
		e.group.Interval, e.draw = long, func(string) time.Duration { return jitter.Around(long) }
	}
	simulate(t, 20, setUp, func(t *testing.T, e *estate) {
		for range 24 * 7 {
			time.Sleep(time.Hour)
			e.do(func() {
				if oldest := slices.MinFunc(slices.Collect(maps.Values(e.lastRead)), time.Time.Compare); time.Since(oldest) > 24*time.Hour+latency {
					t.Errorf("an object was last read %s ago", time.Since(oldest))
				}
			})
		}
	})
}

func TestACollectionIsListedOnlyWhileThatSavesCalls(t *testing.T) {
	simulate(t, MinObjects-1, nil, func(t *testing.T, e *estate) {
		if _, lists := e.callsIn(10 * interval); lists > 0 {
			t.Errorf("%d objects were listed %d times", MinObjects-1, lists)
		}
	})
	crowded := func(e *estate) {
		for i := range 100 {
			e.values[fmt.Sprint("other-", i)] = 0
		}
		e.pageSize = 5
	}
	simulate(t, MinObjects, crowded, func(t *testing.T, e *estate) {
		time.Sleep(40 * interval)
		reads, lists := e.callsIn(300 * interval)
		if lists > reads/15 || len(e.sweeper.Fallbacks()) > 0 {
			t.Errorf("%d list calls beside %d reads, and the fallbacks %v", lists, reads, e.sweeper.Fallbacks())
		}
	})
}

var faults = []func(context.Context, *engine.Page) error{
	func(context.Context, *engine.Page) error { return errors.New("403 Forbidden") },
	func(_ context.Context, p *engine.Page) error { p.Unreachable = []string{"us-east1"}; return nil },
	func(ctx context.Context, _ *engine.Page) error { <-ctx.Done(); return ctx.Err() },
}

func TestAFailingListIsReportedUntilItWorksAgain(t *testing.T) {
	for _, fault := range faults {
		simulate(t, 20, nil, func(t *testing.T, e *estate) {
			time.Sleep(4 * interval)
			e.do(func() { e.fault = fault })
			time.Sleep(longest)
			if reads, _ := e.callsIn(longest); reads < 20 || len(e.sweeper.Fallbacks()) != 1 {
				t.Errorf("%d reads, and the fallbacks %v", reads, e.sweeper.Fallbacks())
			}
			e.do(func() { e.fault = nil })
			time.Sleep(12 * interval)
			if reads, _ := e.callsIn(5 * interval); reads > 15 || len(e.sweeper.Fallbacks()) != 0 {
				t.Errorf("once it works: %d reads, and the fallbacks %v", reads, e.sweeper.Fallbacks())
			}
		})
	}
}

func TestNoDriftOutlastsItsInterval(t *testing.T) {
	for seed := range uint64(20) {
		simulate(t, 12, func(e *estate) { e.pageSize = 8 }, func(t *testing.T, e *estate) {
			random := rand.New(rand.NewPCG(seed, 0))
			for range 300 {
				time.Sleep(time.Duration(random.Int64N(int64(interval))))
				switch key, n := strconv.Itoa(random.IntN(12)), random.IntN(100); {
				case n < 60:
					e.drift(key, n < 15)
				case n < 80:
					// Someone changes a field that the object leaves to others.
					e.do(func() {
						if _, exists := e.values[key]; exists {
							e.values[key] += 2
						}
					})
				case n < 83:
					e.do(func() { e.fault = faults[n-80] })
				default:
					e.do(func() { e.fault = nil })
				}
			}
			e.requireRepairedWithin(t, longest)
		})
	}
}

func TestAProgramsOwnGeneratorSetsEachObjectsLimit(t *testing.T) {
	setUp := func(e *estate) {
		e.group.Interval = 0
		e.draw = func(key string) time.Duration {
			if key == "0" {
				return time.Minute
			}
			return time.Hour
		}
	}
	simulate(t, 20, setUp, func(t *testing.T, e *estate) {
		for range 100 {
			time.Sleep(7*time.Minute + 13*time.Second)
			e.drift("0", false)
		}
		e.requireRepairedWithin(t, time.Minute+3*latency)
		if reads, _ := e.callsIn(10 * time.Hour); reads > 60 {
			t.Errorf("%d reads in ten hours", reads)
		}
	})
}

// BenchmarkSweep gives the time of a sweep without its calls, and the memory that a member holds.
func BenchmarkSweep(b *testing.B) {
	const size = 100_000
	var page engine.Page
	for i := range size {
		page.Items = append(page.Items, engine.Object{"name": fmt.Sprint("topic-", i), "labels": engine.Object{"team": "billing"}})
	}
	source := Source{
		Lister: listing.Func(func(context.Context, engine.Collection, string) (engine.Page, error) { return page, nil }),
		Name:   func(item engine.Object) string { return item["name"].(string) },
	}
	heap := func() float64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc)
	}
	before, group := heap(), Group{Interval: time.Hour}
	s := New(Options[[4]string]{Listed: func(int, int) {}})
	defer s.Stop()
	for _, item := range page.Items {
		name := source.Name(item)
		s.Rest([4]string{3: name}, Read{Name: name, Group: group, Source: source, Wait: time.Hour})
	}
	held := heap() - before
	for b.Loop() {
		s.sweep(s.groups[group])
	}
	b.ReportMetric(held/size, "B/member")
}
