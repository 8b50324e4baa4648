package kind

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

// A HealthState says whether a resource works.
type HealthState int

// The states of a resource's health.
const (
	Working HealthState = iota
	// Pending is a resource that does not work yet.
	Pending
	Failed
	// Finished is a job that has done its work, and that its provider calls gone.
	Finished
)

// Health is the verdict of a mapping's health rule.
type Health struct {
	State HealthState
	// Reported is the cloud's own name for the state.
	Reported string
	// Message is empty while the resource is Working.
	Message string
	// Status holds, as JSON, the status fields that come from the API. It is empty if the kind has none.
	Status string
}

// ErrUnreadable is matched by the error for a resource whose provider cannot see
// it at present, whatever the provider's read returned.
var ErrUnreadable = errors.New("the resource cannot be read at present")

// A HealthRule is a mapping's compiled health rule.
type HealthRule struct {
	*servicemapping.Health
	url            *template
	when           *expression[bool]
	state, message *expression[string]
	values         map[string]*expression[string]
}

func (k *mapped) compileHealth() error {
	h := k.resource.Health
	if h == nil {
		return nil
	}
	declared := func(variable, field string) bool { return variable == wantVariable && k.hasAttribute(field) }
	known := func(variable, field string) bool {
		return k.hasAttribute(field) || variable == selfVariable && h.URL != ""
	}
	r := &HealthRule{Health: h}
	var errs [4]error
	r.when, errs[0] = compileExpression[bool]("health.when", h.When, declared)
	r.state, errs[1] = compileExpression[string]("health.state", h.State, known)
	r.message, errs[2] = compileExpression[string]("health.message", h.Message, known)
	if r.url, errs[3] = parseTemplate(h.URL); errs[3] != nil {
		errs[3] = fmt.Errorf("health.url: %w", errs[3])
	}
	r.values = map[string]*expression[string]{}
	for _, name := range sortedKeys(h.Values) {
		var err error
		live := func(variable, field string) bool { return variable == selfVariable && k.hasAttribute(field) }
		if r.values[name], err = compileExpression[string]("health.values."+name, h.Values[name], live); err != nil {
			return err
		}
	}
	k.info.Health = r
	return cmp.Or(errors.Join(errs[:]...), r.check(k))
}

func (r *HealthRule) check(k *mapped) error {
	for _, p := range r.url.placeholders() {
		if p.name != "externalRef" && r.values[p.name] == nil && !slices.ContainsFunc(k.variants, func(v *variant) bool {
			a := v.attribute(p.name)
			return v.slot(p.name) != nil || a != nil && !a.Sensitive
		}) {
			return fmt.Errorf("health.url: {{%s}} is neither in the ID nor an attribute, or is secret", p.name)
		}
	}
	states := slices.Concat(r.Pending, r.Failed, r.Unreadable, r.Finished)
	slices.Sort(states)
	switch {
	case r.State == "":
		return errors.New("health.state: is required")
	case len(states) == 0:
		return errors.New("health: lists no state as pending, failed, unreadable or finished")
	case states[0] == "" || len(slices.Compact(states)) < len(states):
		return errors.New("health: a state is empty, or is listed twice")
	case r.URL == "" && r.DoubtsAbsence():
		return errors.New("health.url: is required beside unreadable and finished")
	case r.Attribute != "" && !k.hasAttribute(r.Attribute):
		return fmt.Errorf("health.attribute: there is no attribute %q", r.Attribute)
	}
	return nil
}

// DoubtsAbsence reports whether the rule is to be asked about a resource that the provider calls gone.
// A nil rule is not.
func (r *HealthRule) DoubtsAbsence() bool {
	return r != nil && r.Health != nil && len(r.Unreadable)+len(r.Finished) > 0
}

// Covers reports whether the rule applies to an object. A nil rule covers none.
func (r *HealthRule) Covers(d Desired) (bool, error) {
	if r == nil {
		return false, nil
	}
	return r.when.eval(nil, declaredValues(d), true)
}

// Address gives the URL whose reply is laid over the live values for Judge, or "" if those suffice.
// It checks each value, since a tenant can write a stored identity.
func (r *HealthRule) Address(id engine.Identity, live engine.Object) (string, error) {
	if r.url == nil {
		return "", nil
	}
	var fault error
	address, missing := r.url.expand(func(p part) string {
		value := cmp.Or(id.Values[p.name], text(get(live, split(p.name))))
		if p.name == "externalRef" {
			value = id.Ref
		}
		if e := r.values[p.name]; e != nil {
			var err error
			value, err = e.eval(live, nil, "")
			fault = cmp.Or(fault, err)
		}
		if value != "" {
			fault = cmp.Or(fault, p.check(p.cut(value)))
		}
		return escapePath(p.cut(value))
	})
	u, err := url.Parse(address)
	switch {
	case missing != "":
		return "", fmt.Errorf("the mapping's health.url: %s has no value", missing)
	case fault != nil:
		return "", fmt.Errorf("the mapping's health.url: %w", fault)
	case err != nil || u.Scheme != "https" || u.User != nil || !strings.HasSuffix(u.Host, ".googleapis.com"):
		return "", fmt.Errorf("the mapping's health.url: %s is not the URL of a Google API", address)
	}
	return address, nil
}

// Judge applies the rule to a resource.
func (r *HealthRule) Judge(d Desired, self engine.Object) (Health, error) {
	want := declaredValues(d)
	state, err := r.state.eval(self, want, "")
	h, unreadable := Health{Reported: state}, slices.Contains(r.Unreadable, state)
	switch {
	case err != nil:
		return Health{}, err
	case slices.Contains(r.Pending, state):
		h.State = Pending
	case slices.Contains(r.Failed, state):
		h.State = Failed
	case slices.Contains(r.Finished, state):
		h.State = Finished
	case !unreadable:
		return h, nil
	}
	detail, err := r.message.eval(self, want, "")
	if err != nil {
		detail = err.Error() // The verdict stands without its explanation.
	}
	detail = strings.TrimRight(strings.TrimSpace(detail), ".")
	if unreadable {
		return Health{}, engine.Mark(errors.New(cmp.Or(detail, "it cannot be read in state "+state)), ErrUnreadable)
	}
	h.Message = strings.TrimSuffix("The cloud reports state "+state+": "+detail, ": ") + "."
	return h, nil
}
