package e2e

import (
	"errors"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/pontoon-dev/pontoon/test/world"
)

// Many tests pass by seeing no call. This one shows that the harness would have seen one.
func TestHarnessSeesAndDisturbsTheController(t *testing.T) {
	w := suite.Exclusive(t)
	isStatusWrite := func(c world.APICall) bool { return c.Write() && c.Subresource == "status" && c.Name == "orders" }
	fired, _ := w.API.AddFault(world.APIFault{Match: isStatusWrite, Status: http.StatusInternalServerError, Times: 1})

	topic := w.AwaitReady(w.Apply(ordersTopic))
	if fired() != 1 || !slices.ContainsFunc(w.API.Writes(), isStatusWrite) {
		t.Errorf("the fault fired %d times among the writes %v", fired(), w.API.Writes())
	}
	if writes := w.Cloud.Writes(); len(writes) != 1 {
		t.Errorf("cloud writes = %v, want the creation", writes)
	}
	if len(w.Controller.Plugins()) == 0 {
		t.Error("the controller has no plugin process")
	}

	w.Recheck(topic)
	release := w.API.HoldWatch("pubsubtopics")
	w.Patch(topic, `spec: {messageRetentionDuration: 7200s}`)
	w.Consistently(time.Second, func() error {
		if w.Get(topic).Ready().Current {
			return errors.New("the controller saw an edit that was held back")
		}
		return nil
	})
	release()
	w.Cloud.Await(ordersAddress, `messageRetentionDuration: 7200s`)
}
