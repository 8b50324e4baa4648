package updates

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/lifecycle"
)

// The steps that each field is taken through.
const (
	stepSet    = "set"
	stepEmpty  = "empty"
	stepRemove = "remove"
	stepAdopt  = "adopt"
)

// An attempt is one edit, with what the cloud held around it.
type attempt struct {
	outcome
	kind  string
	spec  map[string]any
	field field
	// was is the value that the field had.
	was           any
	before, after leaves
}

func (t *trial) attempt(f field, spec map[string]any) attempt {
	object := *t.subject.Object
	object.Spec, t.began = spec, time.Now()
	a := attempt{kind: t.host.kind, spec: spec, field: f, was: f.in(t.subject.Object.Spec), before: t.stored()}
	a.outcome = t.converge(t.subject, &object)
	if a.after = a.before; a.sent {
		a.after = t.stored()
	}
	return a
}

// editField sets a field, empties it and removes it. It reports whether the resource is
// then as the sample has it.
func (t *trial) editField(f field) (restored bool) {
	original := t.subject.Object.Spec
	if original == nil {
		original = map[string]any{}
	}
	with := func(value any) map[string]any {
		return f.with(original, value, func(other field) any { return t.candidates(other)[0] })
	}
	note := func(step string, value any, v verdict, detail string) {
		if v.isEdit() && v != settled && v != kept {
			detail = fmt.Sprintf("%.500s%s", detail, t.writes())
		}
		t.pending = append(t.pending, result{t.host.kind, f.String(), step, value, v, detail})
	}
	value, set, v, detail := t.findValue(f, with)
	note(stepSet, value, v, detail)
	if v == immutable && set.replaces && *adoptFlag {
		if changes := t.adoptWith(with(value)); slices.ContainsFunc(changes, func(c api.Change) bool { return c.Replaces && set.concerns(c.Path) }) {
			note(stepAdopt, value, misblamed, fmt.Sprint("offers to replace: ", changes))
		}
	}
	if v != settled && v != collateral {
		return !set.sent && set.failure != "" || t.attempt(f, original).failure == "" && !set.sent
	}
	home := set.home(t.table, value)

	// To leave a required text or list empty is not valid.
	if empty := emptyOf(value); !reflect.DeepEqual(value, empty) && (!f.required() || empty == false || empty == int64(0)) &&
		!t.table.NeverEmpty.MatchString(t.host.kind+" "+f.String()) {
		emptied := t.attempt(f, with(empty))
		v, detail = t.judgeEmpty(emptied, set, home)
		note(stepEmpty, empty, v, detail)
		if (emptied.sent || emptied.failure == "") && t.attempt(f, with(value)).failure != "" {
			return false
		}
	}
	if declared := f.in(original) != nil; !declared {
		removed := t.attempt(f, original)
		v, detail = t.judgeRemoval(removed, set, home)
		note(stepRemove, nil, v, detail)
		return removed.failure == "" && v == settled
	} else if !f.required() {
		v, detail = t.judgeRemoval(t.attempt(f, with(nil)), set, home)
		note(stepRemove, nil, v, detail)
	}
	return t.attempt(f, original).failure == ""
}

// adoptWith creates another resource, and gives what an object that is restored
// without its status would change. It gives nothing if the spec is no good for a creation.
func (t *trial) adoptWith(spec map[string]any) []api.Change {
	other, err := t.start(t.host, spec)
	if err != nil {
		return nil
	}
	s := other.subject
	s.status, s.memory = lifecycle.Status{}, lifecycle.Memory{}
	if s.Kind.Info().StoredState || s.Identity.Ref == "" {
		return nil
	}
	s.status.Record = api.Record{Pin: api.Pin{Version: api.FormatVersion, Identity: s.Identity, Exists: true}}
	s.status.Record.Claimed = new(metav1.NowMicro())
	return other.converge(s, s.Object).changes
}

// findValue sets the first candidate that is valid, and that the resource does not have.
func (t *trial) findValue(f field, with func(any) map[string]any) (value any, a attempt, v verdict, detail string) {
	v, current := invalid, f.in(t.subject.Object.Spec)
	candidates := t.candidates(f)
	for i := 0; i < len(candidates) && i < maxCandidates; i++ {
		if value = candidates[i]; reflect.DeepEqual(value, current) {
			continue
		}
		a = t.attempt(f, with(value))
		if v, detail = t.judgeSet(a, value); v != invalid && v != unchanged {
			break
		} else if a.failure != "" && !aboutValue.MatchString(a.failure) {
			break
		} else if m := choices.FindStringSubmatch(detail); m != nil && i == 0 {
			candidates = candidates[:1]
			for choice := range strings.FieldsSeq(strings.ReplaceAll(m[1], `"`, "")) {
				candidates = append(candidates, f.holding(choice))
			}
		}
	}
	return value, a, v, detail
}

const maxCandidates = 6

var (
	// choices matches the values that a provider offers in the place of a wrong one.
	choices = regexp.MustCompile(`be one of:? \[(.*?)\]`)
	// aboutValue matches the errors that another value may avoid.
	aboutValue = regexp.MustCompile(`(?i)expected|invalid|must |match|pars|valid`)
	// cannotSend matches the refusals of a change that is valid.
	cannotSend = regexp.MustCompile(`cannot send|DCL cannot`)
	// badValue and fixed match the local cloud's refusals of a value, and of any change.
	badValue = regexp.MustCompile(`Invalid value (at|for)|Required field`)
	fixed    = regexp.MustCompile(`is immutable|that needs a new resource`)
)

// judgeFailure judges an attempt that did not leave the object Ready.
func (a attempt) judgeFailure() (verdict, string) {
	message := a.failure
	blamed := slices.ContainsFunc(a.changes, func(c api.Change) bool { return (c.Replaces || !a.replaces) && a.concerns(c.Path) })
	switch {
	case strings.Contains(message, "context deadline exceeded"):
		return untried, message
	case a.replaces && !a.sent && blamed, fixed.MatchString(message):
		return immutable, ""
	case a.replaces && !a.sent && a.field.missing > 0:
		return immutable, "" // A block that was added with it is.
	case a.replaces:
		return misblamed, "offers to replace: " + message
	case a.restless:
		return restless, message
	case (a.sent || cannotSend.MatchString(message)) && !a.isNamedIn(message):
		return misblamed, message
	case cannotSend.MatchString(message):
		return refused, message
	case !a.sent || badValue.MatchString(message):
		return invalid, message
	}
	return refused, message
}

var specPath = regexp.MustCompile(`spec(\.\w+)+`)

func (a attempt) isNamedIn(message string) bool {
	return slices.ContainsFunc(specPath.FindAllString(message, -1), a.concerns)
}

// concerns reports whether a path is the field's, holds it or lies within it.
func (a attempt) concerns(path string) bool {
	own := a.field.String() + "."
	return strings.HasPrefix(own, path+".") || strings.HasPrefix(path+".", own)
}

func (t *trial) judgeSet(a attempt, value any) (verdict, string) {
	for _, row := range t.table.Excludes {
		if row.Field.MatchString(a.field.String()) && row.Other.MatchString(a.failure) {
			return refused, a.failure
		}
	}
	if a.failure != "" {
		return a.judgeFailure()
	}
	home := a.home(t.table, value)
	switch {
	case len(home) > 0:
		return t.judgeRest(a, home, nil)
	case !a.edited && len(a.changed(t.table)) == 0:
		return inert, ""
	case a.after.hold(a.field, value), len(flatten(value)) == 0 && !a.after.fill(a.field):
		return unchanged, ""
	case a.isNamedIn(a.ready):
		return unverified, ""
	}
	return lost, a.describe(a.changed(t.table))
}

func (t *trial) judgeEmpty(a, set attempt, home []string) (verdict, string) {
	if a.failure != "" {
		return a.judgeFailure()
	}
	// The cloud may answer an empty value with its default.
	if stuck := a.stuck(set, home); len(stuck) > 0 && a.isNamedIn(a.ready) {
		return unverified, ""
	} else if len(stuck) > 0 {
		return lost, a.describe(stuck)
	}
	return t.judgeRest(a, home, set.changed(t.table))
}

func (t *trial) judgeRemoval(a, set attempt, home []string) (verdict, string) {
	if a.failure != "" {
		return a.judgeFailure()
	}
	switch stuck := a.stuck(set, home); {
	case len(stuck) == 0:
		return t.judgeRest(a, home, set.changed(t.table))
	case slices.ContainsFunc(t.subject.remembered().Unmanaged, a.concerns):
		return kept, ""
	case t.isDefault(a, stuck):
		return t.judgeRest(a, home, nil)
	default:
		return lost, a.describe(stuck)
	}
}

// isDefault reports whether a new resource with the attempt's spec has the same values at these paths.
func (t *trial) isDefault(a attempt, paths []string) bool {
	other, err := t.start(t.host, a.spec)
	if err != nil || other.subject.Identity.Ref == t.subject.Identity.Ref {
		return false
	}
	fresh := map[[2]string]bool{}
	for path, value := range other.stored() {
		fresh[[2]string{withinResource(path), value}] = true
	}
	return !slices.ContainsFunc(paths, func(path string) bool { return !fresh[[2]string{withinResource(path), a.after[path]}] })
}

// judgeRest looks for changes beside the field's own, and beside those that setting it brought.
func (t *trial) judgeRest(a attempt, home, brought []string) (verdict, string) {
	others := slices.DeleteFunc(a.changed(t.table), func(path string) bool {
		return slices.Contains(home, path) || slices.Contains(brought, path) || a.belongsTo(path, home) || a.moved(path) ||
			t.table.follows(t.host.kind+" "+a.field.String(), path)
	})
	if len(others) > 0 {
		return collateral, a.describe(others)
	}
	return settled, ""
}
