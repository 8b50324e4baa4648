package sets

import (
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pontoon-dev/pontoon/test/world"
)

// killAfter lets n writes to ConfigMaps through, the last with its reply lost, and
// kills the controller while the next ones hang.
func killAfter(w *world.World, verb string, n int64, start func()) {
	var seen atomic.Int64
	dead := make(chan struct{})
	fired, mend := w.API.AddFault(world.APIFault{Status: http.StatusBadGateway, AfterActing: true, Match: func(c world.APICall) bool {
		if c.Verb != verb || c.Resource != "configmaps" {
			return false
		}
		count := seen.Add(1)
		if count > n {
			<-dead
		}
		return count == n
	}})
	defer mend()
	defer close(dead)
	start()
	w.Eventually(func() error {
		if fired() == 0 {
			return fmt.Errorf("only %d writes were sent", seen.Load())
		}
		return nil
	})
	w.Controller.Kill()
}

func TestKillLeavesNothingOrphaned(t *testing.T) {
	w := empower(suite.Exclusive(t))
	members := configMaps(40)
	partly := func(when string, low, high int) {
		if n := len(stored(t, w)); n <= low || n >= high {
			t.Fatalf("%d members exist after the kill in %s", n, when)
		}
	}
	killAfter(w, "patch", 20, func() { applySet(w, "shop", "", members...) })
	partly("mid-apply", 2, 40)

	// The spec no longer names what was made, so only the inventory can.
	killAfter(w, "delete", 4, func() {
		applySet(w, "shop", "", members[39])
		w.Controller.Start()
	})
	partly("mid-prune", 1, 30)

	set := applySet(w, "shop", "", members[38])
	w.Controller.Start()
	w.AwaitReady(set)
	same(t, "ConfigMaps", stored(t, w), "m0038*")
}

func TestOrphaningHoldsWhileTheWatchLags(t *testing.T) {
	w := empower(suite.Exclusive(t))
	set := w.AwaitReady(applySet(w, "shop", "", configMap("a", "")))
	w.Annotate(set, world.Interval, "1")

	// A re-check reads the set just when the garbage collector has been at it.
	var reads atomic.Int64
	collected := make(chan struct{})
	w.API.AddFault(world.APIFault{Match: func(c world.APICall) bool {
		if c.Verb == "get" && c.Resource == "desiredsets" {
			reads.Add(1)
			select {
			case <-collected:
			case <-t.Context().Done():
			}
		}
		return false
	}})
	w.Eventually(func() error {
		if reads.Load() == 0 {
			return errors.New("no re-check has begun")
		}
		return nil
	})
	release := w.API.HoldWatch("desiredsets")
	w.Kubectl("delete", "desiredset", "shop", "--cascade=orphan", "--wait=false")
	awaitText(w, set, "metadata.finalizers", "[pontoon.dev/members]")
	close(collected)
	w.Consistently(time.Second, func() error { _, err := w.TryGet(configMapRef(w, "a")); return err })
	release()
	w.AwaitGone(set)
	same(t, "ConfigMaps", stored(t, w), "a*")
}

func TestOtherClustersNeedTheOperatorsLeave(t *testing.T) {
	w := empower(suite.Exclusive(t))
	w.Controller.Start("--allow-remote-sets=false")
	w.AwaitReason(applySet(w, "shop", "kubeconfigSecretRef: {name: staging},", configMap("a", "")), "DependencyNotFound", "--allow-remote-sets")
	same(t, "ConfigMaps", stored(t, w))
}

func TestLargeSetIsQuietAndOutlivesItsCRD(t *testing.T) {
	w := empower(suite.Exclusive(t))
	apply := func() world.Object { return applySet(w, "shop", "writesPerSecond: 1000,", configMaps(1000)...) }
	set := w.AwaitReady(apply())
	calls := len(w.API.Calls())
	assertQuiet(t, w, set)
	if n := len(w.API.Calls()) - calls; n >= 1000 {
		t.Errorf("re-checks made %d calls, so they read members one by one", n)
	}

	crd := clusterRef(w, "apiextensions.k8s.io/v1", "CustomResourceDefinition", "desiredsets.pontoon.dev")
	writes := len(w.API.Writes())
	w.Delete(crd)
	w.AwaitGone(crd)
	if n := len(stored(t, w)); n != 1000 {
		t.Errorf("%d members outlived the CRD", n)
	}

	// A new set, of which the controller remembers nothing, finds them as it wants them.
	w.Pontoon("install", "--services=pubsub")
	if got := w.AwaitReady(apply()).Text("status.members"); got != "1000/1000" {
		t.Errorf("status.members = %s", got)
	}
	for _, call := range w.API.Writes()[writes:] {
		if call.Resource == "configmaps" {
			t.Fatalf("a member was written: %s", call)
		}
	}
	w.Kubectl("delete", "desiredset", "shop", "--cascade=orphan", "--wait=false")
}
