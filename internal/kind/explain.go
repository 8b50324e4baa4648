package kind

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

var (
	// attributeText matches what could be an attribute's path, with the characters around it.
	attributeText = regexp.MustCompile(`[\w/:@=&?%-]*[a-z]\w*(?:\.\w+|\[\d+\])*[\w/@=-]*`)
	indexText     = regexp.MustCompile(`\.\d+\b|\[\d+\]`)
)

func (k *mapped) Explain(id engine.Identity, message string) string {
	v := cmp.Or(k.variantOf(id), k.variants[0])
	var out strings.Builder
	done := 0
	for _, at := range attributeText.FindAllStringIndex(message, -1) {
		before, word, after := message[:at[0]], message[at[0]:at[1]], message[at[1]:]
		if name := v.spell(word); name != "" && standsForField(before, word, after) {
			out.WriteString(message[done:at[0]] + name)
			done = at[1]
		}
	}
	return out.String() + message[done:]
}

// standsForField tells an attribute from a word of the sentence, and from a value that it quotes.
func standsForField(before, word, after string) bool {
	lead := strings.TrimRight(before, "\"`'")
	if strings.HasSuffix(lead, "got ") || strings.HasSuffix(lead, "(") || strings.HasSuffix(lead, "keeps ") {
		return false
	}
	begins := lead == "" || strings.HasSuffix(lead, ": ") || strings.HasSuffix(lead, "; ") || strings.HasSuffix(lead, "\n")
	announced := strings.HasSuffix(lead, "conflicts with ") || strings.HasSuffix(lead, "expected ") ||
		(lead != before && (strings.HasSuffix(lead, "argument ") || strings.HasSuffix(lead, "field ")))
	listed := strings.Count(before, "`")%2 == 1
	return strings.ContainsAny(word, "_.") || announced || listed || (begins && strings.HasPrefix(strings.TrimLeft(after, `"`), ": "))
}

// spell gives the field for an attribute's path, or for the name of a nested
// attribute that no other has. It gives "" for any other text.
func (v *variant) spell(word string) string {
	path := indexText.ReplaceAllString(word, "")
	if f := v.byAttribute[path]; f != nil && f.source() != f.path {
		return f.source()
	} else if v.labels != nil && path == strings.Join(v.labels.at, ".") {
		return "metadata.labels"
	} else if source, outer, keys := v.fieldAt(split(path)); f == nil && outer != nil && outer.schema.Type == engine.TypeMap {
		return strings.Join(append([]string{source}, keys...), ".")
	} else if f != nil || !strings.Contains(path, "_") {
		return ""
	} else if source := v.source(path); source != path {
		return source
	}
	var only string
	for at, f := range v.byAttribute {
		if strings.HasSuffix(at, "."+path) && only != "" {
			return FieldName(path)
		} else if strings.HasSuffix(at, "."+path) && f.source() != f.path {
			only = f.source()
		}
	}
	return only
}

// noteAliases notes the fields that the spec gives by another path than their first.
func (d *desired) noteAliases(spec map[string]any) {
	given := func(in *input) bool { return isSet(spec, split(strings.TrimPrefix(in.path, "spec."))) }
	for _, f := range d.variant.byAttribute {
		if len(f.inputs) < 2 {
			continue
		}
		if i := slices.IndexFunc(f.inputs, given); i > 0 {
			d.aliases = union(d.aliases, map[string]string{f.inputs[0].path: f.inputs[i].path})
		}
	}
}

var specPath = regexp.MustCompile(`\bspec(\.\w+)+`)

// An Aliased is a Desired whose fields have more than one name.
type Aliased interface {
	// AsDeclared rewrites the spec paths in a text to the aliases that the object uses for them.
	AsDeclared(text string) string
}

func (d *desired) AsDeclared(text string) string {
	if d.aliases == nil {
		return text
	}
	return specPath.ReplaceAllStringFunc(text, func(path string) string { return cmp.Or(d.aliases[path], path) })
}
