package controller

import (
	"maps"
	"sync"

	"github.com/pontoon-dev/pontoon/internal/watch"
	"github.com/pontoon-dev/pontoon/internal/watch/outage"
	"github.com/pontoon-dev/pontoon/internal/watch/schedule"
)

type budgetKey struct{ provider, credentials, service string }

// budgets keeps one call budget for each credential set and service, so that a
// quota that runs out slows no one else. Each has a part for every project.
type budgets struct {
	resume func(watch.Key, schedule.Priority, *schedule.Slot)
	mu     sync.Mutex
	all    map[budgetKey]*schedule.Budget[watch.Key]
}

func (b *budgets) get(key budgetKey, qps float64) *schedule.Budget[watch.Key] {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.all[key] == nil {
		b.all[key] = schedule.NewBudget(b.resume)
	}
	b.all[key].SetQPS(qps)
	return b.all[key]
}

// of returns the budget of a scope that a pass has connected to.
func (b *budgets) of(s outage.Scope) *schedule.Budget[watch.Key] {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.all[budgetKey{s.Provider, s.Credentials, s.Service}].In(s.Project)
}

func (b *budgets) snapshot() map[budgetKey]*schedule.Budget[watch.Key] {
	b.mu.Lock()
	defer b.mu.Unlock()
	return maps.Clone(b.all)
}
