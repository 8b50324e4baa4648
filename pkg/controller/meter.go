package controller

import (
	"context"
	"errors"

	"github.com/pontoon-dev/pontoon/internal/listing"
	"github.com/pontoon-dev/pontoon/internal/watch"
	"github.com/pontoon-dev/pontoon/internal/watch/outage"
	"github.com/pontoon-dev/pontoon/internal/watch/schedule"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// A meter sees every call to the cloud, of passes and listings alike. It counts them, and
// slows a project down whose calls are throttled.
type meter struct {
	budgets *budgets
	outages *outage.Monitor
	metrics *metrics
}

func newMeter(queue *watch.Queue, m *metrics) *meter {
	b := &budgets{resume: queue.Resume, all: map[budgetKey]*schedule.Budget[watch.Key]{}}
	return &meter{budgets: b, metrics: m, outages: &outage.Monitor{
		Throttled: func(s outage.Scope) { b.of(s).Throttled() },
		// The edits that are parked in a project say what they wait for.
		Changed: func(o outage.Outage, _ bool) {
			for _, key := range b.of(o.Scope).Urgent() {
				queue.Wake(key, watch.DependencyChanged)
			}
		},
	}}
}

// call makes a call that the budget has allowed. A long one may take minutes with nothing wrong.
func (m *meter) call(ctx context.Context, s outage.Scope, operation string, long bool, call func(context.Context) error) (err error) {
	ctx, watched := m.outages.Begin(ctx, s, long)
	defer func() { watched.End(err) }()
	if err = call(ctx); errors.Is(err, engine.ErrThrottled) {
		m.budgets.of(s).Throttled()
	}
	m.metrics.called(s.Service, operation, err)
	return err
}

// budgeted holds a listing's calls to the budget.
func (m *meter) budgeted(lister engine.Lister, s outage.Scope) listing.Func {
	return func(ctx context.Context, c engine.Collection, token string) (page engine.Page, err error) {
		if err := m.budgets.of(s).Wait(ctx); err != nil {
			return page, err
		}
		err = m.call(ctx, s, "list", false, func(ctx context.Context) (err error) {
			page, err = lister.List(ctx, c, token)
			return err
		})
		return page, err
	}
}
