package external

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/kind/catalog"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// Facts gives what an object itself tells. holder names it, and memory may be zero.
// Beside an error, they hold no record.
func Facts(holder string, obj *kind.Object, status *api.Status, memory lifecycle.Memory) (lifecycle.Facts, error) {
	record, err := api.RecordOf(status, obj.Annotations)
	inStatus := status.Record != nil
	f := lifecycle.Facts{Memory: memory, Status: lifecycle.Recall(record, inStatus, &memory), Object: lifecycle.Object{
		Name: obj.Name, UID: obj.UID, Ready: status.Ready(), Observed: status.ObservedGeneration == obj.Generation,
		Deleting:  obj.DeletionTimestamp != nil,
		Finalizer: slices.Contains(obj.Finalizers, api.Finalizer), Defender: slices.Contains(obj.Finalizers, api.DefenderFinalizer),
		Annotated: obj.Annotations[api.IdentityAnnotation] != "",
		Claim:     lifecycle.ClaimOf(holder, record, inStatus, obj.CreationTimestamp.Time),
	}}
	f.Object.Metadata = lifecycle.Metadata{Namespace: obj.Namespace, Labels: obj.Labels, Generation: obj.Generation}
	if f.Object.Deleting {
		f.Object.DeletedAt = obj.DeletionTimestamp.Time
	}
	f.Status.Fields = ownFields(obj.Status)
	f.Status.Guardrails, f.Status.Deletion, f.Status.History = status.Guardrails, status.Deletion, status.History
	return f, err
}

// ownFields returns the status fields that the kind, not the lifecycle, fills.
func ownFields(status map[string]any) map[string]any {
	fields := maps.Clone(status)
	for _, name := range []string{
		"conditions", "observedGeneration", "externalRef", "plan", "unmanagedFields", "unverifiedFields",
		"pontoon", "guardrails", "deletion", "history",
	} {
		delete(fields, name)
	}
	return fields
}

// A Session is one object's dealings with its kind and engine during one pass.
type Session struct {
	Entry *catalog.Entry
	Kind  kind.Kind
	// Input is what the object is translated from. Its Pinned is not used.
	Input       kind.Input
	Credentials engine.Credentials
	// Secrets are the provider's secret settings, which Redact hides.
	Secrets []string
	// Held goes into the engine's Config.
	Held func(ctx context.Context, share string) (bool, error)
	// Around, unless nil, makes each call that reaches the cloud.
	Around func(ctx context.Context, operation string, call func(context.Context) error) error

	saved *SavedState
	// engines are by type, of which an object nearly always has one.
	engines map[string]engine.Engine
}

// Carry carries out a step. Those that need neither kind nor engine have nothing in their way.
func (s *Session) Carry(ctx context.Context, f *lifecycle.Facts, step lifecycle.Step) (out lifecycle.Outcome) {
	live := Live{State: f.Resource.State, Values: f.Resource.Values()}
	switch step.Op {
	case lifecycle.Translate:
		out.Desired, out.Err = s.translate(ctx, f.Pinned())
	case lifecycle.TranslateAnew:
		out.Desired, out.Err = s.translate(ctx, nil)
	case lifecycle.LoadState:
		out.State, out.Err = s.loadState(ctx, f)
	case lifecycle.Read:
		out.State, out.Err = s.read(ctx, f, step.Last)
	case lifecycle.Decode:
		out.Description, out.Err = s.describe(ctx, f, f.Resource.Health)
	case lifecycle.ReadHealth:
		if out.Health, out.Err = s.health(ctx, f); out.Health.Status != "" && f.Resource.Exists() {
			out.Description, out.Err = s.describe(ctx, f, &out.Health)
		}
	case lifecycle.Search:
		out.Identity, out.Candidates, out.Err = s.search(ctx, f)
	case lifecycle.Resume:
		out.State, out.Err = s.resume(ctx, f)
	case lifecycle.LookUp:
		out.Identity, out.Err = s.lookUp(ctx, f)
	case lifecycle.Plan:
		if out.Plan, out.Err = s.Subject(f).Compare(ctx, live); len(out.Plan.Changes) > 0 {
			out.Changes = s.Kind.Describe(f.Spec.Identity, out.Plan.Changes)
			for i, c := range out.Changes {
				out.Changes[i].Path = asDeclared(f.Spec.Desired, c.Path)
			}
		}
	case lifecycle.PlanRequest:
		out.Plan, out.Err = s.Subject(f).Stamped(ctx, live, f.Lease().Labels(), f.OwnerToken())
	case lifecycle.PlanSuccessor:
		out.Err = s.planSuccessor(ctx, f)
	case lifecycle.Apply:
		out.Err = s.call(ctx, string(f.Change.Request.Action), func(ctx context.Context) (err error) {
			out.State, err = s.apply(ctx, f)
			return err
		})
	case lifecycle.Delete:
		out.Err = s.delete(ctx, f, step.Last)
	}
	if op := step.Op; out.Err != nil && (op == lifecycle.Plan || op == lifecycle.PlanRequest || op == lifecycle.PlanSuccessor || op == lifecycle.Apply) {
		message := kind.Explain(s.Kind, f.Spec.Identity, s.Redact(f, out.Err.Error()))
		out.Err = &explained{out.Err, asDeclared(f.Spec.Desired, message)}
	}
	return out
}

func asDeclared(d kind.Desired, text string) string {
	if aliased, ok := d.(kind.Aliased); ok {
		return aliased.AsDeclared(text)
	}
	return text
}

// An explained error names fields as the manifest does.
type explained struct {
	error
	message string
}

func (e *explained) Error() string { return e.message }
func (e *explained) Unwrap() error { return e.error }

// Subject is the object as the facts have it now.
func (s *Session) Subject(f *lifecycle.Facts) *Subject {
	return &Subject{
		Kind: s.Kind, Desired: f.Spec.Desired, Engine: s.engine(f.Spec.Identity), Identity: f.Spec.Identity,
		Pass: f.KindPass(), MustCreate: f.Settings.NeverAdopt, Held: s.Held, Recorded: f.Recorded,
	}
}

// Redact strikes the object's secret inputs and its credentials from a message.
func (s *Session) Redact(f *lifecycle.Facts, message string) string {
	return (&Subject{Desired: f.Spec.Desired, Credentials: s.Secrets}).Redact(message)
}

func (s *Session) engine(id engine.Identity) engine.Engine {
	if s.engines[id.Type] == nil {
		s.engines = map[string]engine.Engine{id.Type: s.Entry.Backend.Engine(id.Type, s.Credentials)}
	}
	return s.engines[id.Type]
}

func (s *Session) call(ctx context.Context, operation string, call func(context.Context) error) error {
	if s.Around == nil {
		return call(ctx)
	}
	// A call that leaves an operation running has not failed.
	var pending *engine.PendingError
	err := s.Around(ctx, operation, func(ctx context.Context) error {
		if err := call(ctx); !errors.As(err, &pending) {
			return err
		}
		return pending.Cause
	})
	if pending != nil {
		return pending
	}
	return err
}

func (s *Session) translate(ctx context.Context, pinned *engine.Identity) (kind.Desired, error) {
	in := s.Input
	if in.Pinned = pinned; in.Grant != nil {
		in.Grant = new(*in.Grant)
		in.Grant.Scope = s.Entry.Scope(ctx, s.Credentials)
	}
	return s.Kind.Desired(in)
}

func (s *Session) read(ctx context.Context, f *lifecycle.Facts, last engine.State) (state engine.State, err error) {
	if f.Spec.Identity.Ref == "" && last.IsZero() {
		return state, nil
	}
	err = s.call(ctx, "read", func(ctx context.Context) error {
		state, err = s.Subject(f).Read(ctx, last, f.Status.Record.Exists)
		return err
	})
	return state, err
}

func (s *Session) describe(ctx context.Context, f *lifecycle.Facts, h *kind.Health) (*lifecycle.Description, error) {
	values, err := s.engine(f.Spec.Identity).Values(ctx, f.Resource.State)
	if err != nil {
		return nil, err
	}
	if h != nil && h.State == kind.Finished && f.Kind.Health.Attribute != "" {
		values[f.Kind.Health.Attribute] = h.Reported
	}
	id, err := s.Kind.Identify(f.Spec.Identity, values)
	if err != nil {
		return nil, err
	}
	d := &lifecycle.Description{Values: values, Identity: id, Fields: ownFields(s.Kind.Status(id, values))}
	if f.Kind.ReportsStatus {
		kind.AddReported(s.Kind, id, d.Fields, f.Status.Fields, h)
	}
	if f.Settings.Lease {
		d.Labels = s.Kind.Labels(id, values)
	}
	if f.Spec.Desired != nil && f.Status.Record.Applying != nil {
		d.Missing = f.Kind.MissingSteps(f.Status.Record.Applying.Action, f.Spec.Desired, values)
	}
	return d, nil
}

func (s *Session) health(ctx context.Context, f *lifecycle.Facts) (health kind.Health, err error) {
	live := Live{Values: f.Resource.Values()}
	if !f.Resource.Exists() {
		// The last state tells where to ask about a resource that seems absent.
		if live, err = Decode(ctx, s.engine(f.Spec.Identity), f.Memory.State); err != nil {
			return health, err
		}
	}
	judge := func(ctx context.Context) error {
		health, err = s.Entry.Health(ctx, s.Credentials, f.Spec.Desired, f.Spec.Identity, live.Values)
		return err
	}
	if !f.Kind.ReportsStatus && f.Kind.Health.URL == "" {
		err = judge(ctx)
	} else {
		err = s.call(ctx, "read", judge)
	}
	return health, err
}

// resume takes no failure but the engine's own for the operation's end.
func (s *Session) resume(ctx context.Context, f *lifecycle.Facts) (state engine.State, err error) {
	op := f.Status.Record.Operation.Operation
	resumer, ok := s.engine(f.Spec.Identity).(engine.Resumer)
	if !ok {
		return state, fmt.Errorf("the outcome of %s is unknown: the %s engine cannot follow it", op.Name, s.Entry.Engine)
	}
	var called bool
	err = s.call(ctx, "read", func(ctx context.Context) (err error) {
		called = true
		state, err = resumer.Resume(ctx, f.Spec.Identity, f.Memory.State, op)
		return err
	})
	if !called {
		err = &engine.PendingError{Operation: op, Cause: err}
	}
	return state, err
}

func (s *Session) planSuccessor(ctx context.Context, f *lifecycle.Facts) (err error) {
	next := s.Subject(f)
	if next.Desired, next.Identity, err = f.Spec.Successor(); err != nil {
		return err
	}
	next.Pass.Memory = nil
	_, err = next.Compare(ctx, Live{})
	return err
}

func (s *Session) delete(ctx context.Context, f *lifecycle.Facts, last engine.State) error {
	config, err := s.Kind.Deletion(s.Input.Object, f.Spec.Identity)
	if err != nil {
		return err
	}
	config.Held = s.Held
	subject := s.Subject(f)
	return s.call(ctx, "delete", func(ctx context.Context) error {
		if err := subject.Engine.Delete(ctx, subject.Identity, last, config); err != nil {
			return err
		}
		return subject.ConfirmDeleted(ctx, last)
	})
}

// OpenState takes a state Secret's data, which is nil if there is no Secret, and gives the
// outcome's Identity. An error completes "the Secret ...".
func (s *Session) OpenState(f *lifecycle.Facts, data map[string][]byte) (id *engine.Identity, err error) {
	record := f.Status.Record
	record.Exists = lifecycle.StateIsDue(f)
	if s.saved, err = OpenState(data, &record); s.saved != nil {
		id = &s.saved.Identity
	}
	return id, err
}

func (s *Session) keeper(f *lifecycle.Facts) (engine.Keeper, error) {
	keeper, ok := s.engine(f.Spec.Identity).(engine.Keeper)
	if !ok {
		return nil, fmt.Errorf("the mapping asks for stored state, which the %s engine cannot give", s.Entry.Engine)
	}
	return keeper, nil
}

func (s *Session) loadState(ctx context.Context, f *lifecycle.Facts) (engine.State, error) {
	keeper, err := s.keeper(f)
	if err != nil {
		return engine.State{}, err
	}
	state, err := keeper.Load(ctx, *s.saved.State)
	if err != nil {
		return engine.State{}, fmt.Errorf("opening state Secret %s: %w", api.StateSecretName(f.Kind.GVK.GroupKind(), f.Object.Name), err)
	}
	return state, nil
}

// SaveState gives what the state Secret is to hold.
func (s *Session) SaveState(ctx context.Context, f *lifecycle.Facts) (SavedState, error) {
	keeper, err := s.keeper(f)
	if err != nil {
		return SavedState{}, err
	}
	state, err := keeper.Save(ctx, f.Memory.State)
	if err != nil {
		return SavedState{}, fmt.Errorf("saving the state: %w", err)
	}
	return SavedState{Version: StateVersion, Identity: f.Spec.Identity, State: &state}, nil
}
