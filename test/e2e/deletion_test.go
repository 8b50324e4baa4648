package e2e

import (
	"net/http"
	"slices"
	"testing"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
	"github.com/pontoon-dev/pontoon/test/world"
)

func TestOnlyAPolicyThatSaysDeleteDeletes(t *testing.T) {
	w := suite.Parallel(t)
	objects := map[string]world.Object{}
	for name, policy := range map[string]string{"capital": "Abandon", "padded": " abandon\n", "shouted": "DELETE", "misspelt": "abandn", "blank": ""} {
		objects[name] = w.Apply(namedTopic.called(name).manifest(api.DeletionPolicy, policy))
	}
	for _, o := range objects {
		w.Delete(w.AwaitReady(o))
	}
	w.AwaitGone(objects["capital"], objects["padded"], objects["shouted"])
	w.AwaitReason(objects["blank"], "DeleteFailed", api.DeletionPolicy)
	w.AwaitReason(objects["misspelt"], "DeleteFailed", api.DeletionPolicy, "abandn")
	w.AwaitEvent(objects["misspelt"], "InvalidAnnotation", "abandn")

	w.Annotate(objects["misspelt"], api.DeletionPolicy, "abandon")
	w.AwaitGone(objects["misspelt"])
	namedTopic.want(t, w, 4)
	if w.Cloud.Exists("pubsub.googleapis.com/v1/projects/${PROJECT}/topics/shouted") {
		t.Error("DELETE did not delete")
	}
}

func TestAChildIsDeletedByItsStoredIdentity(t *testing.T) {
	t.Parallel()
	instance := specimen{service: "sql", kind: "SQLInstance", name: "ledger",
		spec: `databaseVersion: POSTGRES_16, region: europe-west1, settings: {tier: db-custom-1-3840}`}
	database := specimen{service: "sql", kind: "SQLDatabase", name: "books", spec: `instanceRef: {name: ledger}`}
	for name, c := range map[string]struct {
		policy     string
		childFirst bool
	}{"child first": {"delete", true}, "parent first": {"delete", false}, "parent abandoned": {"abandon", false}} {
		t.Run(name, func(t *testing.T) {
			w := suite.Parallel(t)
			objects := w.ApplyAll(instance.manifest(api.DeletionPolicy, c.policy) + database.manifest())
			w.AwaitReady(objects...)
			const parent = "sqladmin.googleapis.com/sql/v1beta4/projects/${PROJECT}/instances/ledger"
			w.Cloud.Get(parent + "/databases/books")
			if c.childFirst {
				slices.Reverse(objects)
			}
			for _, o := range objects {
				w.Delete(o)
				w.AwaitGone(o)
			}
			if child, kept := w.Cloud.Exists(parent+"/databases/books"), w.Cloud.Exists(parent); child || kept != (c.policy == "abandon") {
				t.Errorf("the database exists: %t; the instance exists: %t", child, kept)
			}
		})
	}
}

func TestAFailedDeletionKeepsTheFinalizerAndAConfirmedOneReleasesIt(t *testing.T) {
	t.Parallel()
	for _, s := range []specimen{namedTopic, unfindableGroup} {
		t.Run(s.kind, func(t *testing.T) {
			w := suite.Parallel(t)
			o := w.AwaitReady(w.Apply(s.manifest()))
			mend := s.disturb(w, http.MethodGet, cloud.Fault{Status: http.StatusForbidden, Message: "no reading"})
			w.Delete(o)
			for _, next := range []cloud.Fault{
				{Status: http.StatusForbidden, Message: "no deleting"},
				{Status: http.StatusRequestTimeout, Message: "too slow"},
			} {
				w.AwaitReason(o, "DeleteFailed")
				following := s.disturb(w, http.MethodDelete, next)
				mend()
				mend = following
				w.AwaitReason(o, "DeleteFailed", next.Message)
			}
			s.want(t, w, 1)

			// The finalizer's removal fails too, so that a later pass could read again.
			fired, allow := w.API.AddFault(world.APIFault{Status: http.StatusInternalServerError, Match: func(c world.APICall) bool {
				return c.Write() && c.Name == s.name && len(s.inCloud(w)) == 0
			}})
			mend()
			waitUntil(w, "the deletion is confirmed", func() bool { return fired() > 0 })
			s.disturb(w, http.MethodGet, cloud.Fault{Status: http.StatusForbidden})
			allow()
			w.AwaitGone(o)
			s.want(t, w, 0)
		})
	}
}

// The provider takes a 403 about a key for the key's absence.
func TestAKeyThatMayNotBeDeletedIsNotCalledDeleted(t *testing.T) {
	w := suite.Parallel(t)
	key, _ := readyKey(t, w)
	oneTimeKey.disturb(w, http.MethodDelete, cloud.Fault{Status: http.StatusForbidden})
	w.Delete(key)
	w.AwaitReason(key, "DeleteFailed", "still there")
	if len(stateSecrets(t, w)) != 1 {
		t.Error("the state of a live key is gone")
	}

	// With reads forbidden too, nothing tells the key from one that is gone.
	w.Annotate(key, api.Mode, "paused")
	w.AwaitReason(key, "Paused")
	oneTimeKey.disturb(w, http.MethodGet, cloud.Fault{Status: http.StatusForbidden})
	removeAnnotation(w, key, api.Mode)
	w.AwaitGone(key)
	w.AwaitEvent(key, "DeletionUnconfirmed", key.Text("status.externalRef"))
}

func TestDependsOnOrdersCreationAndDeletion(t *testing.T) {
	w := suite.Parallel(t)
	follower := w.Apply(namedTopic.called("follower").manifest(api.DependsOn, "PubSubTopic/orders"))
	w.AwaitReason(follower, "DependencyNotFound", api.DependsOn, "orders")
	leader, answer := namedTopic.applyUnanswered(w)
	w.AwaitReason(follower, "DependencyNotReady", "orders")
	namedTopic.want(t, w, 1)
	answer()
	w.AwaitReady(follower)

	w.Delete(leader)
	w.AwaitReason(leader, "Deleting", "follower")
	namedTopic.want(t, w, 2)
	w.Delete(follower)
	w.AwaitGone(follower, leader)
	namedTopic.want(t, w, 0)
}

func TestADependsOnCycleDoesNotHoldDeletion(t *testing.T) {
	w := suite.Parallel(t)
	topics := w.ApplyAll(namedTopic.called("hen").manifest() + namedTopic.called("egg").manifest(api.DependsOn, "PubSubTopic/hen"))
	w.AwaitReady(topics...)
	w.Annotate(topics[0], api.DependsOn, "PubSubTopic/egg")
	w.Delete(topics...)
	w.AwaitGone(topics...)
	namedTopic.want(t, w, 0)
}

func TestDeletingAnObjectInMidCreationLeavesNothing(t *testing.T) {
	w := suite.Parallel(t)
	group, answer := unfindableGroup.applyUnanswered(w)
	w.Delete(group)
	answer()
	w.AwaitGone(group)
	unfindableGroup.want(t, w, 0)
}

func TestAStaleCacheDeletesNothing(t *testing.T) {
	w := suite.Exclusive(t)
	topics := w.ApplyAll(ordersTopic + namedTopic.called("paused").manifest())
	w.AwaitReady(topics...)

	mend := namedTopic.disturb(w, http.MethodDelete, cloud.Fault{Status: http.StatusForbidden})
	w.Delete(topics[0])
	w.AwaitReason(topics[0], "DeleteFailed")
	catchUp := w.API.HoldWatch("pubsubtopics")
	w.Annotate(topics[0], api.DeletionPolicy, "abandon")
	w.AwaitGone(topics[0])
	mend()
	catchUp()

	catchUp = w.API.HoldWatch("namespaces")
	w.Annotate(namespaceObject(w), api.Mode, "paused")
	reads := len(w.Cloud.Reads("/paused"))
	w.Delete(topics[1])
	waitUntil(w, "the deletion has been tried twice", func() bool {
		return len(w.Cloud.Reads("/paused")) > reads+1 || len(namedTopic.inCloud(w)) < 2
	})
	namedTopic.want(t, w, 2)
	catchUp()
	w.AwaitReason(topics[1], "Paused")
	w.Annotate(topics[1], api.DeletionPolicy, "abandon")
	removeAnnotation(w, namespaceObject(w), api.Mode)
}

// Each of these flags needs a restart, so they share one.
func TestAnOperatorsFlagsLimitDamage(t *testing.T) {
	shared := suite.Exclusive(t)
	shared.Controller.Start("--default-deletion-policy=abandon", "--max-deletes-per-minute=2", "--require-reference-consent")

	t.Run("resources are kept by default, and deleted only so fast", func(t *testing.T) {
		w := shared.For(t)
		plain := w.AwaitReady(w.Apply(ordersTopic))
		w.Delete(plain)
		w.AwaitGone(plain)
		wantWrites(t, w, 1)

		var doomed []world.Object
		for _, name := range []string{"one", "two", "three"} {
			doomed = append(doomed, w.Apply(namedTopic.called(name).manifest(api.DeletionPolicy, "delete")))
		}
		w.AwaitReady(doomed...)
		w.Delete(doomed[:2]...)
		w.AwaitGone(doomed[:2]...)
		w.Delete(doomed[2])
		w.AwaitReason(doomed[2], "Deleting", "limit of 2")
		w.Annotate(doomed[2], api.DeletionPolicy, "abandon")
		w.AwaitGone(doomed[2])
		namedTopic.want(t, w, 2)
	})

	t.Run("a reference into another namespace needs its consent", func(t *testing.T) {
		w, owner := shared.For(t), shared.For(t)
		owner.AwaitReady(owner.Apply(ordersTopic))
		subscription := w.Apply(subscriptionInto(owner))
		w.AwaitReason(subscription, "DependencyInvalid", api.AllowReferencesFrom, owner.Namespace)
		owner.Annotate(namespaceObject(owner), api.AllowReferencesFrom, w.Namespace+"-not, other")
		nudge(w, subscription)
		wantWrites(t, w, 0)

		owner.Annotate(namespaceObject(owner), api.AllowReferencesFrom, "other, "+w.Namespace)
		w.AwaitReady(subscription)
		removeAnnotation(owner, namespaceObject(owner), api.AllowReferencesFrom)
		w.AwaitReason(subscription, "DependencyInvalid")
	})
}
