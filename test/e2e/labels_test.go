package e2e

import (
	"net/http"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestValidLabelsAreCopiedAndTheRestReported(t *testing.T) {
	w := suite.Parallel(t)
	topic := w.AwaitReady(w.Apply(`
apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
kind: PubSubTopic
metadata:
  name: orders
  labels:
    team: billing
    cost_centre: "42"
    Owner: sales
    app.version: two
    release: v1.2
    app.kubernetes.io/name: shop
`))

	want := map[string]any{"team": "billing", "cost_centre": "42", "managed-by-cnrm": "true"}
	if diff := cmp.Diff(want, w.Cloud.Get(ordersAddress).Field("labels")); diff != "" {
		t.Errorf("cloud labels (-want +got):\n%s", diff)
	}
	for _, key := range []string{"Owner", "app.version", "release"} {
		if event := w.AwaitEvent(topic, "", key); event.Type != "Warning" {
			t.Errorf("the event about %s is of type %s, want Warning", key, event.Type)
		}
	}
	w.AssertQuiet(topic, 3)
}

func TestOnlyOurOwnLabelsAreRemoved(t *testing.T) {
	w := suite.Parallel(t)
	topic := w.AwaitReady(w.Apply(ordersTopic))
	w.Cloud.Do(http.MethodPatch, ordersAddress, `{topic: {labels: {team: billing, audit: "yes"}}, updateMask: labels}`)
	writes := len(w.Cloud.Writes())
	w.AssertQuiet(topic, 1)
	if extra := w.Cloud.Writes()[writes:]; len(extra) > 0 {
		t.Errorf("a label of theirs, or the lack of managed-by-cnrm, was taken for a change: %v", extra)
	}

	w.Patch(topic, `metadata: {labels: {team: null}}`)
	w.Cloud.Await(ordersAddress, `labels: {team: null, audit: "yes", managed-by-cnrm: "true"}`)
}
