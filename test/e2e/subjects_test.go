package e2e

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
	"github.com/pontoon-dev/pontoon/test/world"
)

// A specimen is an object that tests of the lifecycle's guarantees start from.
type specimen struct {
	service, kind, name, spec string
	// collection is where the cloud keeps such resources, and create the method
	// that adds one.
	collection, create string
}

// One specimen for each way in which a resource is named and found again.
var (
	namedTopic = specimen{"pubsub", "PubSubTopic", "orders", `messageRetentionDuration: 86400s`, "/topics", http.MethodPut}
	// The server names a channel, which a label finds again.
	findableChannel = specimen{"monitoring", "MonitoringNotificationChannel", "pager",
		`type: email, labels: {email_address: oncall@example.com}`, "/notificationChannels", http.MethodPost}
	// The server names a group too, but nothing finds it. Its engine is DCL.
	unfindableGroup = specimen{"monitoring", "MonitoringGroup", "fleet",
		`displayName: Fleet, filter: 'resource.type="gce_instance"'`, "/groups", http.MethodPost}
	// A key is revealed once, and lives in a state Secret. It needs addRobot.
	oneTimeKey = specimen{"iam", "IAMServiceAccountKey", "robot-key",
		`serviceAccountRef: {external: "robot-one@${PROJECT}.iam.gserviceaccount.com"}`, "/keys", http.MethodPost}
	// A subscription's filter cannot change. It needs namedTopic.
	filteredSubscription = specimen{"pubsub", "PubSubSubscription", "invoicing",
		`topicRef: {name: orders}, filter: "attributes:a"`, "/subscriptions", http.MethodPut}
)

const invoicingAddress = "pubsub.googleapis.com/v1/projects/${PROJECT}/subscriptions/invoicing"

func addRobot(w *world.World) {
	w.Cloud.Do(http.MethodPost, "iam.googleapis.com/v1/projects/${PROJECT}/serviceAccounts", `{accountId: robot-one}`)
}

func (s specimen) called(name string) specimen { s.name = name; return s }
func (s specimen) with(spec string) specimen   { s.spec = spec; return s }

// manifest takes annotations as keys and values in turn.
func (s specimen) manifest(annotations ...string) string {
	var pairs []string
	for pair := range slices.Chunk(annotations, 2) {
		pairs = append(pairs, fmt.Sprintf("%s: %q", pair[0], pair[1]))
	}
	return fmt.Sprintf("\n---\napiVersion: %s.cnrm.cloud.google.com/v1beta1\nkind: %s\nmetadata: {name: %s, annotations: {%s}}\nspec: {%s}\n",
		s.service, s.kind, s.name, strings.Join(pairs, ", "), s.spec)
}

func (s specimen) inCloud(w *world.World) []string {
	return slices.DeleteFunc(w.Cloud.Resources(), func(address string) bool { return !strings.Contains(address, s.collection+"/") })
}

// want fails the test unless the cloud has n resources of the specimen's kind.
func (s specimen) want(t *testing.T, w *world.World, n int) {
	t.Helper()
	if got := s.inCloud(w); len(got) != n {
		t.Fatalf("the cloud has %d of %s, want %d: %v", len(got), s.kind, n, got)
	}
}

// calls returns the controller's writes with a method to the specimen's collection.
func (s specimen) calls(w *world.World, method string) []cloud.Request {
	return slices.DeleteFunc(w.Cloud.Writes(), func(r cloud.Request) bool {
		return r.Method != method || !strings.Contains(r.Path, s.collection)
	})
}

// disturb applies a fault to calls with a method to the specimen's collection.
func (s specimen) disturb(w *world.World, method string, f cloud.Fault) (remove func()) {
	f.Method, f.Pattern = method, "${PROJECT}.*"+s.collection
	return w.Cloud.AddFault(f)
}

// applyUnanswered applies the specimen, and returns once the cloud has made its
// resource and is holding the reply.
func (s specimen) applyUnanswered(w *world.World) (o world.Object, answer func()) {
	answer = s.disturb(w, s.create, cloud.Fault{DelayAfter: time.Hour, Times: 1})
	o = w.Apply(s.manifest())
	waitUntil(w, "the resource exists", func() bool { return len(s.inCloud(w)) > 0 })
	return o, answer
}

func waitUntil(w *world.World, what string, holds func() bool) {
	w.Eventually(func() error {
		if !holds() {
			return fmt.Errorf("still waiting until %s", what)
		}
		return nil
	})
}

// wantWrites fails the test unless the controller has made n writes to the project.
func wantWrites(t *testing.T, w *world.World, n int) {
	t.Helper()
	if writes := w.Cloud.Writes(); len(writes) != n {
		t.Fatalf("%d cloud writes, want %d: %v", len(writes), n, writes)
	}
}

// recheckTwice returns once a whole check of the object has run.
func recheckTwice(w *world.World, o world.Object) {
	w.Recheck(o)
	w.Recheck(o)
}

// nudge asks for a pass that makes no cloud call, and gives it some time.
func nudge(w *world.World, o world.Object) {
	w.Annotate(o, api.ReconcileNow, rand.Text())
	time.Sleep(time.Second)
}

func namespaceObject(w *world.World) world.Object {
	ns := w.Ref("v1", "Namespace", w.Namespace)
	ns.SetNamespace("")
	return ns
}

func removeAnnotation(w *world.World, o world.Object, key string) {
	w.Patch(o, fmt.Sprintf(`metadata: {annotations: {%s: null}}`, key))
}

func secretManifest(name, data string) string {
	return fmt.Sprintf("\n---\napiVersion: v1\nkind: Secret\nmetadata: {name: %s}\nstringData: {%s}\n", name, data)
}

func awaitSecret(t *testing.T, w *world.World, name string) *corev1.Secret {
	t.Helper()
	secret := &corev1.Secret{}
	w.Eventually(func() error {
		return w.Client.Get(t.Context(), client.ObjectKey{Namespace: w.Namespace, Name: name}, secret)
	})
	return secret
}

// awaitNewPlan waits for a plan whose ID is not old.
func awaitNewPlan(w *world.World, o world.Object, action, old string) string {
	return w.Await(o, func(now world.Object) error {
		if id := now.Text("status.plan.id"); id == "" || id == old || now.Text("status.plan.action") != action || !now.Ready().Current {
			return fmt.Errorf("the plan is %v, want a new one to %s; %s", now.Field("status.plan"), action, now.Ready())
		}
		return nil
	}).Text("status.plan.id")
}
