package dcl

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	lib "github.com/GoogleCloudPlatform/declarative-resource-client-library/dcl"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// A blindSpot recognises a difference that DCL neither reports nor repairs, and
// says what to do about it. It returns "" for any other pair of values.
type blindSpot func(p *lib.Property, at string, live, desired any) string

// check refuses the first such difference, lest the resource be called up to date.
func (spot blindSpot) check(p *lib.Property, at string, live, desired any) error {
	if advice := spot(p, at, live, desired); advice != "" {
		return refuse(strings.TrimPrefix(at, ".") + ": " + advice)
	}
	switch want := desired.(type) {
	case map[string]any:
		have, _ := live.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(want)) {
			if err := spot.check(child(p, key), at+"."+key, have[key], want[key]); err != nil {
				return err
			}
		}
	case []any:
		// DCL pairs items by position, and only in lists of one length.
		have, _ := live.([]any)
		for i := 0; len(have) == len(want) && typeOf(p) == engine.TypeList && i < len(want); i++ {
			if err := spot.check(p.Items, fmt.Sprintf("%s[%d]", at, i), have[i], want[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

// edits are the attributes of a Config's Edited.
type edits []string

// touch reports whether an edit is at, above or below a path, which may have indexes.
func (e edits) touch(path string) bool {
	path = strings.TrimPrefix(indexes.ReplaceAllString(path, ""), ".") + "."
	return slices.ContainsFunc(e, func(at string) bool { return strings.HasPrefix(path, at+".") || strings.HasPrefix(at+".", path) })
}

var indexes = regexp.MustCompile(`\[\d+\]`)

// only limits a blind spot to what has been edited.
func (e edits) only(spot blindSpot) blindSpot {
	return func(p *lib.Property, at string, live, desired any) string {
		if !e.touch(at) {
			return ""
		}
		return spot(p, at, live, desired)
	}
}

// overlooked finds, where DCL sees no difference, a value that the resource lacks.
func overlooked(p *lib.Property, _ string, live, desired any) string {
	text, _ := desired.(string)
	if _, isObject := desired.(map[string]any); isObject || p.ReadOnly || empty(desired) || !empty(live) || strings.HasSuffix(text, "UNSPECIFIED") {
		return ""
	}
	return "DCL cannot send this change, and nothing was changed; revert the edit, or make it outside Pontoon"
}

// rivals refuses an object, at or below a path, that has two alternatives, of which DCL would drop one or both.
func rivals(p *lib.Property, at string, desired any) error {
	list, _ := desired.([]any)
	for i, elem := range list {
		if err := rivals(child(p, ""), fmt.Sprintf("%s[%d]", at, i), elem); err != nil {
			return err
		}
	}
	want, _ := desired.(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(want)) {
		m := child(p, name)
		if m == nil || empty(want[name]) {
			continue
		}
		if i := slices.IndexFunc(m.Conflicts, func(other string) bool { return !empty(want[other]) }); i >= 0 {
			return refuse(at + ": takes only one of " + name + " and " + m.Conflicts[i])
		} else if err := rivals(m, at+"."+name, want[name]); err != nil {
			return err
		}
	}
	return nil
}

// emptied finds an empty list, which DCL takes for an undeclared field. Where the
// server has a default, that is what an empty list asks for.
func emptied(p *lib.Property, _ string, live, desired any) string {
	have, _ := live.([]any)
	if want, ok := desired.([]any); !ok || len(want) > 0 || len(have) == 0 || p.ServerDefault {
		return ""
	}
	return "DCL cannot empty this list; keep an item in it, or empty it outside Pontoon"
}

// namesake finds a reference to another resource of the same short name, which is
// all that DCL compares. Names that may be two spellings of one do not count.
func namesake(p *lib.Property, _ string, live, desired any) string {
	if len(p.ResourceReferences) == 0 {
		return ""
	}
	have, want := belowProjects(live), belowProjects(desired)
	if len(have) != len(want) || len(have) < 2 {
		return ""
	}
	// A project also goes by its number, and by the wildcards "-" and "_".
	isID := func(project string) bool { return strings.Trim(project, "0123456789-_") != "" }
	if have[0] != want[0] && isID(have[0]) && isID(want[0]) || !slices.EqualFunc(have[1:], want[1:], samePlace) {
		return fmt.Sprintf("DCL cannot tell %q from the present %q; change it outside Pontoon", desired, live)
	}
	return ""
}

func belowProjects(v any) []string {
	name, _ := v.(string)
	_, rest, _ := strings.Cut("/"+name, "/projects/")
	return strings.Split(rest, "/")
}

func samePlace(a, b string) bool {
	places := []string{"locations", "regions", "zones"}
	return strings.EqualFold(a, b) || slices.Contains(places, a) && slices.Contains(places, b)
}
