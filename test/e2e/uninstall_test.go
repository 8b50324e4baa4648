package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/pontoon-dev/pontoon/test/world"
)

func topicsCRD(w *world.World) world.Object {
	crd := w.Ref("apiextensions.k8s.io/v1", "CustomResourceDefinition", "pubsubtopics.pubsub.cnrm.cloud.google.com")
	crd.SetNamespace("")
	return crd
}

func crdRemovalDeletesNothing(t *testing.T, w *world.World) {
	topic := w.AwaitReady(w.Apply(ordersTopic))
	_, mend := w.API.AddFault(world.APIFault{Status: http.StatusForbidden, Match: func(c world.APICall) bool {
		return c.Verb == "get" && c.Resource == "customresourcedefinitions"
	}})
	w.Delete(topicsCRD(w))
	w.AwaitReason(topic, "DeleteFailed", "CRD cannot be read")
	mend()
	w.AwaitGone(topicsCRD(w))

	w.Pontoon("install", "--services=pubsub")
	w.AwaitReady(w.Apply(ordersTopic))
	wantWrites(t, w, 1)
}

// With the controller gone first, a CRD's deletion hangs on its objects' finalizers.
// Forcing it leaves those objects in storage, marked as deleted.
func crdReturnDeletesNothing(t *testing.T, w *world.World) {
	topic := w.AwaitReady(w.Apply(ordersTopic))
	w.Controller.Stop()
	time.Sleep(time.Second) // Kubernetes' timestamps are in seconds.
	w.Delete(topicsCRD(w))
	waitUntil(w, "the topic is being deleted", func() bool { return w.Get(topic).GetDeletionTimestamp() != nil })
	w.Patch(topicsCRD(w), `metadata: {finalizers: null}`)
	w.AwaitGone(topicsCRD(w))

	w.Pontoon("install", "--services=pubsub")
	w.Await(topic, func(world.Object) error { return nil })
	w.Controller.Start()
	w.AwaitGone(topic)
	namedTopic.want(t, w, 1)
}
