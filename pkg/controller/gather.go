package controller

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/external"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/kind/catalog"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/internal/operator/tenancy"
	"github.com/pontoon-dev/pontoon/internal/watch"
	"github.com/pontoon-dev/pontoon/internal/watch/schedule"
	"github.com/pontoon-dev/pontoon/pkg/jitter"
)

// gather collects what is known of an object, all from memory. It returns nil
// if there is nothing to look at yet.
func (r *reconciler) gather(ctx context.Context, key watch.Key, v *schedule.Visit) (*reconciliation, schedule.Next) {
	served := r.cluster.Kinds.Get(key.Kind)
	if served == nil || served.Store.Wait(ctx) != nil {
		return nil, schedule.Next{}
	}
	r.reportRemoval(served, key)
	entry, found := r.cluster.Index.Current(key)
	if found == nil {
		return nil, schedule.Next{}
	}
	ns := r.namespaceOf(key)
	switch {
	case ns == nil:
		entry.TakeSlot().Leave()
		r.cluster.Index.Declare(key, nil, false)
		return nil, schedule.Next{}
	case r.cluster.Gate != nil && !served.Store.Complete(key.Namespace):
		return nil, schedule.Next{After: jitter.Around(100 * time.Millisecond), Priority: v.Priority}
	}
	c := &reconciliation{reconciler: r, key: key, visit: v, entry: entry, found: found}
	c.lookups = lookups{reconciler: r, key: key, namespace: ns}
	c.calls = calls{of: c, slot: entry.TakeSlot()}
	c.calls.reserved = c.calls.slot != nil
	c.secrets, c.timer = secrets{of: c}, timer{of: c}
	c.writer = writer{of: c, served: served, current: found}
	if err := c.load(ctx, served, ns); err != nil {
		// This release must not overwrite a status that it cannot read.
		c.end()
		r.log.Error(err, "Leaving an object alone", "object", key.String())
		c.writer.event(lifecycle.Event{Warning: true, Reason: api.ReasonUpdateFailed, Message: err.Error()})
		return nil, schedule.Next{After: r.jitter().WatchJitteredTimeout(), Priority: schedule.Retry}
	}
	return c, schedule.Next{}
}

// namespaceOf returns nil, and has the object woken when that changes, if its namespace is not
// known. One that was forced away leaves objects behind, and the API server takes no write to those.
func (r *reconciler) namespaceOf(key watch.Key) *watch.Namespace {
	if ns := r.cluster.Namespaces.Get("", key.Namespace); ns != nil {
		return ns
	}
	r.cluster.Index.Watch(key, watch.CoreKey(watch.KindNamespace, "", key.Namespace))
	ns := r.cluster.Namespaces.Get("", key.Namespace)
	if ns == nil {
		r.log.Info("Leaving an object alone until its namespace exists", "object", key.String())
	}
	return ns
}

// load fills the facts. A fault that can be reported in status becomes the pass's failure.
func (c *reconciliation) load(ctx context.Context, served *watch.Served, ns *watch.Namespace) error {
	touched := c.entry.Touched.Swap(false)
	touched = useMapping(c.entry, served.Entry()) || touched
	c.session = external.Session{Entry: c.entry.Mapped, Around: c.calls.around}
	obj, status, err := c.found.Decode()
	if err != nil {
		return err
	}
	c.session.Input = kind.Input{Object: obj, NamespaceAnnotations: ns.Annotations}
	c.writer.stored, c.writer.annotation = status, obj.Annotations[api.IdentityAnnotation]
	f := &c.facts
	if *f, err = external.Facts(c.key.String(), obj, &status, c.entry.Memory); err != nil && status.Record != nil {
		return err
	}
	f.Now, f.Token, f.Digests = c.opts.Clock.Now(), c.random.token(), c.digests
	f.Namespace = lifecycle.Namespace{UID: ns.UID, Younger: ns.Created.After(obj.CreationTimestamp.Time)}
	c.timer.advance()
	f.Object.Touched, f.Object.TimerDue = touched, !c.entry.Due.IsZero() && !f.Now.Before(c.entry.Due)
	f.Settings, f.Object.BadSettings = api.ParseSettings(obj.Annotations, ns.Annotations, c.opts.AbandonByDefault)
	f.Settings.CheckLabels(obj.Labels, ns.Labels)
	f.Object.Editor, f.Object.Saved = c.found.Editor, predecessors{c}.hasSaved()
	for _, dependant := range c.cluster.Index.Dependants(c.key) {
		f.Object.DependantKinds = append(f.Object.DependantKinds, dependant.Kind.String())
	}
	if err != nil {
		f.Pass.Failure = badRecord(err)
	} else {
		f.Pass.Failure = c.loadKind(ctx)
	}
	versions := &f.Object.Versions
	versions.Outputs, versions.OutputMissing = c.secrets.watchOutputs(c.found.Ready)
	versions.Meta, versions.Whole = strconv.FormatUint(c.found.Meta, 16), wholeVersion(c.found, versions.Outputs)
	if obj.Annotations[api.ReconcileNow] != "" {
		versions.Poke = strconv.FormatUint(c.found.Poke, 16)
	}
	return nil
}

func (c *reconciliation) loadKind(ctx context.Context) (err error) {
	f := &c.facts
	if c.session.Kind, err = c.session.Entry.Kind(ctx); err != nil {
		return err
	}
	f.Kind, f.Status.Recorded = c.session.Kind.Info(), kind.RecordedFields(c.session.Kind)
	f.Guard(c.guardrails.All(ctx))
	if c.lookups.provider = f.Kind.Provider; f.Kind.Shared {
		c.session.Held = c.rivals().held
	}
	if f.Kind.Provider == tenancy.Google {
		c.lookups.context, err = c.tenants.Context(ctx, c.key.Namespace)
	}
	f.Namespace.Silenced = c.lookups.context != nil && c.lookups.context.Spec.ActuationMode == "Paused"
	return err
}

// useMapping fixes the kind for one pass, and reports whether its mapping has been edited.
// Nothing that was concluded under the old one is then relied on.
func useMapping(e *watch.Entry, current *catalog.Entry) (edited bool) {
	switch {
	case e.Mapped == current:
	case e.Mapped == nil || current.Applied == "":
		e.Mapped = current
	case e.Memory.Unfinished.Unsaved == nil: // What is yet to be stored may be readable only by the provider that wrote it.
		if e.Mapped.Backend != current.Backend {
			e.Memory, e.SavedState = lifecycle.Memory{Visited: e.Memory.Visited, Outputs: e.Memory.Outputs}, 0
		}
		e.Mapped, e.Memory.Settled = current, ""
		return true
	}
	return false
}

func wholeVersion(obj *watch.Object, outputs uint64) uint64 {
	var text []byte
	for _, n := range []uint64{obj.Meta, obj.Status, uint64(obj.Generation), outputs} {
		text = binary.LittleEndian.AppendUint64(text, n)
	}
	return watch.Sum(text)
}

// connect chooses the object's credentials, and with them its budget.
func (c *reconciliation) connect(ctx context.Context) (api.Binding, error) {
	f, s := &c.facts, &c.session
	configs, err := c.tenants.ProviderConfigs(ctx)
	if err != nil {
		return api.Binding{}, err
	}
	request := tenancy.Request{
		Provider: f.Kind.Provider, Namespace: c.key.Namespace, NamespaceLabels: c.lookups.namespace.Labels,
		Wanted: f.Settings.ProviderConfig, NeedsConfig: f.Kind.NeedsProviderConfig, Configs: configs, Context: c.lookups.context,
	}
	if f.Status.Record.IsClaimed() {
		request.Bound = new(f.Status.Record.Binding)
	}
	grant, err := tenancy.Choose(request)
	if err != nil {
		return api.Binding{}, lifecycle.WaitFor(api.ReasonDependencyNotFound, "%v", err)
	}
	s.Credentials, err = grant.Credentials(func(ref api.SecretKeyRef) ([]byte, error) {
		value, err := c.lookups.value(ctx, watch.CoreKey(watch.KindSecret, ref.Namespace, ref.Name), ref.Key)
		s.Secrets = append(s.Secrets, string(value))
		return value, err
	})
	if err != nil {
		return api.Binding{}, err
	}
	s.Input.Grant = grant.ForKind(s.Credentials)
	c.tenants.noteAccount(grant.Binding, s.Credentials)
	qps, set := grant.QPS(f.Kind.Service)
	if !set {
		if qps = c.opts.CloudQPS; qps > 0 && f.Kind.QPS > 0 {
			qps = f.Kind.QPS
		}
	}
	c.calls.budget = c.meter.budgets.get(budgetKey{f.Kind.Provider, s.Credentials.Name, f.Kind.Service}, qps)
	return grant.Binding, nil
}

// warn reports faults that do not stop the pass, once for each edit.
func (c *reconciliation) warn() {
	f, gvk, obj := &c.facts, c.session.Entry.GVK, c.session.Input.Object
	if r := &f.Status.Record; f.Status.Trusted && r.Inputs == f.Spec.Inputs && r.Meta == f.Object.Versions.Meta {
		return
	}
	annotations := slices.Clone(f.Settings.Warnings)
	_, intervalErr := c.jitter().JitteredReenqueue(gvk, obj)
	_, timeoutErr := c.jitter().WatchJitteredTimeoutFor(gvk, obj)
	for _, err := range []error{intervalErr, timeoutErr} {
		if err != nil {
			annotations = append(annotations, err.Error())
		}
	}
	spec := f.Spec.Desired.Warnings()
	all := watch.Sum(fmt.Append(nil, annotations, spec))
	if all == c.entry.Warned {
		return
	}
	c.entry.Warned = all
	for _, warning := range annotations {
		c.writer.event(lifecycle.Event{Warning: true, Reason: api.EventInvalidAnnotation, Message: warning})
	}
	for _, warning := range spec {
		c.writer.event(lifecycle.Event{Warning: true, Reason: api.EventSpecWarning, Message: warning})
	}
}
