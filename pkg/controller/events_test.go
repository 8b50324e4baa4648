package controller

import (
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/record"

	"github.com/pontoon-dev/pontoon/internal/api"
)

// A cloggedSink takes no UpToDate event until the test ends.
type cloggedSink struct {
	record.EventSink
	end     <-chan struct{}
	reasons chan string
}

func (s cloggedSink) Create(e *corev1.Event) (*corev1.Event, error) {
	if e.Reason == api.ReasonUpToDate {
		<-s.end
	} else {
		s.reasons <- e.Reason
	}
	return e, nil
}

func TestAFloodOfProgressHoldsUpNoNotableEvent(t *testing.T) {
	sink := cloggedSink{end: t.Context().Done(), reasons: make(chan string, 2)}
	e, stop := newEvents(sink)
	defer stop()
	topic := func(n int) *corev1.ObjectReference {
		return &corev1.ObjectReference{Kind: "PubSubTopic", Namespace: "shop", Name: fmt.Sprint("orders-", n)}
	}
	for n := range 100 {
		e.Event(topic(n), corev1.EventTypeNormal, api.ReasonUpToDate, "")
	}
	for _, reason := range []string{api.EventDriftRepaired, api.ReasonDeleted} {
		e.Event(topic(0), corev1.EventTypeNormal, reason, "The only record")
		select {
		case got := <-sink.reasons:
			if got != reason {
				t.Errorf("got event %s, want %s", got, reason)
			}
		case <-time.After(time.Minute):
			t.Fatalf("%s is stuck behind the others", reason)
		}
	}
}
