package world

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"
)

// An APICall is a request that the controller sent to the API server.
type APICall struct {
	Time time.Time
	// Verb is get, list, watch, create, update, patch or delete.
	Verb string
	// Resource is the plural, such as "pubsubtopics"; it is empty for discovery.
	Resource, Subresource, Namespace, Name string
	// Body is what a write sent: JSON, or protobuf for Kubernetes' own kinds.
	Body string
}

// Write reports whether the call asked for a change.
func (c APICall) Write() bool { return c.Verb != "get" && c.Verb != "list" && c.Verb != "watch" }

// reportsBefore says that the call saves an event which happened before a whole
// second. Events wait in a queue, and can reach the API server much later.
func (c APICall) reportsBefore(second time.Time) bool {
	var event struct{ LastTimestamp time.Time }
	return c.Resource == "events" && json.Unmarshal([]byte(c.Body), &event) == nil &&
		!event.LastTimestamp.IsZero() && event.LastTimestamp.Before(second)
}

func (c APICall) String() string {
	return fmt.Sprintf("%s %s/%s %s/%s", c.Verb, c.Resource, c.Subresource, c.Namespace, c.Name)
}

// An APIFault fails some of the controller's calls.
type APIFault struct {
	// Match chooses the calls. It runs on the proxy's goroutines, and may block to
	// hold a call back.
	Match func(APICall) bool
	// Status is the answer, such as 409 or 500.
	Status int
	// AfterActing lets the API server act on the call before it is failed.
	AfterActing bool
	// Times limits how often the fault fires; 0 is no limit.
	Times int
}

// API watches and disturbs the traffic between the controller and the API server.
// The test's own calls do not go that way.
type API struct{ w *World }

// AllCalls returns the controller's calls for every namespace and none, in order.
func (a *API) AllCalls() []APICall {
	return a.w.site.proxy.calls(func(APICall) bool { return true })
}

// Calls returns the controller's calls in the test's namespace.
func (a *API) Calls() []APICall {
	return a.w.site.proxy.calls(func(c APICall) bool { return c.Namespace == a.w.Namespace })
}

// Writes returns the Calls that asked for a change, events included.
func (a *API) Writes() []APICall {
	return slices.DeleteFunc(a.Calls(), func(c APICall) bool { return !c.Write() })
}

// AddFault starts a fault, which lasts until remove is called or the test ends.
// In a shared sandbox it sees only calls in the test's namespace. fired counts
// the calls that it has failed.
func (a *API) AddFault(f APIFault) (fired func() int, remove func()) {
	match := f.Match
	f.Match = func(c APICall) bool { return (a.w.alone || c.Namespace == a.w.Namespace) && match(c) }
	active, remove := a.w.site.proxy.addFault(f)
	a.w.t.Cleanup(remove)
	return func() int { return int(active.fired.Load()) }, remove
}

// HoldWatch keeps watch events about a resource, such as "pubsubtopics", from the
// controller, whose cache goes stale, until release is called or the test ends.
func (a *API) HoldWatch(resource string) (release func()) {
	a.w.t.Helper()
	a.w.mustBeAlone()
	release = a.w.site.proxy.hold(resource)
	a.w.t.Cleanup(release)
	return release
}
