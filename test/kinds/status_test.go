package kinds

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pontoon-dev/pontoon/internal/google/discovery"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/test/must"
)

// restless are the fields that change by the second, so that each re-check would write the status.
var restless = []string{"FirestoreDatabase observedState.earliestVersionTime", "FirestoreDatabase observedState.etag"}

func TestAStatusFieldIsFilledIfTheAPIHasItAndIsListedOtherwise(t *testing.T) {
	page, err := os.ReadFile(filepath.Join("..", "..", "docs", "kinds.md"))
	must.Succeed(t, err)
	_, unfilled, _ := strings.Cut(string(page), unfilledHead)
	unfilled, _, _ = strings.Cut(unfilled, "\n## ")
	eachKind(t, func(t *testing.T, s subject) {
		name, rules := s.Info().GVK.Kind, kind.ListRules(s.Kind)
		_, row, _ := strings.Cut(unfilled, "| "+name+" |")
		row, _, _ = strings.Cut(row, "\n")
		for path, field := range s.mapping.Status {
			switch {
			case field.Shape == nil:
			case field.From != "":
				if !findListMethod(t, rules[0]).has(field.From) {
					t.Errorf("status.%s: the API has no %s", path, field.From)
				}
			case !strings.Contains(row, "`"+path+"`"):
				t.Errorf("status.%s is never filled, and docs/kinds.md does not say so", path)
			case len(rules) > 0 && !slices.Contains(restless, name+" "+path):
				if m := findListMethod(t, rules[0]); hasInAnyCase(m, m.item, strings.TrimPrefix(path, "observedState.")) {
					t.Errorf("status.%s is never filled, though the API has it", path)
				}
			}
		}
	})
}

func hasInAnyCase(m listMethod, s *discovery.Schema, path string) bool {
	first, rest, deeper := strings.Cut(path, ".")
	for name, field := range m.shape(s).Fields {
		if strings.EqualFold(name, first) {
			return !deeper || hasInAnyCase(m, field, rest)
		}
	}
	return false
}
