package updates

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/external"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

const (
	// patience bounds one edit, since some providers retry an error for minutes.
	patience = 90 * time.Second
	// maxPasses allows for a change that takes several updates.
	maxPasses = 4
)

// An outcome is how far an object came.
type outcome struct {
	// edited is set if the cloud is meant to have a value that it was not given before.
	edited bool
	// sent is set once the engine was asked to write. changes are of the last plan that had any.
	sent, replaces bool
	changes        []api.Change
	// failure is the message of an object that is not Ready. restless is set if a re-check would write.
	failure  string
	restless bool
	// ready is the message of one that is.
	ready string
}

// converge takes an object through passes of the real lifecycle until it is Ready or has
// failed. If that wrote, one more pass starts as after a restart, and must not.
func (t *trial) converge(s *subject, object *kind.Object) (o outcome) {
	ctx, cancel := context.WithTimeout(t.t.Context(), patience)
	defer cancel()
	s.memory.Unfinished = lifecycle.Unfinished{}
	last := lifecycle.Step{Verdict: &lifecycle.Verdict{Reason: api.ReasonUpdating}}
	for n := 0; n < maxPasses && last.Verdict.Reason == api.ReasonUpdating; n++ {
		last = t.pass(ctx, s, object, &o, false)
	}
	if last.Op == lifecycle.Done && o.sent {
		if !s.Kind.Info().StoredState {
			s.memory = lifecycle.Memory{}
		}
		last = t.pass(ctx, s, object, &o, true)
	}
	switch {
	case last.Verdict == nil:
		o.failure, o.restless = fmt.Sprint("a re-check writes: ", o.changes), true
	case last.Op != lifecycle.Done:
		o.failure = strings.Join(strings.Fields(last.Verdict.Reason+": "+last.Verdict.Message), " ")
		t.crashed = t.crashed || strings.Contains(o.failure, "the provider crashed")
	default:
		o.ready = last.Verdict.Message
		s.Object, s.Identity, object.Status = object, s.status.Record.Identity, s.status.Fields
	}
	return o
}

// pass returns the step that ends it. Every write to the cluster succeeds.
func (t *trial) pass(ctx context.Context, s *subject, object *kind.Object, o *outcome, readOnly bool) lifecycle.Step {
	claimed := s.status.Record.IsClaimed()
	session := &external.Session{Entry: s.entry, Kind: s.Kind, Input: kind.Input{Object: object, Resolver: t}}
	f := &lifecycle.Facts{
		Now: time.Now(), Token: strings.ToLower(rand.Text()), Kind: s.Kind.Info(), Status: s.status, Memory: s.memory,
		Object: lifecycle.Object{Name: object.Name, Touched: true, Finalizer: claimed, Annotated: claimed},
	}
	if f.Memory.Settled = ""; claimed {
		f.Object.Ready.Status = metav1.ConditionTrue
	}
	for {
		step := lifecycle.Decide(f)
		if step.Op == lifecycle.Apply && readOnly {
			return lifecycle.Step{Op: step.Op}
		}
		out := session.Carry(ctx, f, step)
		if o.sent = o.sent || step.Op == lifecycle.Apply; len(out.Changes) > 0 {
			o.changes, o.replaces = out.Changes, out.Plan.Action == engine.Replace
		}
		if step.Op == lifecycle.Plan && !o.edited && f.Resource.Exists() {
			o.edited = len(f.Spec.Desired.Config(f.Resource.Values(), f.KindPass()).Edited) > 0
		}
		out.Now = time.Now()
		if lifecycle.Advance(f, step, out); f.Pass.Ended {
			s.status, s.memory = f.Status, f.Memory
			return step
		}
	}
}

// remembered is what the object's status lists of its fields.
func (s *subject) remembered() *api.Memory { return s.status.Record.Memory }
