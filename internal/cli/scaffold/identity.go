package scaffold

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

// fromName is the Field.From of an attribute that defaults to metadata.name.
const fromName = "name"

// nameAttribute finds the attribute that is the resource's own name, and not a parent's.
func (e *entry) nameAttribute() string {
	attributes := e.schema.Attributes
	candidates := slices.DeleteFunc(slices.Sorted(maps.Keys(attributes)), func(name string) bool {
		a := attributes[name]
		return a.Type != engine.TypeString || !a.Writable() || a.Sensitive || a.WriteOnly || a.Deprecated
	})
	tests := []func(name string) bool{
		func(name string) bool {
			return name == "name" && (attributes[name].Required || attributes[name].Computed || e.identifies(name))
		},
		// A provider makes these up, from the prefix, if they are unset.
		func(name string) bool { return attributes[name].Computed && attributes[name+"_prefix"] != nil },
		func(name string) bool {
			noun, ok := strings.CutSuffix(name, "_name")
			return ok && strings.HasSuffix(e.name, "_"+noun) && (attributes[name].Required || e.identifies(name))
		},
	}
	if e.known.resources[e.name] != nil {
		tests = []func(string) bool{func(name string) bool { return e.known.field(e.name, name).From == fromName }}
	}
	for _, test := range tests {
		if i := slices.IndexFunc(candidates, test); i >= 0 && !e.standalone {
			return candidates[i]
		}
	}
	return ""
}

func (e *entry) identifies(attribute string) bool {
	return e.identity != nil && e.identity.Attributes[attribute] != nil
}

// naming gives the keys that say how the kind's resources are named and found.
func (e *entry) naming() []string {
	if r := e.known.resources[e.name]; r != nil {
		return e.namingOf(r)
	}
	keys := e.namingByIdentity()
	if id := e.idAttribute(); keys == nil && (id == "" || e.standalone) {
		return []string{"anonymous: true"}
	} else if keys == nil {
		// Nothing says how such an id is made, so a creation may have hit on one that exists.
		keys = []string{"id: " + flow(e.place()+"{{="+id+"}}"), "import: " + flow("{{="+id+"}}"), "name: " + id, "mayOverwrite: true"}
		keys = append(keys, e.find()...)
	}
	// No schema says which attributes a read cannot recover.
	return append(keys, "storedState: true")
}

// idAttribute finds what tells apart the resources of a type that has no identity schema:
// the provider's id, or else the output that is the resource's own ARN.
func (e *entry) idAttribute() string {
	names := []string{"id", "arn"}
	for noun, more := e.name, true; more; _, noun, more = strings.Cut(noun, "_") {
		names = append(names, noun+"_arn")
	}
	for _, name := range names {
		if a := e.schema.Attributes[name]; a != nil && !a.Sensitive && a.Type == engine.TypeString && (name == "id" || !a.Writable()) {
			return name
		}
	}
	return ""
}

// namingOf copies a shipped kind's keys.
func (e *entry) namingOf(r *servicemapping.Resource) (keys []string) {
	name := r.Name
	if name == "" && (e.named == "" || !strings.HasSuffix(r.ID, e.named+"}}")) {
		// With its reference gone, a parent at the end of the ID would pass for the name.
		last := strings.Trim(r.ID[strings.LastIndex(r.ID, "{{"):], "{=}]")
		if a := e.schema.Attributes[last]; last != "id" && a != nil && a.Writable() {
			name = servicemapping.None
		}
	}
	for _, k := range []struct {
		key   string
		value any
	}{
		{"id", r.ID}, {"import", r.Import}, {"name", name}, {"skipImport", r.SkipImport}, {"importByIdentity", r.ImportByIdentity},
		{"find", r.Find}, {"mayOverwrite", r.MayOverwrite}, {"absentError", r.AbsentError},
		{"absentWhen", r.AbsentWhen}, {"health", r.Health},
	} {
		if text := flow(k.value); !slices.Contains([]string{`""`, "false", "null"}, text) {
			keys = append(keys, k.key+": "+text)
		}
	}
	return keys
}

// place is the start of an ID: the account and the region, or the like, that the provider has.
func (e *entry) place() (start string) {
	for _, name := range []string{"account", "region"} {
		a := e.schema.Attributes[name]
		if v, ok := e.Provider.Scope[name]; ok && (v.Fixed || a != nil && a.Type == engine.TypeString) {
			start += "{{" + name + "}}/"
		}
	}
	return start
}

// namingByIdentity gives nil unless each part of the type's identity is among its attributes.
func (e *entry) namingByIdentity() []string {
	if e.identity == nil {
		return nil
	}
	var given, chosen []string
	start, optional := e.place(), ""
	for _, name := range slices.Sorted(maps.Keys(e.identity.Attributes)) {
		a, required := e.schema.Attributes[name], e.identity.Attributes[name].Required
		_, inScope := e.Provider.Scope[name]
		_, inContainer := e.Provider.Defaults.Containers[name]
		switch {
		case inScope || a == nil && !required || name == "account_id" && !required && start != "":
		case a == nil || a.Sensitive || a.Elem != nil || a.Attributes != nil || e.omitted[name] || secretName.MatchString(name):
			return nil
		case a.Type == engine.TypeBool: // SDK v2's importers take false for unset, and refuse it.
			return nil
		case inContainer && a.Writable():
			start += "{{" + name + "}}/"
		case name == "id" || !a.Writable():
			chosen = append(chosen, name)
		case !required && name != e.named:
			optional += "[," + name + "={{=" + name + "}}]"
		case name != e.named:
			given = append(given, name)
		}
	}
	name := ""
	if e.identifies(e.named) {
		name, given = e.named, append(given, e.named)
	}
	var parts []string
	for _, attribute := range slices.Concat(given, chosen) {
		parts = append(parts, "{{="+attribute+"}}")
	}
	id := strings.TrimSuffix(start+strings.Join(parts, ","), "/")
	if id == "" || len(chosen) > 1 {
		return nil
	}
	keys := []string{"id: " + flow(id+optional), "importByIdentity: true", "name: " + flow(cmp.Or(cmp.Or(chosen...), name, servicemapping.None))}
	if len(chosen) == 0 {
		return keys
	}
	// An ID that is made of a name may be that of a resource which exists.
	if e.named != "" || chosen[0] != "id" && !strings.HasSuffix(chosen[0], "_id") {
		keys = append(keys, "mayOverwrite: true")
	}
	return append(keys, e.find()...)
}

// find gives the key for a way to the owner label that is surer than the provider's default.
func (e *entry) find() []string {
	labels := e.schema.Attributes[e.Provider.Defaults.Labels.Attribute]
	if labels == nil || !labels.Writable() || labels.Type != engine.TypeMap || labels.Elem.Type != engine.TypeString {
		return nil
	}
	if find := cmp.Or(e.findByList(), e.findByName()); find != nil {
		return []string{"find: " + flow(find)}
	}
	return nil
}

// findByName reads the type's data source, if that needs only the name. One that does not give
// the labels is asked for the ID of the resource, which is then read.
func (e *entry) findByName() *servicemapping.Find {
	if e.data == nil || e.data.Attributes[e.named] == nil || !e.data.Attributes[e.named].Writable() {
		return nil
	}
	for name, a := range e.data.Attributes {
		if a.Required && name != e.named {
			return nil
		}
	}
	find := &servicemapping.Find{Source: e.name, Arguments: []string{e.named}, Values: map[string]any{}, Absent: notFound}
	switch labelled := e.data.Attributes[e.Provider.Defaults.Labels.Attribute] != nil; {
	case labelled && e.data.Attributes[e.named].Required:
		return find
	case e.data.Attributes["id"] == nil:
		return nil
	}
	find.Names = "id"
	return find
}

// notFound matches a data source's ways to say that nothing has the name.
const notFound = "(?i)no matching|not ?found|couldn't find|empty result"

// findByList uses the type's list resource, if the spec has all that it takes.
func (e *entry) findByList() *servicemapping.Find {
	if e.list == nil {
		return nil
	}
	find := &servicemapping.Find{List: true}
	for _, name := range slices.Sorted(maps.Keys(e.list.Attributes)) {
		if a := e.schema.Attributes[name]; e.list.Attributes[name].Required && (a == nil || !a.Required) {
			return nil
		} else if e.list.Attributes[name].Required {
			find.Arguments = append(find.Arguments, name)
		}
	}
	return find
}
