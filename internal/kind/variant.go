package kind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// variantOf finds the variant that made an identity; nil if the mapping has lost it.
func (k *mapped) variantOf(id engine.Identity) *variant {
	if len(k.variants) == 1 && (id.Type == "" || id.Type == k.variants[0].Type) {
		return k.variants[0]
	}
	var first *variant
	for _, v := range k.variants {
		if v.Type != id.Type {
			continue
		}
		if v.id != nil && v.id.match(id.Ref) != nil {
			return v
		}
		first = cmp.Or(first, v)
	}
	return first
}

// choose picks the variant for a spec.
func (k *mapped) choose(spec map[string]any, in placement) (*variant, error) {
	location, _ := spec["location"].(string)
	shape := locationShape(location)
	for _, v := range k.variants {
		w := v.when
		fits := w.Location == shape || (w.Location == "" && (!k.byLocation || location == "" || shape == "global"))
		if fits && (shape != "" || location == "" || !k.byLocation) &&
			(w.Container == "" || (in.container != nil && in.container.name == w.Container)) &&
			(w.Set == "" || isSet(spec, split(w.Set))) {
			return v, nil
		}
	}
	if k.byLocation {
		return nil, &SpecError{"spec.location", fmt.Sprintf("%q is not %s", location, k.locationChoices())}
	}
	var needs []string
	for _, v := range k.variants {
		if v.when.Set != "" {
			needs = append(needs, "spec."+v.when.Set)
		} else {
			needs = append(needs, "a "+v.when.Container)
		}
	}
	return nil, &SpecError{"spec", "needs " + strings.Join(needs, " or ")}
}

func locationShape(location string) string {
	switch dashes := strings.Count(location, "-"); {
	case location == "global":
		return "global"
	case dashes == 1:
		return "regional"
	case dashes == 2:
		return "zonal"
	}
	return ""
}

func (k *mapped) locationChoices() string {
	words := map[string]string{"global": `"global"`, "regional": "a region", "zonal": "a zone"}
	var choices []string
	for _, v := range k.variants {
		if w := words[v.when.Location]; w != "" && !slices.Contains(choices, w) {
			choices = append(choices, w)
		}
	}
	return strings.Join(choices, " or ")
}
