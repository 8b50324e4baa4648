package kind

import (
	"net/url"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

// ReportAddress gives the URL whose reply has the status fields that the engine lacks, or "" if there are none.
func ReportAddress(k Kind, id engine.Identity) string {
	c := CollectionOf(k, id)
	if c == nil || !k.Info().ReportsStatus {
		return ""
	}
	name := id.Values[c.Rule.variant.name]
	if !strings.HasSuffix(id.Ref, "/"+name) {
		name = lastSegment(id.Ref)
	}
	collection, _, _ := strings.Cut(c.URL, "?")
	if plain, err := url.PathUnescape(name); err == nil {
		name = plain
	}
	if strings.Trim(name, ".") == "" {
		return ""
	}
	return collection + "/" + url.PathEscape(name)
}

func (v *variant) reportedFields() []*statusField {
	return slices.DeleteFunc(slices.Clone(v.status), func(s *statusField) bool { return s.reply == nil })
}

func reportedFields(k Kind, id engine.Identity) []*statusField {
	if c := CollectionOf(k, id); c != nil {
		return c.Rule.variant.reportedFields()
	}
	return nil
}

// Reported gives a Health's Status for the reply from ReportAddress.
func Reported(k Kind, id engine.Identity, reply engine.Object) string {
	status := map[string]any{}
	for _, s := range reportedFields(k, id) {
		if value := fit(*s.shape, get(reply, s.reply)); value != nil {
			put(status, s.at, value)
		}
	}
	return string(encode(status))
}

// AddReported copies the fields that come from the API to a status: from a check of the
// resource's health or, if there has been none, from the earlier status.
func AddReported(k Kind, id engine.Identity, status, earlier map[string]any, h *Health) {
	if h != nil && h.Status != "" {
		earlier, _ = decodeJSON[map[string]any](h.Status)
	}
	for _, s := range reportedFields(k, id) {
		if value := get(earlier, s.at); value != nil {
			put(status, s.at, value)
		}
	}
}

// fit gives what a value has of a shape, or nil. Names match in any letter case, as userId does userID.
func fit(shape servicemapping.Shape, value any) any {
	switch {
	case shape.Elem != nil:
		var out []any
		list, _ := value.([]any)
		for _, elem := range list {
			if elem = fit(*shape.Elem, elem); elem != nil {
				out = append(out, elem)
			}
		}
		if out != nil {
			return out
		}
	case shape.Members != nil:
		out := map[string]any{}
		for name, member := range shape.Members {
			for field, given := range asObject(value) {
				if !strings.EqualFold(field, name) {
					continue
				} else if given = fit(member, given); given != nil {
					out[name] = given
				}
			}
		}
		if len(out) > 0 {
			return out
		}
	default:
		types := map[string]engine.Type{
			"string": engine.TypeString, "integer": engine.TypeInteger, "number": engine.TypeNumber, "boolean": engine.TypeBool,
		}
		if converted, ok := convert(value, types[shape.Type]); ok {
			return converted
		}
	}
	return nil
}
