package lifecycle_test

import (
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

func TestWhatSendsAPassToTheCloud(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*lifecycle.Facts)
		want   lifecycle.Need
	}{
		"nothing":                             {func(*lifecycle.Facts) {}, lifecycle.NoNeed},
		"a restart":                           {func(f *lifecycle.Facts) { f.Memory.Visited, f.Object.TimerDue = false, true }, lifecycle.NoNeed},
		"the timer":                           {func(f *lifecycle.Facts) { f.Object.TimerDue = true }, lifecycle.TimerDue},
		"an edit":                             {func(f *lifecycle.Facts) { f.Object.Touched = true }, lifecycle.Edited},
		"a target's change":                   {func(f *lifecycle.Facts) { f.Spec.Inputs = "other" }, lifecycle.Edited},
		"a dependant of a new kind":           {func(f *lifecycle.Facts) { f.Object.DependantKinds = []string{"Widget"} }, lifecycle.Edited},
		"an output Secret's change":           {func(f *lifecycle.Facts) { f.Object.Versions.Outputs++ }, lifecycle.OutputChanged},
		"a poke during an outage":             {func(f *lifecycle.Facts) { f.Memory.Visited, f.Object.Versions.Poke = false, "1" }, lifecycle.OutputChanged},
		"a record that is only an annotation": {func(f *lifecycle.Facts) { f.Status.Trusted = false }, lifecycle.NotReady},
	} {
		f := &lifecycle.Facts{
			Kind:   &kind.Info{},
			Object: lifecycle.Object{Ready: api.Condition{Status: metav1.ConditionTrue}, Observed: true, Finalizer: true, Annotated: true},
			Status: lifecycle.Status{Trusted: true, Record: api.Record{Pin: api.Pin{Claimed: new(metav1.NowMicro())}}},
			Memory: lifecycle.Memory{Visited: true},
		}
		if c.change(f); f.Need() != c.want {
			t.Errorf("%s: got need %d, want %d", name, f.Need(), c.want)
		}
	}
}

func TestAServerNamedSuccessorStaysInItsPlace(t *testing.T) {
	anew := func(id engine.Identity) kind.Desired { return &desired{traits: serverNamed, id: id} }
	for fault, s := range map[string]lifecycle.Spec{
		"remove the field": {Anew: anew(identity("x", "things/x/1"))},
		"in another place": {Anew: anew(identity("y", ""))},
		errTimeout.Error(): {AnewFault: errTimeout},
	} {
		s.Desired, s.Identity = anew(engine.Identity{}), identity("x", "things/x/1")
		if _, _, err := s.Successor(); err == nil || !strings.Contains(err.Error(), fault) {
			t.Errorf("got %v, want %q", err, fault)
		}
	}
}

func TestOnlyTheSpecRefutesOnlyAnAnnotation(t *testing.T) {
	for _, c := range []struct {
		inStatus bool
		fault    error
		want     bool
	}{{false, &kind.SpecError{}, true}, {true, &kind.SpecError{}, false}, {false, errTimeout, false}} {
		f := lifecycle.Facts{Status: lifecycle.Status{Trusted: c.inStatus}, Spec: lifecycle.Spec{Fault: c.fault}}
		if f.Refuted() != c.want {
			t.Errorf("%+v: got %t", c, f.Refuted())
		}
	}
}
