package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud/google"
	"github.com/pontoon-dev/pontoon/test/world"
)

// A ProviderConfig changes every namespace's credentials, and a CRD is everyone's,
// so these cases share a sandbox of their own, and run in order.
func TestCRDRemovalAndTenancy(t *testing.T) {
	t.Parallel()
	site := suite.Private(t, world.Options{Services: []string{"pubsub", "iam", "logging"}, Flags: []string{"--cloud-qps=0", "-v=4"}})
	// These come first, while no ProviderConfig denies them credentials.
	crdRemovalDeletesNothing(t, site)
	crdReturnDeletesNothing(t, site)
	for _, c := range []struct {
		name string
		run  func(*testing.T, *world.World)
	}{
		{"no call carries another tenant's token", tenantsStayApart},
		{"a namespace that is not listed gets nothing", unlistedGetsNothing},
		{"a tenant acts only as its own account", onlyOwnAccount},
		{"a context pauses and names the quota project", contextIsHonoured},
		{"credentials rotate and never fall back", credentialsRotate},
		{"a whole namespace goes", namespaceGoes},
		// This comes last, as its wildcard gives every namespace credentials.
		{"a wildcard does not stand in for a context", wildcardIsNoContext},
	} {
		t.Run(c.name, func(t *testing.T) { c.run(t, site.For(t)) })
	}
}

func accountOf(w *world.World) string { return "tenant@" + w.Project + ".iam.gserviceaccount.com" }

// configureTenant gives the namespace a ProviderConfig with a token in a Secret there.
func configureTenant(w *world.World, token, spec string) (config world.Object) {
	return w.ApplyAll(secretManifest("token", "token: "+token) + `
---
apiVersion: pontoon.dev/v1alpha1
kind: ProviderConfig
metadata: {name: "${NAMESPACE}"}
spec:
  provider: google
  secretSettings: [{setting: access_token, secretKeyRef: {namespace: "${NAMESPACE}", name: token, key: token}}]
  ` + spec)[1]
}

const ownNamespace = `namespaces: ["${NAMESPACE}"]`

func mayActAs(account string) string {
	return `serviceAccounts: [{namespace: "${NAMESPACE}", email: ` + account + `}]`
}

func applyContext(w *world.World, spec string) world.Object {
	return w.Apply(`
apiVersion: core.cnrm.cloud.google.com/v1beta1
kind: ConfigConnectorContext
metadata: {name: ` + api.ContextName + `}
spec: {` + spec + `}`)
}

// awaitConfigured returns once the controller has seen the ProviderConfig that gives
// the context its account. Watches of different kinds keep no order.
func awaitConfigured(w *world.World, context world.Object) {
	waitUntil(w, "the context is healthy", func() bool {
		now := w.Get(context)
		return now.Text("status.healthy") == "true" && now.Field("status.observedGeneration") == any(now.GetGeneration())
	})
}

// oneOfEachEngine returns a topic, a grant on it and a log exclusion.
func oneOfEachEngine(name string, annotations ...string) string {
	return namedTopic.called(name).manifest(annotations...) +
		specimen{service: "logging", kind: "LoggingLogExclusion", name: name, spec: `filter: severity<ERROR`}.manifest(annotations...) +
		specimen{service: "iam", kind: "IAMPolicyMember", name: name,
			spec: `resourceRef: {kind: PubSubTopic, name: ` + name + `}, role: roles/viewer, member: "user:ada@example.com"`}.manifest(annotations...)
}

func callsAs(t *testing.T, calls []cloud.Request, account string) {
	t.Helper()
	for _, call := range calls {
		if call.Principal != account && !strings.HasPrefix(call.Host, "iamcredentials.") {
			t.Fatalf("%s %s%s was made as %q, want %q", call.Method, call.Host, call.Path, call.Principal, account)
		}
	}
}

func tenantsStayApart(t *testing.T, a *world.World) {
	b := a.For(t)
	configureTenant(b, google.Token("broker@example.iam.gserviceaccount.com"), mayActAs(accountOf(b)))
	configureTenant(a, google.Token(accountOf(a)), ownNamespace)
	awaitConfigured(b, applyContext(b, "googleServiceAccount: "+accountOf(b)))
	tenants, objects := []*world.World{a, b}, map[*world.World][]world.Object{}
	for i := range 15 {
		for _, w := range tenants {
			objects[w] = append(objects[w], w.ApplyAll(oneOfEachEngine(fmt.Sprint("busy-", i), world.Interval, "1"))...)
		}
	}
	waitUntil(a, "each tenant has made 1,000 calls", func() bool { return min(len(a.Cloud.Calls()), len(b.Cloud.Calls())) >= 1000 })
	for _, w := range tenants {
		w.AwaitReady(objects[w]...)
		wantNoTrace(t, w, objects[w][:3], "ya29.")
		w.Delete(objects[w]...)
	}
	for _, w := range tenants {
		w.AwaitGone(objects[w]...)
		callsAs(t, w.Cloud.Calls(), accountOf(w))
	}
	calls := slices.Concat(a.Cloud.Calls(), b.Cloud.Calls())
	slices.SortFunc(calls, func(x, y cloud.Request) int { return x.Time.Compare(y.Time) })
	total := len(calls)
	if turns := len(slices.CompactFunc(calls, func(x, y cloud.Request) bool { return x.Principal == y.Principal })); turns < 100 {
		t.Errorf("the tenants took only %d turns in %d calls, which shows too little", turns, total)
	}
}

func unlistedGetsNothing(t *testing.T, w *world.World) {
	neighbour := w.For(t)
	configureTenant(neighbour, google.Token(accountOf(neighbour)), mayActAs(accountOf(neighbour)))
	awaitConfigured(neighbour, applyContext(neighbour, "googleServiceAccount: "+accountOf(neighbour)))
	topic := w.Apply(ordersTopic)
	w.AwaitReason(topic, "DependencyNotFound", "ProviderConfig", w.Namespace)
	w.Annotate(topic, api.UseProviderConfig, neighbour.Namespace)
	w.AwaitReason(topic, "DependencyNotFound", neighbour.Namespace)
	if calls := w.Cloud.Calls(); len(calls) > 0 {
		t.Fatalf("calls with no credentials granted: %v", calls)
	}

	removeAnnotation(w, topic, api.UseProviderConfig)
	configureTenant(w, google.Token(accountOf(w)), ownNamespace)
	w.AwaitReady(topic)
}

func onlyOwnAccount(t *testing.T, w *world.World) {
	victim := w.For(t)
	configureTenant(w, google.Token("broker@example.iam.gserviceaccount.com"), fmt.Sprintf(
		`serviceAccounts: [{namespace: %s, email: %s}, {namespace: %s, email: %s}]`, w.Namespace, accountOf(w), victim.Namespace, accountOf(victim)))
	awaitConfigured(victim, applyContext(victim, "googleServiceAccount: "+accountOf(victim)))
	topic := w.Apply(ordersTopic)
	w.AwaitReason(topic, "DependencyNotFound", "needs a ConfigConnectorContext")

	context := applyContext(w, "googleServiceAccount: "+accountOf(victim))
	w.AwaitReason(topic, "DependencyNotFound", accountOf(victim))
	waitUntil(w, "the context says why", func() bool { return strings.Contains(w.Get(context).Text("status.errors"), accountOf(victim)) })
	if calls := slices.Concat(w.Cloud.Calls(), victim.Cloud.Calls()); len(calls) > 0 {
		t.Fatalf("calls for a refused tenant: %v", calls)
	}

	applyContext(w, "googleServiceAccount: "+accountOf(w))
	w.AwaitReady(topic)
	applyContext(w, "actuationMode: Reconciling")
	w.AwaitReason(topic, "DependencyNotFound", accountOf(w), "restore it")
	callsAs(t, w.Cloud.Calls(), accountOf(w))
}

func wildcardIsNoContext(t *testing.T, w *world.World) {
	const shared = "shared@example.iam.gserviceaccount.com"
	early := w.For(t)
	own := configureTenant(w, google.Token("broker@example.iam.gserviceaccount.com"), mayActAs(accountOf(w)))
	configureTenant(early, google.Token(shared), `namespaces: ["*"]`)
	working := early.AwaitReady(early.Apply(ordersTopic))

	// Both namespaces are now listed, and neither has its context.
	w.Patch(own, fmt.Sprintf(`spec: {serviceAccounts: [{namespace: %s, email: %s}, {namespace: %s, email: %s}]}`,
		w.Namespace, accountOf(w), early.Namespace, accountOf(early)))
	topic := w.Apply(ordersTopic)
	w.AwaitReason(topic, "DependencyNotFound", "needs a ConfigConnectorContext")
	if calls := w.Cloud.Calls(); len(calls) > 0 {
		t.Fatalf("calls before the context came: %v", calls)
	}
	applyContext(w, "googleServiceAccount: "+accountOf(w))
	w.AwaitReady(topic)
	w.Delete(topic)
	w.AwaitGone(topic)
	callsAs(t, w.Cloud.Calls(), accountOf(w))
	namedTopic.want(t, w, 0)

	early.Patch(working, `spec: {messageRetentionDuration: 7200s}`)
	early.Cloud.Await(ordersAddress, `messageRetentionDuration: 7200s`)
	early.AwaitReady(working)
	applyContext(early, "googleServiceAccount: "+accountOf(early))
	early.AwaitReason(working, "DependencyNotFound", api.UseProviderConfig, own.GetName())
	before := early.Cloud.Calls()
	callsAs(t, before, shared)
	early.Annotate(working, api.UseProviderConfig, own.GetName())
	early.AwaitReady(working)
	early.Delete(working)
	early.AwaitGone(working)
	callsAs(t, early.Cloud.Calls()[len(before):], accountOf(early))
	namedTopic.want(t, early, 0)
}

func contextIsHonoured(t *testing.T, w *world.World) {
	configureTenant(w, google.Token(accountOf(w)), ownNamespace)
	awaitConfigured(w, applyContext(w, "requestProjectPolicy: BILLING_PROJECT, billingProject: demo"))
	objects := w.ApplyAll(oneOfEachEngine("orders"))
	w.AwaitReady(objects...)
	for _, call := range w.Cloud.Calls() {
		if call.UserProject != "demo" {
			t.Errorf("%s %s%s counts against %q", call.Method, call.Host, call.Path, call.UserProject)
		}
	}

	awaitConfigured(w, applyContext(w, "actuationMode: Paused"))
	calls := len(w.Cloud.Calls())
	w.Patch(objects[0], `spec: {messageRetentionDuration: 7200s}`)
	w.Delete(objects[1])
	nudge(w, objects[2])
	if extra := w.Cloud.Calls()[calls:]; len(extra) > 0 {
		t.Fatalf("calls while paused: %v", extra)
	}
	applyContext(w, "requestProjectPolicy: RESOURCE_PROJECT")
	w.Cloud.Await(ordersAddress, `messageRetentionDuration: 7200s`)
	w.AwaitGone(objects[1])
	for _, call := range w.Cloud.Calls()[calls:] {
		if call.UserProject != w.Project {
			t.Errorf("%s %s%s counts against %q", call.Method, call.Host, call.Path, call.UserProject)
		}
	}
}

func credentialsRotate(t *testing.T, w *world.World) {
	expired, secret := google.Token("old-"+accountOf(w)), w.Ref("v1", "Secret", "token")
	config := configureTenant(w, expired, ownNamespace)
	objects := w.ApplyAll(oneOfEachEngine("orders"))
	w.AwaitReady(objects...)
	w.Cloud.AddFault(cloud.Fault{Token: expired, Status: http.StatusForbidden, Message: expired + " has expired"})
	for _, o := range slices.Backward(objects) {
		w.Annotate(o, api.ReconcileNow, "expired")
		w.AwaitReason(o, "UpdateFailed", "403", "(sensitive) has expired")
	}
	wantNoTrace(t, w, objects, expired)
	w.Patch(secret, `stringData: {token: `+google.Token(accountOf(w))+`}`)
	w.AwaitReady(objects...)

	// Other credentials are open to the namespace, and yet never used.
	calls := len(w.Cloud.Calls())
	spare := w.Apply(`{apiVersion: pontoon.dev/v1alpha1, kind: ProviderConfig, metadata: {name: spare}, spec: {provider: google, ` + ownNamespace + `}}`)
	w.Patch(config, `spec: {namespaces: []}`)
	w.AwaitReason(objects[1], "DependencyNotFound", config.GetName(), "no other")
	w.Patch(config, `spec: {`+ownNamespace+`}`)
	w.AwaitReady(objects...)

	w.Delete(config)
	w.Recheck(objects[0])
	w.Get(config)
	w.Delete(objects...)
	w.AwaitGone(append(objects, config)...)
	w.Delete(spare)
	callsAs(t, w.Cloud.Calls()[calls:], accountOf(w))
	namedTopic.want(t, w, 0)
}

func namespaceGoes(t *testing.T, w *world.World) {
	config := configureTenant(w, google.Token("broker@example.iam.gserviceaccount.com"), mayActAs(accountOf(w)))
	context := applyContext(w, "googleServiceAccount: "+accountOf(w))
	addRobot(w)
	w.AwaitReady(w.ApplyAll(oneOfEachEngine("orders") + filteredSubscription.manifest() + oneTimeKey.manifest(api.DependsOn, "PubSubTopic/orders") +
		namedTopic.called("kept").manifest(api.DeletionPolicy, "abandon"))...)

	// Every deletion fails until the namespace has tried to take all that they need.
	mend := w.Cloud.AddFault(cloud.Fault{Method: http.MethodDelete, Status: http.StatusForbidden})
	w.Delete(namespaceObject(w))
	waitUntil(w, "the configuration is being deleted", func() bool {
		return w.Get(context).GetDeletionTimestamp() != nil && w.Get(w.Ref("v1", "Secret", "token")).GetDeletionTimestamp() != nil
	})
	mend()
	w.AwaitGone(namespaceObject(w))
	w.Delete(config)
	w.AwaitGone(config)

	callsAs(t, w.Cloud.Calls(), accountOf(w))
	left := slices.DeleteFunc(w.Cloud.Resources(), func(address string) bool {
		return strings.HasSuffix(address, w.Project) || strings.HasSuffix(address, ".gserviceaccount.com")
	})
	if len(left) != 1 || !strings.HasSuffix(left[0], "/topics/kept") {
		t.Errorf("left in the cloud: %v, want only the abandoned topic", left)
	}
}
