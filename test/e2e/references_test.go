package e2e

import (
	"net/http"
	"testing"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/test/world"
)

// subscriptionInto refers to owner's topic, and is never woken by a timer.
func subscriptionInto(owner *world.World) string {
	return filteredSubscription.with(`topicRef: {name: orders, namespace: `+owner.Namespace+`}`).
		manifest(world.WatchTimeout, "86400", world.Interval, "86400")
}

func TestAReferenceCrossesNamespacesAndWakes(t *testing.T) {
	w := parallelWorld(t)
	owner := w.Neighbour()
	subscription := w.Apply(subscriptionInto(owner))
	w.AwaitReason(subscription, "DependencyNotFound", owner.Namespace+"/orders")
	owner.Apply(ordersTopic)
	w.AwaitReady(subscription)
	must(t, w.Cloud.Has(invoicingAddress, `topic: projects/`+owner.Project+`/topics/orders`))
}

func TestDependantsFollowATargetWithANewID(t *testing.T) {
	w := parallelWorld(t)
	objects := w.ApplyAll(ordersTopic + namedTopic.called("inbox").manifest() +
		filteredSubscription.with(`topicRef: {name: inbox}, deadLetterPolicy: {deadLetterTopicRef: {name: orders}}`).manifest() +
		filteredSubscription.called("bound").manifest())
	w.AwaitReady(objects...)
	target, follower, bound := objects[0], objects[2], objects[3]

	w.Annotate(target, api.DeletionPolicy, "abandon")
	w.Delete(target)
	w.AwaitGone(target)
	w.Apply(namedTopic.with(`resourceID: orders-2`).manifest())

	w.Cloud.Await(invoicingAddress, `deadLetterPolicy: {deadLetterTopic: "projects/${PROJECT}/topics/orders-2"}`)
	if now := w.AwaitReady(follower); now.GetGeneration() != 1 {
		t.Errorf("generation = %d, want the spec untouched", now.GetGeneration())
	}
	w.AwaitReason(bound, "UpdateFailed", "spec.topicRef", "new resource")
	if deletes := filteredSubscription.calls(w, http.MethodDelete); len(deletes) > 0 {
		t.Errorf("deleted: %v", deletes)
	}
}
