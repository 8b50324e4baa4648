package iamkind

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/engine/iam"
)

// A translation is one object on its way to becoming engine values.
type translation struct {
	kind.Input
	spec struct {
		ResourceRef resourceRef `json:"resourceRef"`
	}
	target Target
	ref    string
}

// Desired implements kind.Kind.
func (k *Kind) Desired(in kind.Input) (kind.Desired, error) {
	t := &translation{Input: in}
	if err := t.decode(&t.spec); err != nil {
		return nil, err
	}
	if err := t.locate(k.targets); err != nil {
		return nil, err
	}
	values, err := k.translate(t)
	if err != nil {
		return nil, err
	}
	d := &desired{kind: k, object: in.Object, id: iam.Identify(k.typ, t.ref, values), values: values}
	if in.Pinned != nil && in.Pinned.Ref != "" {
		if err := d.pin(*in.Pinned); err != nil {
			return nil, err
		}
	}
	return d, nil
}

// pin lets only a memberFrom move away from the stored identity.
func (d *desired) pin(pinned engine.Identity) error {
	if pinned.Ref != d.id.Ref {
		return fault("spec.resourceRef", "now means %s, but this object manages %s; delete it and create it again to move it",
			cmp.Or(d.id.Ref, "a new resource"), pinned.Ref)
	}
	if d.kind.typ != iam.Member {
		return nil
	}
	// The identity keeps the old member until the engine has revoked its grant.
	if member := pinned.Values["member"]; d.object.Spec["memberFrom"] != nil || iam.SameMember(member, d.id.Values["member"]) {
		d.id.Values["member"] = member
	}
	if !maps.Equal(d.id.Values, pinned.Values) {
		return fault("spec", "is not the grant in annotation %s, %s for %s; a copy of an object must leave that annotation out",
			api.IdentityAnnotation, pinned.Values["role"], pinned.Values["member"])
	}
	return nil
}

func (t *translation) decode(into any) error {
	text, err := json.Marshal(t.Object.Spec)
	if err == nil {
		err = json.Unmarshal(text, into)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fault("spec."+wrong.Field, "cannot be a %s", wrong.Value)
	}
	return err
}

func translateMember(t *translation) (iam.Values, error) {
	var spec struct {
		memberSpec
		iam.Binding
	}
	if err := t.decode(&spec); err != nil {
		return iam.Values{}, err
	}
	if err := t.checkBinding(spec.Binding, "spec"); err != nil {
		return iam.Values{}, err
	}
	member, err := t.member(spec.memberSpec, "spec")
	spec.Members = []string{member}
	return iam.Values{Bindings: []iam.Binding{spec.Binding}}, err
}

func translatePartial(t *translation) (iam.Values, error) {
	var spec struct {
		Bindings []struct {
			Role      string         `json:"role"`
			Condition *iam.Condition `json:"condition"`
			Members   []memberSpec   `json:"members"`
		} `json:"bindings"`
	}
	var values iam.Values
	if err := t.decode(&spec); err != nil {
		return values, err
	}
	for i, declared := range spec.Bindings {
		b, path := iam.Binding{Role: declared.Role, Condition: declared.Condition}, fmt.Sprintf("spec.bindings[%d]", i)
		if err := t.checkBinding(b, path); err != nil {
			return values, err
		}
		for j, m := range declared.Members {
			member, err := t.member(m, fmt.Sprintf("%s.members[%d]", path, j))
			if err != nil {
				return values, err
			}
			b.Members = append(b.Members, member)
		}
		values.Bindings = append(values.Bindings, b)
	}
	return values, nil
}

func translatePolicy(t *translation) (iam.Values, error) {
	var values iam.Values
	if err := t.decode(&values); err != nil {
		return values, err
	}
	for i, b := range values.Bindings {
		if err := t.checkBinding(b, fmt.Sprintf("spec.bindings[%d]", i)); err != nil {
			return values, err
		}
	}
	if len(values.AuditConfigs) > 0 {
		return values, t.checkAudited("spec.auditConfigs")
	}
	return values, nil
}

func translateAudit(t *translation) (iam.Values, error) {
	var config iam.AuditConfig
	if err := t.decode(&config); err != nil {
		return iam.Values{}, err
	}
	switch {
	case config.Service == "":
		return iam.Values{}, fault("spec.service", "is required")
	case len(config.AuditLogConfigs) == 0:
		return iam.Values{}, fault("spec.auditLogConfigs", "is empty; to turn a service's logs off, delete the object")
	}
	return iam.Values{AuditConfigs: []iam.AuditConfig{config}}, t.checkAudited("spec.resourceRef.kind")
}

func (t *translation) checkBinding(b iam.Binding, path string) error {
	switch c := b.Condition; {
	case b.Role == "":
		return fault(path+".role", "is required")
	case c == nil:
		return nil
	case c.Title == "" || c.Expression == "":
		// An empty condition must never turn into a grant that always holds.
		return fault(path+".condition", "needs a title and an expression")
	case !t.target.Policy.Conditions:
		return fault(path+".condition", "the policy of a %s cannot have conditions", t.target.Kind.Kind)
	}
	return nil
}

func (t *translation) checkAudited(field string) error {
	if !t.target.Policy.AuditConfigs {
		return fault(field, "the policy of a %s cannot have audit configs", t.target.Kind.Kind)
	}
	return nil
}

type desired struct {
	kind   *Kind
	object *kind.Object
	id     engine.Identity
	values iam.Values
}

func (d *desired) Identity() engine.Identity        { return d.id }
func (d *desired) ServerNamed() bool                { return false }
func (d *desired) Find(string) (engine.Query, bool) { return engine.Query{}, false }

func (d *desired) Fingerprint() []byte {
	text, _ := json.Marshal([]any{d.id.Ref, d.values.Object()}) // Engine values always have a JSON form.
	return text
}

func (d *desired) Config(engine.Object, kind.Pass) engine.Config {
	config := engine.Config{Values: d.values.Object()}
	if d.kind.typ == iam.Partial {
		config.Prior = lastApplied(d.object)
	}
	return config
}

// Memory is never empty, because Deletion takes it as the proof of an apply.
func (d *desired) Memory(kind.Pass) api.Memory {
	var memory api.Memory
	for _, field := range slices.Sorted(maps.Keys(d.object.Spec)) {
		memory.Fields = append(memory.Fields, "spec."+field)
	}
	return memory
}

func (d *desired) Shares() []string {
	if !d.kind.info.Shared {
		return nil
	}
	return d.values.Shares()
}

// Recorded implements kind.Recorder.
func (d *desired) Recorded() map[string]any {
	if d.kind.typ != iam.Partial {
		return nil
	}
	bindings, _ := d.values.Object()["bindings"].([]any)
	return map[string]any{lastAppliedField: append([]any{}, bindings...)}
}

func (d *desired) Warnings() []string {
	var warnings []string
	for _, annotation := range []string{api.IgnoreFields, api.RemovedFields} {
		if _, set := d.object.Annotations[annotation]; set {
			warnings = append(warnings, fmt.Sprintf("annotation %s has no effect on %s", annotation, d.kind.info.GVK.Kind))
		}
	}
	return warnings
}
