// Package controller runs the one lifecycle that every kind and engine shares. For each
// object it gathers facts, carries out the steps that they call for, and writes status;
// what is special about a kind comes only from its mapping.
//
// Programs that embed Pontoon call Setup with a controller-runtime manager.
package controller

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/runtime"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/pontoon-dev/pontoon/internal/install"
	"github.com/pontoon-dev/pontoon/internal/kind/catalog"
	"github.com/pontoon-dev/pontoon/internal/operator"
	"github.com/pontoon-dev/pontoon/internal/set"
	sets "github.com/pontoon-dev/pontoon/internal/set/reconciler"
	"github.com/pontoon-dev/pontoon/internal/text/digest"
	"github.com/pontoon-dev/pontoon/internal/watch"
	"github.com/pontoon-dev/pontoon/internal/watch/schedule"
	"github.com/pontoon-dev/pontoon/internal/watch/sweep"
	"github.com/pontoon-dev/pontoon/pkg/jitter"
)

// The reconciler holds what the passes over cloud objects share.
type reconciler struct {
	opts       Options
	log        logr.Logger
	cluster    *watch.Cluster
	tenants    *tenants
	guardrails *operator.Guardrails
	meter      *meter
	deletes    *deleteLimit
	metrics    *metrics
	random     *random
	// sweeper and feed are nil if they are off.
	sweeper *sweep.Sweeper[watch.Key]
	feed    *changeFeed
	// removed holds, by key, the last form of objects that went without being released.
	removed sync.Map
	// justSaved holds the keys of saved records that the watch may not have reported yet.
	justSaved sync.Map
	// digests and events are set before the queue runs.
	digests digest.Key
	events  events
}

func (r *reconciler) jitter() jitter.Generator {
	if r.opts.Jitter != nil {
		return r.opts.Jitter
	}
	return r.cluster.Kinds.Catalog().Jitter()
}

// A controller runs the watches and the queue, and gives each key to whichever part it is for.
type controller struct {
	objects  *reconciler
	operator *operator.Operator
	sets     *sets.Reconciler
	// watching is closed once the cluster's own objects and CRDs are known.
	watching chan struct{}
}

// Setup adds the controller to mgr. Its watches run on every replica, so that a
// standby is warm; passes run only on the leader.
func Setup(mgr manager.Manager, opts Options) error {
	opts = opts.withDefaults()
	r := &reconciler{
		opts: opts, log: mgr.GetLogger().WithName("pontoon"),
		deletes: &deleteLimit{perMinute: opts.MaxDeletesPerMinute}, random: &random{source: opts.Random},
	}
	r.metrics = newMetrics(r)
	clients, err := watch.NewClients(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	installer, err := install.Connect(mgr.GetConfig())
	if err != nil {
		return err
	}
	kinds, err := r.openCatalog()
	if err != nil {
		return err
	}
	c := &controller{objects: r, watching: make(chan struct{})}
	r.cluster = watch.New(watch.Options{
		Clients: clients, Catalog: kinds, Services: opts.Services, Shard: opts.Shard, Namespace: opts.Namespace,
		Schedule: schedule.Options[watch.Key]{Workers: opts.Workers, Drain: opts.DrainTimeout, Log: r.log, Visit: c.visit},
	})
	r.cluster.Observe(watch.Observer{Object: r.noteRemoval})
	r.sweeper = r.newSweeper()
	if r.feed, err = r.newChangeFeed(); err != nil {
		return errors.Join(err, kinds.Close())
	}
	c.operator = operator.New(r.cluster, installer, opts.Shard, r.log)
	r.tenants, r.meter = &tenants{configuration: c.operator}, newMeter(r.cluster.Queue, r.metrics)
	r.guardrails, c.operator.Guardrails.AbandonByDefault = c.operator.Guardrails, opts.AbandonByDefault
	c.sets = sets.New(sets.Options{
		Cluster: r.cluster, Log: r.log, Jitter: r.jitter, Concluded: r.metrics.concluded,
		Event: func(about runtime.Object, eventType, reason, message string) {
			r.events.Event(about, eventType, reason, message)
		},
		Keeper: &set.Keeper{
			Config: mgr.GetConfig(), HTTP: mgr.GetHTTPClient(), Dynamic: clients.Dynamic, Metadata: clients.Metadata,
			AllowRemote: opts.AllowRemoteSets, DefinitionAlive: clients.DefinitionAlive, Breakers: r.guardrails.CountPrune,
		},
	})
	return errors.Join(mgr.Add(everyReplica(c.watch)), mgr.Add(manager.RunnableFunc(c.lead)), mgr.AddReadyzCheck("watches", c.ready))
}

// openCatalog also checks the operator's own mappings against their providers,
// so that a faulty one stops the start instead of its first object.
func (r *reconciler) openCatalog() (*catalog.Catalog, error) {
	c, err := catalog.Open(catalog.Options{
		MappingDirs: r.opts.MappingDirs, PluginDirs: r.opts.PluginDirs, Backends: r.opts.Backends, DCL: r.opts.DCL,
		MaxPlugins: r.opts.MaxPlugins, PluginMemory: r.opts.PluginMemory,
		Log: r.log, OnPluginRestart: r.metrics.pluginRestarted,
	})
	if err != nil {
		return nil, err
	}
	entries, err := c.Select(r.opts.Services)
	for _, e := range entries {
		if err == nil && !e.Shipped {
			_, err = e.Kind(context.Background())
		}
	}
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// everyReplica is a Runnable that does not wait for leadership.
type everyReplica func(context.Context) error

func (f everyReplica) Start(ctx context.Context) error { return f(ctx) }
func (everyReplica) NeedLeaderElection() bool          { return false }

// watch keeps the caches and serves the metrics until ctx ends.
func (c *controller) watch(ctx context.Context) error {
	if c.objects.cluster.Start(ctx) != nil || c.operator.Wait(ctx) != nil {
		return nil // They fail only when ctx ends.
	}
	close(c.watching)
	return c.objects.metrics.publish(ctx)
}

func (c *controller) ready(*http.Request) error {
	select {
	case <-c.watching:
		return nil
	default:
		return errors.New("still listing namespaces, Secrets, CRDs and ServiceMappings")
	}
}

// lead runs passes until ctx ends and the applies in flight have drained.
func (c *controller) lead(ctx context.Context) (err error) {
	r := c.objects
	defer func() { _ = r.cluster.Kinds.Catalog().Close() }()
	if r.digests, err = c.operator.DigestKey(ctx, r.opts.Namespace); err != nil {
		return fmt.Errorf("loading the digest key: %w", err)
	}
	select {
	case <-c.watching:
	case <-ctx.Done():
		return nil
	}
	events, stop := newEvents(&coreclient.EventSinkImpl{Interface: r.cluster.Core.Events("")})
	defer stop()
	r.events = events
	go r.meter.outages.Report(ctx, r.log, r.cluster.Leases.Leases(r.opts.Namespace), r.opts.Shard)
	defer r.sweeper.Stop()
	go r.reportFallbacks(ctx)
	return r.cluster.Queue.Run(ctx, func() {
		c.operator.WakeAll()
		go r.feed.run(ctx)
	})
}

func (c *controller) visit(ctx context.Context, key watch.Key, v *schedule.Visit) schedule.Next {
	r := c.objects
	if !r.opts.Leading() {
		return schedule.Next{After: firstBackoff, Priority: v.Priority}
	}
	r.metrics.started(v)
	if next, isTask := c.operator.Visit(ctx, key); isTask {
		return next
	}
	leave, ok := r.cluster.Gate.Enter(key.Namespace)
	if !ok {
		return schedule.Next{}
	}
	defer leave()
	if sets.IsSet(key) {
		return c.sets.Visit(ctx, key, v)
	}
	return r.reconcile(ctx, key, v)
}
