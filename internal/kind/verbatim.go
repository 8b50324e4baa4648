package kind

import "github.com/pontoon-dev/pontoon/pkg/engine"

func (m *mapped) Verbatim() map[string][]string {
	descriptions := map[string][]string{}
	var walk func(fields []*field)
	walk = func(fields []*field) {
		for _, f := range fields {
			walk(f.members)
			for _, in := range f.inputs {
				for c := in.codec; c != nil; c = c.elem {
					if c.form == scalarForm && c.values == nil && c.attr.Type == engine.TypeString {
						descriptions[in.path] = append(descriptions[in.path], f.schema.Description)
					}
				}
			}
		}
	}
	for _, v := range m.variants {
		walk(v.fields)
	}
	return descriptions
}
