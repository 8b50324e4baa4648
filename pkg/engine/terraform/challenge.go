package terraform

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform/internal/shape"
)

// challenge tests each edit that the provider's plan ignores, by planning again
// from a decoy in place of the live value.
//
// A provider that ignores the decoy too does not look at the attribute, so the edit is
// refused, unless it empties a computed string that can change in place.
// One that plans a change has compared the two values and holds them equal. That is believed
// of two spellings. It is not believed where one is empty, which the provider takes for the
// default, nor of a namesake or a document: those are sent.
func (p *planner) challenge(ctx context.Context, d *draft) (*draft, error) {
	if slices.ContainsFunc(d.changes, replaces) {
		return d, nil
	}
	if err := p.want.RefuseUnsendable(d.changes); err != nil {
		return nil, err
	}
	var edits []shape.Suppression
	for _, s := range d.Suppressed(p.node.Values(d.config)) {
		if slices.Contains(p.want.Edited, s.Attribute) || slices.Contains(p.want.Exact, s.Attribute) {
			edits = append(edits, s)
		} else if s.Want != nil && (!s.MayBeRespelt() || s.Namesake()) {
			p.unverified = append(p.unverified, s.Attribute)
		}
	}
	// SDK v2 may plan to empty an attribute, and suppress that only when it applies.
	forced := d.Emptied(d.changes, p.want.Exact)
	var blanks []shape.Suppression
	var refusals []error
	for _, s := range edits {
		probe, err := p.draftFromDecoys(ctx, d, s)
		if errors.As(err, new(*complaint)) { // It has read the decoy, so it compares.
			if s.Want != nil && s.Empties() {
				p.unverified = append(p.unverified, s.Attribute)
			}
			continue
		} else if err != nil {
			return nil, err
		}
		switch seen, differs := s.Planned(&probe.Comparison); {
		case !seen && s.Want != nil:
			if ok, err := p.canBlank(ctx, d, s); err != nil {
				return nil, err
			} else if ok {
				blanks = append(blanks, s)
			} else {
				refusals = append(refusals, cannotSend(s))
			}
		case seen && differs && (s.Namesake() || (s.Empties() || s.Fills() || s.IsDocument()) && !slices.ContainsFunc(probe.changes, replaces)):
			forced = append(forced, s)
		}
	}
	if len(refusals) > 0 {
		return nil, errors.Join(refusals...)
	}
	if len(forced) > 0 {
		sent, err := p.draftFromDecoys(ctx, d, forced...)
		if err != nil {
			return nil, err
		}
		sent.From, d = d.From, sent
		d.changes = d.Changes()
	}
	return d, p.blank(d, blanks)
}

// overlap reports whether one attribute is, or holds, the other.
func overlap(a, b string) bool {
	return strings.HasPrefix(a+".", b+".") || strings.HasPrefix(b+".", a+".")
}

func replaces(c engine.Change) bool { return c.Replaces }

func (p *planner) draftFromDecoys(ctx context.Context, d *draft, at ...shape.Suppression) (*draft, error) {
	prior, err := p.node.Overlay(d.prior, shape.Decoys(d.From, at))
	if err != nil {
		return nil, err
	}
	return p.draft(ctx, prior)
}

func cannotSend(s shape.Suppression) error {
	if s.Sensitive {
		s.Live = nil
	}
	return engine.CannotSend(s.Attribute, s.Live)
}

// assumeUnread stops a replacement being blamed on a value that was applied, has
// not been edited and cannot have changed, merely because a read leaves it out.
func (p *planner) assumeUnread(prior cty.Value, changes []engine.Change) (cty.Value, error) {
	var unread []engine.Change
	for _, c := range changes {
		edited := func(at string) bool { return overlap(at, dotted(c.Path)) }
		if p.want.Settled && c.Replaces && shape.Unread(c) && !slices.ContainsFunc(p.want.Edited, edited) {
			unread, p.unverified = append(unread, c), append(p.unverified, strings.Join(c.Path, "."))
		}
	}
	if len(unread) == 0 {
		return prior, nil
	}
	return p.node.Remember(prior, shape.Assume(p.node.Values(prior), unread))
}
