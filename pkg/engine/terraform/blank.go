package terraform

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/pontoon-dev/pontoon/pkg/engine/terraform/internal/shape"
)

// SDK v2 never plans to empty a computed string: it takes "" for "whatever is there". But an
// apply also takes values from the plan's private data, under this key and by their flat paths.
// One that is "" reaches the provider's update as a change like any other.
const sdkExtraValues = "_new_extra_shim"

// canBlank reports whether a suppressed edit empties a computed string that the provider updates in place.
func (p *planner) canBlank(ctx context.Context, d *draft, s shape.Suppression) (bool, error) {
	if _, addressable := p.node.FlatPath(s); !d.Legacy || !s.EmptiesComputedString() || !addressable {
		return false, nil
	}
	back := *p
	back.want.Values = s.Reverted(p.want.Values)
	probe, err := back.draftFromDecoys(ctx, d, s)
	if errors.As(err, new(*complaint)) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	seen, _ := s.Planned(&probe.Comparison)
	return seen && !slices.ContainsFunc(probe.changes, replaces), nil
}

// blank adds the emptying of strings to a draft.
func (p *planner) blank(d *draft, blanks []shape.Suppression) error {
	if len(blanks) == 0 {
		return nil
	}
	private := map[string]json.RawMessage{}
	extra := map[string]any{}
	err := json.Unmarshal(d.private, &private)
	if err == nil && private[sdkExtraValues] != nil {
		err = json.Unmarshal(private[sdkExtraValues], &extra)
	}
	if err != nil || private == nil || extra == nil {
		return errors.Join(cannotSend(blanks[0]), err)
	}
	for _, s := range blanks {
		path, _ := p.node.FlatPath(s)
		extra[path], d.To = "", s.Applied(d.To)
	}
	if private[sdkExtraValues], err = json.Marshal(extra); err == nil {
		d.private, err = json.Marshal(private)
	}
	if err != nil {
		return fmt.Errorf("encode the provider's plan: %w", err)
	}
	d.changes = d.Changes()
	return nil
}
