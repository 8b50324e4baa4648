package sets

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/pontoon-dev/pontoon/test/world"
)

const topics = "pubsub.googleapis.com/v1/projects/${PROJECT}/topics/"

func TestDocumentedSetLivesAndDies(t *testing.T) {
	w := suite.Parallel(t)
	set := w.AwaitReady(last(w.ApplyAll(block(t, "sets.md", "yaml", 0))))
	w.Cloud.Await(topics+"orders", "labels: {team: billing}")
	topic := w.Get(w.Ref("pubsub.cnrm.cloud.google.com/v1beta1", "PubSubTopic", "orders"))
	if topic.Ready().Status != "True" || topic.GetOwnerReferences() != nil || set.Text("status.members") != "2/2" {
		t.Errorf("the topic has %s and the owners %v; the set counts %s", topic.Ready(), topic.GetOwnerReferences(), set.Text("status.members"))
	}
	assertQuiet(t, w, set)

	// Only the timer tells of a ConfigMap's drift.
	w.Annotate(set, world.Interval, "1")
	settings := configMapRef(w, "settings")
	for range 2 {
		w.Patch(settings, "data: {topic: other, extra: theirs}")
		if got := awaitText(w, settings, "data.topic", "orders").Text("data.extra"); got != "theirs" {
			t.Errorf("another's field became %q", got)
		}
	}
	w.Delete(settings)
	awaitText(w, settings, "data.topic", "orders")

	w.Delete(set)
	w.AwaitGone(set)
	same(t, "ConfigMaps", stored(t, w))
	same(t, "cloud resources", w.Cloud.Resources())
}

func TestSetHasOnlyItsServiceAccountsRights(t *testing.T) {
	w := suite.Parallel(t)
	other := w.Neighbour()
	set := applySet(w, "shop", "", configMap("a", ""))
	w.AwaitReason(set, "UpdateFailed", "forbidden", "system:serviceaccount:"+w.Namespace+":default")

	w.ApplyAll(strings.Replace(block(t, "sets.md", "yaml", 0), "name: shop", "name: documented", 1))
	applySet(w, "shop", "serviceAccountName: deployer,", configMap("a", ""), configMap("b, namespace: "+other.Namespace, ""))
	w.AwaitReason(set, "UpdateFailed", "forbidden", ":deployer", other.Namespace)
	w.Get(configMapRef(w, "a"))
	same(t, "the neighbour's ConfigMaps", stored(t, other))

	w.AwaitReady(applySet(w, "shop", "serviceAccountName: deployer,", configMap("a", "")))
	w.Patch(set, "spec: {serviceAccountName: nobody}")
	w.Delete(set)
	w.AwaitReason(set, "DeleteFailed", "forbidden", ":nobody")
	w.Patch(set, "spec: {serviceAccountName: deployer}")
	w.AwaitGone(set, configMapRef(w, "a"))
}

func TestErrorsComeTogetherAndStopPruning(t *testing.T) {
	w := empower(suite.Parallel(t))
	set := w.AwaitReady(applySet(w, "shop", "", configMap("old", "")))
	applySet(w, "shop", "allowedKinds: [ConfigMap, Widget.example.com],", configMap("good", ""), configMap("typo", "dta: {}"), configMap("good", ""),
		"{apiVersion: v1, kind: Secret, metadata: {name: s}}", "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}}", "{apiVersion: v1, kind: ConfigMap}")
	w.AwaitReason(set, "UpdateFailed", "typo", ".dta", "declared twice", "not among the allowed kinds", "is its CRD installed", "spec.resources[5]: metadata.name")
	same(t, "ConfigMaps", stored(t, w), "good*", "old*")

	w.AwaitReady(applySet(w, "shop", "", configMap("good", "")))
	same(t, "ConfigMaps", stored(t, w), "good*")
}

func TestMemberIsListedUntilItIsGone(t *testing.T) {
	w := empower(suite.Parallel(t))
	set := w.AwaitReady(applySet(w, "shop", "", configMap("base", ""),
		configMap("held, finalizers: [example.com/hold], annotations: {pontoon.dev/depends-on: ConfigMap/base}", "")))
	applySet(w, "shop", "")
	says(t, w.AwaitReason(set, "Updating", "held: is being deleted").Text("status.inventory"), "held", "base", "version:1")
	same(t, "ConfigMaps", stored(t, w), "base*", "held*")

	w.Patch(configMapRef(w, "held"), "metadata: {finalizers: null}")
	if groups := w.AwaitReady(set).Field("status.inventory.groups"); groups != nil {
		t.Errorf("still listed: %v", groups)
	}
	same(t, "ConfigMaps", stored(t, w))
}

func TestAnotherSetsMemberIsRefusedUntilReleased(t *testing.T) {
	w := empower(suite.Parallel(t))
	w.Apply(configMap("shared", "data: {by: hand}"))
	w.AwaitReady(applySet(w, "first", "", configMap("shared", "data: {by: first}")))
	second := applySet(w, "second", "", configMap("shared", "data: {by: second}"))
	w.AwaitReason(second, "ManagementConflict", "DesiredSet "+w.Namespace+"/first")
	w.Delete(second)
	w.AwaitGone(second)
	shared := awaitText(w, configMapRef(w, "shared"), "data.by", "first")

	w.Annotate(shared, "pontoon.dev/prune", "false")
	w.AwaitReady(applySet(w, "first", ""))
	w.AwaitReady(applySet(w, "second", "", configMap("shared", "data: {by: second}")))
	if awaitText(w, shared, "data.by", "second").GetUID() != shared.GetUID() {
		t.Error("the member was deleted on its way between sets")
	}
}

func TestWaysToKeepMembers(t *testing.T) {
	w := empower(suite.Parallel(t))
	w.AwaitReady(applySet(w, "shop", "prune: false,", configMap("a", ""), configMap("b", "")))
	set := w.AwaitReason(applySet(w, "shop", "prune: false,", configMap("a", "")), "UpToDate", "pruning is off")
	same(t, "with pruning off", stored(t, w), "a*", "b*")
	w.Delete(set)
	w.AwaitGone(set)
	same(t, "after the set", stored(t, w), "a", "b")

	w.AwaitReady(applySet(w, "shop", "", configMap("a", "")))
	w.Annotate(set, world.DeletionPolicy, "keep")
	w.Delete(set)
	w.AwaitReason(set, "DeleteFailed", "deletion-policy", "abandon")
	w.Annotate(set, world.DeletionPolicy, "Abandon")
	w.AwaitGone(set)
	same(t, "after abandoning", stored(t, w), "a", "b")
}

func TestNamespaceOutlivesWhatStaysInIt(t *testing.T) {
	w := empower(suite.Parallel(t))
	namespace := func(name string) string { return "{apiVersion: v1, kind: Namespace, metadata: {name: " + name + "}}" }
	kept := w.Namespace + "-kept"
	set := w.AwaitReady(applySet(w, "shop", "defaultNamespace: "+kept+",",
		configMap(`precious, annotations: {pontoon.dev/prune: "false"}`, ""), namespace(kept), namespace(w.Namespace)))
	w.Delete(set)
	w.AwaitGone(set)
	for _, name := range []string{kept, w.Namespace} {
		if o := w.Get(clusterRef(w, "v1", "Namespace", name)); o.GetDeletionTimestamp() != nil || o.GetAnnotations()[mark] != "" {
			t.Errorf("%s was not released: %v", o, o.Object["metadata"])
		}
	}
	precious := configMapRef(w, "precious")
	precious.SetNamespace(kept)
	w.Get(precious)
}

func TestImmutableMemberIsReplacedOnlyOnRequest(t *testing.T) {
	w := empower(suite.Parallel(t))
	frozen := func(data string) string { return configMap("frozen", "immutable: true, data: {"+data+"}") }
	set := w.AwaitReady(applySet(w, "shop", "", frozen("a: one")))
	applySet(w, "shop", "", frozen("a: two"))
	w.AwaitReason(set, "UpdateFailed", "immutable")
	applySet(w, "shop", "replaceKinds: [ConfigMap],", frozen("not a key: two"))
	w.AwaitReason(set, "UpdateFailed", "not a key")
	if got := w.Get(configMapRef(w, "frozen")).Text("data.a"); got != "one" {
		t.Errorf("a mistake left the value %q", got)
	}
	w.AwaitReady(applySet(w, "shop", "replaceKinds: [ConfigMap],", frozen("a: two")))
	awaitText(w, configMapRef(w, "frozen"), "data.a", "two")
}

func TestPauseHoldsEditsAndDeletion(t *testing.T) {
	w := empower(suite.Parallel(t))
	set := w.AwaitReady(applySet(w, "shop", "", configMap("a", "")))
	w.AwaitReason(applySet(w, "shop", "paused: true,", configMap("b", "")), "Paused", "spec.paused")
	w.Delete(set)
	w.AwaitReason(set, "Paused")
	same(t, "while paused", stored(t, w), "a*")
	w.Patch(set, "spec: {paused: false}")
	w.AwaitGone(set)
	same(t, "once resumed", stored(t, w))
}

func TestWritesKeepToTheRateLimit(t *testing.T) {
	w := empower(suite.Parallel(t))
	set := applySet(w, "shop", "writesPerSecond: 2,", configMaps(8)...)
	w.AwaitReady(set)
	writes := slices.DeleteFunc(w.API.Writes(), func(c world.APICall) bool { return c.Resource != "configmaps" })
	// Two go at once, and six take three seconds. A slow machine only adds to that.
	if took := writes[len(writes)-1].Time.Sub(w.API.Calls()[0].Time); len(writes) != 8 || took.Seconds() < 2.9 {
		t.Errorf("%d writes took %s", len(writes), took)
	}
}

func TestEditWhoseReplyWasLostCanBeTakenBack(t *testing.T) {
	w := empower(suite.Parallel(t))
	set := w.AwaitReady(applySet(w, "shop", "", configMap("a", "data: {v: old}")))
	w.API.AddFault(world.APIFault{Status: http.StatusBadGateway, AfterActing: true, Match: func(c world.APICall) bool {
		return c.Resource == "configmaps" && strings.Contains(c.Body, `"new"`)
	}})
	applySet(w, "shop", "", configMap("a", "data: {v: new}"))
	awaitText(w, configMapRef(w, "a"), "data.v", "new")
	applySet(w, "shop", "", configMap("a", "data: {v: old}"))
	w.AwaitReady(set)
	awaitText(w, configMapRef(w, "a"), "data.v", "old")
}

func TestCustomResourcesMapCanBeEmptied(t *testing.T) {
	w := empower(suite.Parallel(t))
	inner := func(labels string) string {
		return "{apiVersion: pontoon.dev/v1alpha1, kind: DesiredSet, metadata: {name: inner}, spec: {resources: [], labels: " + labels + "}}"
	}
	w.AwaitReady(applySet(w, "shop", "", inner("{team: web}")))
	w.AwaitReady(applySet(w, "shop", "", inner("{}")))
	awaitText(w, w.Ref("pontoon.dev/v1alpha1", "DesiredSet", "inner"), "spec.labels", "map[]")
}

func TestSetWaitsForItsCRDAndForReadiness(t *testing.T) {
	w := empower(suite.Parallel(t))
	group := w.Namespace + ".example.com"
	set := applySet(w, "shop", "",
		fmt.Sprintf("{apiVersion: %s/v1, kind: Widget, metadata: {name: w, annotations: {pontoon.dev/ready-when: status.health=green}}}", group),
		definition(group, "v1", "Widget", "widgets", "Namespaced"),
		`{apiVersion: v1, kind: LimitRange, metadata: {name: stored-in-another-form}, spec: {limits: [{type: Container, max: {cpu: "0.5"}}]}}`)
	w.AwaitReason(set, "Updating", "waits for status.health=green")
	w.Patch(w.Ref(group+"/v1", "Widget", "w"), "status: {health: green}")
	w.AwaitReady(set)
	assertQuiet(t, w, set)
	w.Delete(set)
	w.AwaitGone(set, clusterRef(w, "apiextensions.k8s.io/v1", "CustomResourceDefinition", "widgets."+group))
}

// definition is a CRD that takes any fields.
func definition(group, version, kind, plural, scope string) string {
	return fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: %[4]s.%[1]s},
  spec: {group: %[1]s, scope: %[5]s, names: {kind: %[3]s, plural: %[4]s}, versions: [{name: %[2]s, served: true, storage: true,
  schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}`, group, version, kind, plural, scope)
}
