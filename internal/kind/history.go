package kind

import (
	"errors"
	"fmt"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// rewritten stands for elements that were sent and are no longer declared. Only
// their digest is kept.
const rewritten = "(elements sent earlier)"

// checkHistory checks the keys that weigh a field against what came before.
func (c *compiler) checkHistory(f *field) error {
	switch {
	case f.AppendOnly && (!f.Unreadable || !isList(f.schema) || f.schema.Elem.Type != engine.TypeString):
		return errors.New("appendOnly: needs an unreadable list of strings")
	case f.SendOnAdoption && (!f.Unreadable || f.AppendOnly):
		return errors.New("sendOnAdoption: needs unreadable, without appendOnly")
	case f.ExportFrom != nil && (!f.Unreadable || f.path != f.attr || f.ExportFrom.Source == ""):
		return errors.New("exportFrom: needs a source, and an unreadable top-level attribute")
	case f.Retain != "" && !f.JSON && f.Retain != f.Key:
		return errors.New("retain: needs json, or the same attribute as key")
	case f.CreateOnlyIf == "":
		return nil
	}
	if a := c.attribute(f.CreateOnlyIf); a == nil || a.Type != engine.TypeBool {
		return fmt.Errorf("createOnlyIf: %q is not a boolean attribute", f.CreateOnlyIf)
	}
	c.conditional = append(c.conditional, f)
	return nil
}

// applyConditions ignores the fields whose createOnlyIf holds.
func (d *desired) applyConditions() {
	for _, f := range d.variant.conditional {
		if get(d.values, split(f.CreateOnlyIf)) != true {
			continue
		}
		if d.ignored == nil {
			d.ignored = map[*field]bool{}
		}
		d.ignored[f] = true
	}
}

// sentPrefix gives the start of an append-only list that the cloud already has,
// so that no element is run twice. If what was sent is not a start of the list,
// it gives a value that the provider will take for a rewrite.
func (s *settling) sentPrefix(f *field, value any, element string) any {
	if s.alreadySent(f, value, element) {
		return value
	}
	last, ok := s.pass.Memory.Sent[f.source()+element]
	if !ok {
		return nil
	}
	list, _ := value.([]any)
	for n := range list {
		if s.pass.Digest(encode(list[:n])) == last {
			return list[:n]
		}
	}
	return []any{rewritten}
}
