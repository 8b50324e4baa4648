package updates

import (
	"cmp"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/pontoon-dev/pontoon/internal/google/discovery"
	"github.com/pontoon-dev/pontoon/test/must"
)

// A table is table.yaml, which says what the discovery documents do not.
type table struct {
	Services map[string]string `json:"services"`
	Values   []struct {
		Field pattern `json:"field"`
		Try   []any   `json:"try"`
	} `json:"values"`
	NeverEmpty pattern `json:"neverEmpty"`
	Job        pattern `json:"job"`
	Replaced   pattern `json:"replaced"`
	Volatile   pattern `json:"volatile"`
	Follows    []struct {
		Field  pattern `json:"field"`
		Stored pattern `json:"stored"`
	} `json:"follows"`
	Excludes []struct {
		Field pattern `json:"field"`
		Other pattern `json:"other"`
	} `json:"excludes"`

	// schemas caches schemasByName, by service.
	schemas sync.Map
}

// A pattern is a regular expression in which letter case and line breaks do not count.
type pattern struct{ *regexp.Regexp }

func (p *pattern) UnmarshalText(text []byte) (err error) {
	p.Regexp, err = regexp.Compile("(?i)" + strings.ReplaceAll(string(text), "\n", ""))
	return err
}

func readTable(t *testing.T) *table {
	text, err := os.ReadFile("table.yaml")
	must.Succeed(t, err)
	text, err = yaml.YAMLToJSONStrict(text)
	must.Succeed(t, err)
	var tb table
	must.Succeed(t, utiljson.Unmarshal(text, &tb))
	return &tb
}

// schemasByName gives the schemas of a service's fields, by their names in lower case.
func schemasByName(service string) map[string][]*discovery.Schema {
	byName := map[string][]*discovery.Schema{}
	for _, version := range discovery.Versions(service) {
		doc, err := discovery.Load(service, version)
		if err != nil {
			continue
		}
		for _, message := range slices.Sorted(maps.Keys(doc.Schemas)) {
			for name, s := range doc.Schemas[message].Fields {
				byName[strings.ToLower(name)] = append(byName[strings.ToLower(name)], cmp.Or(s.Items, s))
			}
		}
	}
	return byName
}

var (
	possibleValues = regexp.MustCompile(`(?is)(?:possible|valid|allowed|accepted|supported) (?:values|options)(.*)|(?:one of|either|can be)(.*)`)
	enumWord       = regexp.MustCompile(`\b[A-Z][A-Z0-9_]+\b`)
)

// candidates are values to try for a field, the likeliest first.
func (t *trial) candidates(f field) (values []any) {
	p := f.schema()
	scalar := p
	if p.Items != nil {
		scalar = p.Items.Schema
	} else if p.AdditionalProperties != nil {
		scalar = p.AdditionalProperties.Schema
	}
	for _, value := range t.scalars(f, scalar.Type) {
		values = append(values, f.holding(value))
	}
	return values
}

// holding gives the field's value that has only this scalar in it.
func (f field) holding(scalar any) any {
	if f.schema().Items != nil {
		return []any{scalar}
	} else if f.schema().AdditionalProperties != nil {
		return map[string]any{"edited": scalar}
	}
	return scalar
}

func (t *trial) scalars(f field, typ string) (values []any) {
	for _, row := range t.table.Values {
		for _, value := range row.Try {
			if _, isText := value.(string); isText == (typ == "string") && typ != "boolean" && row.Field.MatchString(t.host.kind+" "+f.String()) {
				values = append(values, value)
			}
		}
	}
	switch typ {
	case "boolean":
		return []any{true, false}
	case "integer":
		return append(values, int64(7), int64(3), int64(1), int64(120), int64(4096))
	case "number":
		return append(values, 0.75, int64(3))
	}
	return append(append(values, t.documented(f)...), "edited", "other")
}

// documented gives the values of a string's enum or format. Those that the field's own
// description names come first, since fields of several messages can share a name.
func (t *trial) documented(f field) (values []any) {
	service := cmp.Or(t.table.Services[t.subject.entry.Service], t.subject.entry.Service)
	cached, _ := t.table.schemas.LoadOrStore(service, sync.OnceValue(func() map[string][]*discovery.Schema { return schemasByName(service) }))
	var enum []string
	for _, s := range cached.(func() map[string][]*discovery.Schema)()[strings.ToLower(f.name())] {
		switch enum = append(enum, s.Enum...); s.Format {
		case "google-duration":
			values = []any{"900s", "172800s", "7s"}
		case "google-datetime", "date-time":
			values = []any{"2040-01-02T03:04:05Z"}
		case "int64", "uint64":
			values = []any{"7", "4096"}
		case "byte":
			values = []any{"ZWRpdGVk"}
		}
	}
	description := f.schema().Description
	named := slices.DeleteFunc(slices.Clone(enum), func(word string) bool { return !strings.Contains(description, word) })
	if len(named) == 0 {
		named = append(enumWord.FindAllString(possibleValues.FindString(description), -1), enum...)
	}
	for _, word := range named {
		if !strings.Contains(word, "UNSPECIFIED") && !zeroEnum.MatchString(f.name()+"="+word) && !slices.Contains(values, any(word)) && len(values) < 5 {
			values = append(values, word)
		}
	}
	return values
}

// emptyOf gives the empty value of a value's type.
func emptyOf(value any) any {
	switch value.(type) {
	case []any:
		return []any{}
	case map[string]any:
		return map[string]any{}
	case string:
		return ""
	case bool:
		return false
	}
	return int64(0)
}
