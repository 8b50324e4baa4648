package scaffold

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

// maxAttributes keeps a CRD well under the 1.5 MiB that etcd takes.
const maxAttributes = 3000

var (
	secretName = regexp.MustCompile(`(^|_)(password|passphrase|client_secret|secret_key|private_key|(access|auth|refresh)_token|connection_string)$`)

	programName = regexp.MustCompile(`^(exec|program|interpreter|post_?render(er)?)$|(^|_)(commands?|binary_path|executable)$`)
	commandName = regexp.MustCompile(`(^|_)commands?$`)
	// runsElsewhere marks a command as one for a container or a job in the cloud.
	runsElsewhere = regexp.MustCompile(`container|image_config|cloud_run|(^|[_.])(job|task|ecs|exec_command|run_command|execute_command)s?[_.]`)

	diskName = regexp.MustCompile(`(^|_)(files?|file_?names?|file_?paths?|dir|working_directory|keyring|kubeconfig|` +
		`(local|output|source|config|cert|certificate|key|script)_paths?)$`)
	diskWords = regexp.MustCompile(`(?i)\blocal (file|path|director|folder|disk)|\bpath (to|of) (a|an|the) (\w+ ){0,2}(file|director|folder|zip|archive)|\ba path may be used`)
	// remoteName marks a path as one in an object store or a document.
	remoteName = regexp.MustCompile(`(^|_)(s3|gcs|partition)_`)
)

// An entry is one kind on its way to being written.
type entry struct {
	*writer
	resourceType
	// named is the attribute that takes the object's name, if any does.
	named string
	// omitted holds attribute paths, and aliases the paths of the references so far.
	omitted, aliases map[string]bool
	fields           []string
	guesses          []string
	warnings         []string
}

func (w *writer) entry(t resourceType) (string, []string) {
	e := &entry{writer: w, resourceType: t, omitted: map[string]bool{}, aliases: map[string]bool{}}
	e.named = e.nameAttribute()
	e.walk(t.schema.Attributes, "", oversized(t.schema.Attributes), false)

	lines := []string{"  type: " + scalar(t.name)}
	for _, key := range e.naming() {
		lines = append(lines, "  "+key)
	}
	if id := t.schema.Attributes["id"]; id != nil && id.Computed {
		lines = append(lines, "  status: {id: {from: id}}")
	}
	if w.NeedsConfig {
		lines = append(lines, "  needsProviderConfig: true")
	}
	if len(e.fields) > 0 {
		lines = append(lines, "  fields:")
	} else if len(e.guesses) > 0 {
		lines = append(lines, "  # fields:")
	}
	for _, field := range slices.Concat(e.fields, e.guesses) {
		lines = append(lines, "    "+field)
	}
	return "    - kind: " + w.kinds[t.name] + "\n    " + strings.Join(lines, "\n    ") + "\n", e.warnings
}

// walk notes the attributes whose defaults will not do. Those in asJSON are not entered.
func (e *entry) walk(attributes map[string]*engine.Attribute, parent string, asJSON []string, writeOnly bool) {
	fieldNames := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		a, path := attributes[name], parent+name
		if leftOut(name, attributes, parent == "") {
			continue
		}
		if why := hazard(e.name+"."+parent, name, attributes, slices.Contains(asJSON, path)); why != "" {
			e.omitHazard(path, a, why)
			continue
		}
		if why := e.redundant(path, a); why != "" {
			e.omit(path, why)
			continue
		}
		keys := e.adjustments(path, name, a, writeOnly)
		if fieldNames[kind.FieldName(name)] {
			keys = append(keys, "name: "+scalar(name))
		}
		fieldNames[kind.FieldName(name)] = true
		if slices.Contains(asJSON, path) {
			e.warnings = append(e.warnings, fmt.Sprintf("%s: %s is too large for a CRD, so it takes JSON in the provider's own names", e.name, path))
			e.fields = append(e.fields, fmt.Sprintf("%s: {%s}  # too large for a CRD", scalar(path), strings.Join(append(keys, "type: string"), ", ")))
			continue
		}
		if keys != nil || (path == "id" && !a.Computed) {
			e.fields = append(e.fields, fmt.Sprintf("%s: {%s}", scalar(path), strings.Join(keys, ", ")))
		} else if parent == "" {
			e.guess(name, a)
		}
		e.walk(leaf(a).Attributes, path+".", nil, writeOnly || a.WriteOnly)
	}
}

func (e *entry) omit(path, why string) {
	e.omitted[path] = true
	e.fields = append(e.fields, fmt.Sprintf("%s: {omit: true}  # %s", scalar(path), why))
}

func (e *entry) omitHazard(path string, a *engine.Attribute, why string) {
	e.omit(path, "may "+why)
	warning := fmt.Sprintf("%s: left out %s, which may %s on the controller", e.name, path, why)
	if a.Required {
		warning += "; the provider requires it, so restore it only if it is safe"
	}
	e.warnings = append(e.warnings, warning)
}

// redundant says why an attribute should have no field, if something else decides its value.
// Two objects that both declared a setting would undo each other's writes for ever.
func (e *entry) redundant(path string, a *engine.Attribute) string {
	shared := a.Optional && a.Computed && !strings.Contains(path, ".")
	if e.named != "" && path == e.named+"_prefix" {
		return "the name is never generated"
	}
	if shared && a.Deprecated {
		return "deprecated"
	}
	if owner := e.ownerOf(path); shared && owner != "" {
		return owner + " sets it"
	}
	if r := e.known.resources[e.name]; r != nil && r.Fields[path].Omit && !shared {
		return "as in " + r.Kind
	}
	return ""
}

// ownerOf names the chosen kind whose type exists to set one of this type's attributes.
func (e *entry) ownerOf(attribute string) string {
	provider, own, _ := strings.Cut(e.name, "_")
	one := strings.TrimSuffix(attribute, "s")
	for _, other := range slices.Sorted(maps.Keys(e.kinds)) {
		switch {
		case other == e.name+"_"+attribute, other == e.name+"_"+one, strings.HasSuffix(other, "_"+own+"_"+one+"_rule"),
			other == provider+"_"+attribute && e.schemaOf(other)[own+"_id"] != nil && e.known.field(e.name, attribute).Omit:
			return e.kinds[other]
		}
	}
	return ""
}

// leftOut reports whether a kind has no field for the attribute unless it is listed.
func leftOut(name string, siblings map[string]*engine.Attribute, top bool) bool {
	for _, suffix := range []string{"_wo", "_wo_version", "_wo_revision"} {
		if twin, ok := strings.CutSuffix(name, suffix); ok && siblings[twin] != nil {
			return true
		}
	}
	return top && (name == "timeouts" || (name == "id" && siblings[name].Computed))
}

// adjustments gives the keys of an attribute's entry.
func (e *entry) adjustments(path, name string, a *engine.Attribute, withinWriteOnly bool) []string {
	var keys []string
	add := func(applies bool, key string) {
		if applies {
			keys = append(keys, key)
		}
	}
	var known servicemapping.Field
	if e.known.resources[e.name] != nil {
		known = e.known.field(e.name, path)
	}
	writeOnly := a.WriteOnly && !withinWriteOnly
	add(writeOnly || known.Unreadable, "unreadable: true")
	add(a.Type == engine.TypeString && !a.Sensitive && (secretName.MatchString(name) || writeOnly || known.Secret != nil), "secret: true")
	add(path == e.named, "from: "+fromName)
	add(known.SendOnAdoption, "sendOnAdoption: true")
	add(known.ExportFrom != nil, "exportFrom: "+flow(known.ExportFrom))
	add(known.CreateOnly, "createOnly: true")
	add(known.Local, "local: true")
	add(known.Default != nil, "default: "+flow(known.Default))
	add(known.JSON || known.Type == "object" && a.Type == engine.TypeString, "json: true")
	if alias, ref := e.reference(path, name, a); ref != nil {
		keys = append(keys, "aliases: "+flow(map[string]servicemapping.Field{alias: {Ref: ref}}))
	}
	return keys
}

// hazard says how an attribute could let a tenant act as the controller's process.
// Within is the type and the path to it. With deep set it answers for the members too.
func hazard(within, name string, siblings map[string]*engine.Attribute, deep bool) string {
	a := siblings[name]
	isText := leaf(a).Type == engine.TypeString
	switch {
	case !a.Writable():
	case commandName.MatchString(name) && (runsElsewhere.MatchString(within+name) || siblings["image"] != nil):
	case programName.MatchString(name) && (isText || leaf(a).Attributes != nil):
		return "run a program"
	case isText && !remoteName.MatchString(name) && (diskName.MatchString(name) || diskWords.MatchString(a.Description)),
		isText && name == "source" && cmp.Or(siblings["content"], siblings["source_content"], siblings["source_hash"], siblings["content_type"]) != nil:
		return "read or write a file"
	case deep:
		for _, member := range slices.Sorted(maps.Keys(leaf(a).Attributes)) {
			if why := hazard(within+name+".", member, leaf(a).Attributes, true); why != "" {
				return why
			}
		}
	}
	return ""
}

// leaf gives what an attribute's lists and maps hold in the end.
func leaf(a *engine.Attribute) *engine.Attribute {
	for a.Elem != nil {
		a = a.Elem
	}
	return a
}

// oversized picks the largest attributes until the rest fit in a CRD.
func oversized(attributes map[string]*engine.Attribute) []string {
	sizes, total := map[string]int{}, 0
	for name, a := range attributes {
		sizes[name] = size(a)
		total += sizes[name]
	}
	names := slices.SortedFunc(maps.Keys(attributes), func(a, b string) int { return cmp.Or(sizes[b]-sizes[a], strings.Compare(a, b)) })
	n := 0
	for ; total > maxAttributes && n < len(names) && sizes[names[n]] > 1; n++ {
		total -= sizes[names[n]]
	}
	return names[:n]
}

func size(a *engine.Attribute) int {
	n := 1
	for _, member := range leaf(a).Attributes {
		n += size(member)
	}
	return n
}
