package kinds

//go:generate go test -run ^TestReferenceIsCurrent$ -update

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/pontoon-dev/pontoon/internal/google/discovery"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/kind/catalog"
	"github.com/pontoon-dev/pontoon/test/compat"
	"github.com/pontoon-dev/pontoon/test/must"
)

var update = flag.Bool("update", false, "rewrite docs/kinds.md")

const referenceHead = `# Google kinds

<!-- Written by go generate ./test/kinds. Do not edit. -->

Pontoon serves %d kinds in %d services. A heading is the name that ~--services~ takes. For a kind's fields, use
~kubectl explain~ or ~pontoon crds --services NAME~. [Compatibility](compatibility.md) has the figures and their method.

| Column | Meaning |
|---|---|
| Engine | ~terraform~: provider %s %s. ~dcl~: [DCL](dcl.md). ~rest~: the [REST engine](rest.md). ~iam~: Pontoon's own [policy calls](iam.md). |
| Proven | **lifecycle** (%d kinds): it is in a published sample that was created, re-checked, restarted and deleted in the sandbox. **schema**: its CRD, ID format and translation are tested, and no such sample passes. Nothing has run against a real account. |
| Health | **state**: Ready follows the state that the provider reports. **API**: the provider hides it, so Pontoon reads it in a call of its own. See [Ready](ready.md). |
| Unsupported fields | The CRD accepts them, and setting one gives a condition that names it. |
`

const referenceTail = `
## APIs with no discovery document

Every stable kind of Config Connector is served. Of its alpha kinds, only those listed above are.

The module that supplies Google's discovery documents lacks Speech-to-Text v2 and Cloud Quotas. Their documents are made from the
protocol buffers in Google's Go client libraries. The local cloud has no document at all for these APIs, and answers them with 501:

| Kind | API |
|---|---|
`

func TestReferenceIsCurrent(t *testing.T) {
	root := filepath.Join("..", "..")
	proof, err := compat.ReadProof(filepath.Join(root, compat.ProofFile))
	must.Succeed(t, err)
	updates, err := compat.ReadUpdates(filepath.Join(root, compat.UpdatesFile))
	must.Succeed(t, err)
	c := openCatalog(t)
	path, want := filepath.Join(root, "docs", "kinds.md"), reference(t, c, proof)+unfilledFields(t, c)+unsettledEdits(updates)
	if *update {
		must.Succeed(t, os.WriteFile(path, []byte(want), 0o644))
	}
	have, err := os.ReadFile(path)
	must.Succeed(t, err)
	if diff := cmp.Diff(string(have), want); diff != "" {
		t.Errorf("docs/kinds.md is stale; run go generate ./test/kinds (-have +want):\n%s", diff)
	}
}

func reference(t *testing.T, c *catalog.Catalog, proof *compat.Proof) string {
	google, _ := c.Mappings().Provider("google")
	rows, count := map[string][]string{}, 0
	for _, e := range c.Entries() {
		if e.Provider.Name == google.Name {
			rows[e.Service] = append(rows[e.Service], referenceRow(t, e, proof))
			count++
		}
	}
	var page strings.Builder
	fmt.Fprintf(&page, strings.ReplaceAll(referenceHead, "~", "`"), count, len(rows), google.Source, google.Version, len(proof.Lifecycle))
	for _, service := range slices.Sorted(maps.Keys(rows)) {
		fmt.Fprintf(&page, "\n## %s\n\n| Kind | Engine | Proven | Health | Unsupported fields |\n|---|---|---|---|---|\n%s", service, strings.Join(rows[service], ""))
	}
	page.WriteString(strings.ReplaceAll(referenceTail, "~", "`"))
	for _, name := range slices.Sorted(maps.Keys(proof.NoDocument)) {
		if api := proof.NoDocument[name]; discovery.Versions(api) != nil {
			t.Errorf("%s: noDocument is wrong about %s", compat.ProofFile, api)
		}
		fmt.Fprintf(&page, "| %s | %s |\n", name, proof.NoDocument[name])
	}
	return page.String()
}

func referenceRow(t *testing.T, e *catalog.Entry, proof *compat.Proof) string {
	k, err := e.Kind(t.Context())
	must.Succeed(t, err)
	proven := "schema"
	if slices.Contains(proof.Lifecycle, e.GVK.Kind) {
		proven = "lifecycle"
	}
	var fields []string
	for _, path := range unsupported(nil, specSchema(k)) {
		fields = append(fields, "`"+strings.Join(path, ".")+"`")
	}
	health := ""
	if rule := k.Info().Health; rule != nil && rule.URL != "" {
		health = "API"
	} else if rule != nil {
		health = "state"
	}
	return fmt.Sprintf("| %s | %s | %s | %s | %s |\n", e.GVK.Kind, e.Engine, proven, health, strings.Join(fields, ", "))
}

// unsupported lists the outermost fields of a schema that are accepted and then refused.
func unsupported(path []string, p apiextensionsv1.JSONSchemaProps) [][]string {
	return described(kind.UnsupportedDescription, path, p)
}

// described lists the outermost fields of a schema that have a description.
func described(description string, path []string, p apiextensionsv1.JSONSchemaProps) (paths [][]string) {
	switch {
	case p.Description == description:
		return [][]string{path}
	case p.Items != nil:
		return described(description, path, *p.Items.Schema)
	}
	for _, name := range slices.Sorted(maps.Keys(p.Properties)) {
		paths = append(paths, described(description, append(slices.Clone(path), name), p.Properties[name])...)
	}
	return paths
}

const unfilledHead = `
## Status fields that stay empty

The CRDs declare these, as Config Connector's do, and nothing fills them. Where the provider lacks a status field and the
API has it, Pontoon reads it in a call of its own. These the API lacks too, or changes by the second, or the kind has no
list rule to find the resource by.

| Kind | Fields of status |
|---|---|
`

func unfilledFields(t *testing.T, c *catalog.Catalog) string {
	page := unfilledHead
	for _, e := range c.Entries() {
		if e.Provider.Name != "google" {
			continue
		}
		k, err := e.Kind(t.Context())
		must.Succeed(t, err)
		var fields []string
		for _, path := range described(kind.UnfilledDescription, nil, k.CRD().Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["status"]) {
			fields = append(fields, "`"+strings.Join(path, ".")+"`")
		}
		if len(fields) > 0 {
			page += fmt.Sprintf("| %s | %s |\n", e.GVK.Kind, strings.Join(fields, ", "))
		}
	}
	return page
}

const unsettledHead = `
## Edits that do not settle

Of [the edits tried](updates.md#how-it-is-measured) in %d kinds, these did not reach the local cloud; there will be others. For each, the
object is not Ready and its condition names the field; or, if marked *, ~status.unverifiedFields~ lists it.

| Kind | Set to another value | Set to its empty value | Removed under ~reset~ |
|---|---|---|---|
`

func unsettledEdits(updates *compat.Updates) string {
	page := fmt.Sprintf(strings.ReplaceAll(unsettledHead, "~", "`"), len(updates.Unsettled))
	for _, name := range slices.Sorted(maps.Keys(updates.Unsettled)) {
		byStep := map[string][]string{}
		for _, entry := range updates.Unsettled[name] {
			words := strings.Fields(entry)
			field := "`" + strings.TrimPrefix(words[0], "spec.") + "`"
			if words[2] == "unverified" {
				field += "*"
			}
			byStep[words[1]] = append(byStep[words[1]], field)
		}
		if len(byStep) > 0 {
			cell := func(step string) string { return strings.Join(byStep[step], ", ") }
			page += fmt.Sprintf("| %s | %s | %s | %s |\n", name, cell("set"), cell("empty"), cell("remove"))
		}
	}
	return page
}
