package controller

import (
	"cmp"
	"context"
	"errors"

	"github.com/prometheus/client_golang/prometheus"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/pontoon-dev/pontoon/internal/operator/shard"
	"github.com/pontoon-dev/pontoon/internal/watch"
	"github.com/pontoon-dev/pontoon/internal/watch/schedule"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// metrics has no label that holds an object's name or any of its values.
type metrics struct {
	r                               *reconciler
	passes, calls, drift, restarts  *prometheus.CounterVec
	wait                            *prometheus.HistogramVec
	checks                          *checkMetrics
	lateness                        prometheus.Histogram
	leader, objects, budget, parked *prometheus.Desc
	tripped                         *prometheus.Desc
}

func newMetrics(r *reconciler) *metrics {
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	seconds := []float64{.01, .05, .25, 1, 5, 15, 60, 300, 900}
	budgetLabels := []string{"provider", "credentials", "service"}
	return &metrics{
		r:        r,
		checks:   newCheckMetrics(r),
		passes:   counter("pontoon_passes_total", "Passes that reached a verdict.", "kind", "reason"),
		calls:    counter("pontoon_cloud_calls_total", "Engine calls that reach the cloud.", "service", "operation", "result"),
		drift:    counter("pontoon_drift_repairs_total", "Resources set back after an outside change.", "kind"),
		restarts: counter("pontoon_plugin_restarts_total", "Provider processes replaced.", "provider", "reason"),
		wait: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "pontoon_queue_wait_seconds", Help: "Time from being ready to run to running.", Buckets: seconds,
		}, []string{"priority"}),
		lateness: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "pontoon_recheck_lateness_seconds", Help: "Time from a re-check being due to its cloud call.", Buckets: seconds,
		}),
		leader:  prometheus.NewDesc("pontoon_leader", "1 on the replica that acts, and 0 on a standby.", []string{"shard"}, nil),
		objects: prometheus.NewDesc("pontoon_objects", "Objects by the reason of their Ready condition.", []string{"kind", "reason"}, nil),
		budget:  prometheus.NewDesc("pontoon_budget_qps", "The call budget in force; 0 is no limit.", budgetLabels, nil),
		tripped: prometheus.NewDesc("pontoon_guardrail_tripped", "1 while a Guardrail's breaker stops deletions.", []string{"guardrail"}, nil),
		parked:  prometheus.NewDesc("pontoon_budget_waiting", "Objects waiting for the call budget.", budgetLabels, nil),
	}
}

// publish serves the metrics until ctx ends.
func (m *metrics) publish(ctx context.Context) error {
	for _, c := range []prometheus.Collector{m.passes, m.calls, m.drift, m.restarts, m.wait, m.lateness, m.r.meter.outages, m.checks, m} {
		if err := ctrlmetrics.Registry.Register(c); err != nil {
			return err
		}
		defer ctrlmetrics.Registry.Unregister(c)
	}
	<-ctx.Done()
	return nil
}

func (m *metrics) started(v *schedule.Visit) {
	m.wait.WithLabelValues(v.Priority.String()).Observe(v.Waited.Seconds())
}

func (m *metrics) concluded(kind, reason string) { m.passes.WithLabelValues(kind, reason).Inc() }
func (m *metrics) drifted(kind string)           { m.drift.WithLabelValues(kind).Inc() }

func (m *metrics) pluginRestarted(provider, reason string) {
	m.restarts.WithLabelValues(provider, reason).Inc()
}

func (m *metrics) called(service, operation string, err error) {
	result := "error"
	switch {
	case err == nil, errors.Is(err, engine.ErrAbsent):
		result = "ok"
	case errors.Is(err, engine.ErrThrottled):
		result = "throttled"
	}
	m.calls.WithLabelValues(service, operation, result).Inc()
}

func (m *metrics) Describe(ch chan<- *prometheus.Desc) {
	ch <- m.leader
	ch <- m.objects
	ch <- m.budget
	ch <- m.parked
	ch <- m.tripped
}

// Collect has a standby report no objects, so that sums count each once.
func (m *metrics) Collect(ch chan<- prometheus.Metric) {
	name := cmp.Or(m.r.opts.Shard, shard.Default)
	if !m.r.cluster.Queue.Running() {
		ch <- prometheus.MustNewConstMetric(m.leader, prometheus.GaugeValue, 0, name)
		return
	}
	ch <- prometheus.MustNewConstMetric(m.leader, prometheus.GaugeValue, 1, name)
	for _, g := range m.r.guardrails.Known() {
		ch <- prometheus.MustNewConstMetric(m.tripped, prometheus.GaugeValue, float64(min(len(g.Status.Tripped), 1)), g.Name)
	}
	counts := map[[2]string]float64{}
	m.r.cluster.Kinds.Each(func(key watch.Key, _ *watch.Served, obj *watch.Object) {
		counts[[2]string{key.Kind.Kind, cmp.Or(obj.Reason, "New")}]++
	})
	for labels, n := range counts {
		ch <- prometheus.MustNewConstMetric(m.objects, prometheus.GaugeValue, n, labels[:]...)
	}
	for key, budget := range m.r.meter.budgets.snapshot() {
		qps, parked := budget.Overall()
		ch <- prometheus.MustNewConstMetric(m.budget, prometheus.GaugeValue, qps, key.provider, key.credentials, key.service)
		ch <- prometheus.MustNewConstMetric(m.parked, prometheus.GaugeValue, float64(parked), key.provider, key.credentials, key.service)
	}
}
