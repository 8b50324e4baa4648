package outage

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"github.com/prometheus/client_golang/prometheus"
	coordinationclient "k8s.io/client-go/kubernetes/typed/coordination/v1"

	"github.com/pontoon-dev/pontoon/internal/watch/bulletin"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// Bulletin is where a controller publishes its outages, and pontoon doctor reads them.
const Bulletin = bulletin.Bulletin[Outage]("outages")

// ProjectOf returns what a resource's quotas and outages go by: its Google project,
// Azure subscription or AWS region. It is "" for one that is in none. level is as in a Scope.
func ProjectOf(id engine.Identity) (project, level string) {
	if project := id.Values["project"]; project != "" {
		return strings.TrimPrefix(project, "projects/"), ""
	}
	for _, path := range []string{id.Ref, id.Values["parent"]} {
		segments := strings.Split(path, "/")
		for _, in := range []struct{ collection, level string }{{"projects", ""}, {"subscriptions", "subscription"}} {
			if i := slices.Index(segments, in.collection); i >= 0 && i+1 < len(segments) {
				return segments[i+1], in.level
			}
		}
	}
	if region := id.Values["region"]; region != "" {
		return region, "region"
	}
	return "", ""
}

// Report judges every scope once a second until ctx ends. It logs each outage's start
// and end, and publishes the outages on the shard's Lease.
func (m *Monitor) Report(ctx context.Context, log logr.Logger, leases coordinationclient.LeaseInterface, shard string) {
	changed := make(chan struct{}, 1)
	tell := m.Changed
	m.Changed = func(o Outage, over bool) {
		tell(o, over)
		keys := []any{"provider", o.Provider, "credentials", o.Credentials, "service", o.Service, "project", o.Project, "status", o.Status}
		if over {
			log.Info("An outage is over", append(keys, "lasted", time.Since(o.Since).Round(time.Second).String())...)
		} else {
			log.Error(nil, "Outage: "+o.String(), keys...)
		}
		select {
		case changed <- struct{}{}:
		default:
		}
	}
	// A slow API server must not hold up the judging, which lowers budgets.
	go m.publish(ctx, log, changed, func() error { return Bulletin.Publish(ctx, leases, shard, m.All()) })
	for ticks := time.Tick(time.Second); ; m.Update() {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
	}
}

// publish makes no request while all is well. An earlier process's report expires by itself.
func (m *Monitor) publish(ctx context.Context, log logr.Logger, changed <-chan struct{}, write func() error) {
	var renew <-chan time.Time
	for {
		select {
		case <-changed:
		case <-renew:
		case <-ctx.Done():
			return
		}
		switch err := write(); {
		case err != nil && ctx.Err() == nil:
			log.Error(err, "Cannot publish the outages for pontoon doctor")
			renew = time.After(bulletin.RenewEvery / 4)
		case len(m.All()) > 0:
			renew = time.After(bulletin.RenewEvery)
		default:
			renew = nil
		}
	}
}

func outageMetric() *prometheus.Desc {
	return prometheus.NewDesc("pontoon_cloud_outage", "1 while a service keeps failing in a project.",
		[]string{"provider", "credentials", "service", "project", "status"}, nil)
}

// Describe implements prometheus.Collector.
func (m *Monitor) Describe(ch chan<- *prometheus.Desc) { ch <- outageMetric() }

// Collect implements prometheus.Collector.
func (m *Monitor) Collect(ch chan<- prometheus.Metric) {
	desc := outageMetric()
	for _, o := range m.All() {
		ch <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, 1, o.Provider, o.Credentials, o.Service, o.Project, string(o.Status))
	}
}
