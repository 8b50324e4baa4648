package kind_test

import (
	"testing"

	"github.com/pontoon-dev/pontoon/internal/kind"
)

const layout = `fields: {config: {document: {omitZero: true,
	shape: {title: string, self: string, rows: [{weight: string, gap: {}, wide: boolean, owner: string}]},
	fields: {weight: {type: integer}, owner: {ref: {kind: Widget}}, self: {template: "widgets/{{name}}", createOnly: true}}}}}`

func TestADocumentsFieldsBecomeJSON(t *testing.T) {
	k := widget(t, layout)
	const spec = `{config: {title: a, rows: [{weight: 2, gap: {}, wide: false, ownerRef: {external: b}}]}}`
	d := desire(t, k, input(t, spec))
	const rows = `"rows":[{"gap":{},"owner":"b","weight":"2"}]`
	equal(t, "on creation", d.Config(nil, kind.Pass{}).Values["config"], `{`+rows+`,"self":"widgets/it","title":"a"}`)

	live := map[string]any{"config": `{` + rows + `,"self":"widgets/7","title":"z"}`}
	equal(t, "on update", d.Config(live, kind.Pass{}).Values["config"], `{`+rows+`,"title":"a"}`)

	exported, _ := kind.Export(k, d.Identity(), live)
	equal(t, "export", exported["config"], any(values(t, `{title: z, rows: [{weight: 2, gap: {}, ownerRef: {external: b}}]}`)))
}

func TestAnUndeclaredElementIsRetained(t *testing.T) {
	k := widget(t, `fields: {config: {json: true, retain: name}}`)
	live := map[string]any{"config": `[{"name":"a"}, {"name":"b"}]`}
	for declared, want := range map[string]string{
		`[{"name":"a"}]`:              `[{"name":"a"}, {"name":"b"}]`,
		``:                            `[{"name":"a"}, {"name":"b"}]`,
		`[{"name":"a"},{"name":"c"}]`: `[{"name":"a"},{"name":"c"},{"name":"b"}]`,
		`[{`:                          `[{`,
	} {
		d := desire(t, k, input(t, `{config: '`+declared+`'}`))
		equal(t, declared, d.Config(live, kind.Pass{}).Values["config"], any(want))
	}
}

func TestAnIgnoredMemberOfAJSONListKeepsItsLiveValue(t *testing.T) {
	k := widget(t, `fields: {config: {json: true, retain: name}}`)
	live := map[string]any{"config": `[{"name":"a","parts":[{"name":"b","tags":1},{"name":"c"}],"size":1}]`}
	in := input(t, `{config: '[{"name":"a","size":2,"parts":[{"name":"b"}]}]'}`, "cnrm.cloud.google.com/unmanaged", "spec.config.parts.tags")
	equal(t, "config", desire(t, k, in).Config(live, kind.Pass{}).Values["config"],
		`[{"name":"a","parts":[{"name":"b","tags":1},{"name":"c"}],"size":2}]`)
}

func TestAStatementIsNeverSentTwice(t *testing.T) {
	k := widget(t, `fields: {values: {unreadable: true, appendOnly: true}}`)
	for name, tc := range map[string]struct {
		specs []string
		prior string
	}{
		"added":     {[]string{`{}`, `{values: [a]}`}, `{values: null}`},
		"appended":  {[]string{`{values: [a, b]}`, `{values: [a, b, c]}`}, `{values: [a, b]}`},
		"restored":  {[]string{`{values: [a]}`, `{}`, `{values: [a]}`}, `{values: [a]}`},
		"rewritten": {[]string{`{values: [a, b]}`, `{values: [b]}`}, `{values: [(elements sent earlier)]}`},
	} {
		pass, last := kind.Pass{Digest: keyed("k")}, len(tc.specs)-1
		for _, spec := range tc.specs[:last] {
			pass.Memory = new(desire(t, k, input(t, spec)).Memory(pass))
		}
		config := desire(t, k, input(t, tc.specs[last])).Config(values(t, `{name: it}`), pass)
		equal(t, name, config.Prior, values(t, tc.prior))
	}
}

func TestASecretsKeysFillAnObject(t *testing.T) {
	k := widget(t, `fields: {nodes: {omit: true}, auto: {name: autoRef, secretKeys: true}}`)
	in := input(t, `{autoRef: {name: login}}`)
	in.Resolver = login{}
	equal(t, "auto", desire(t, k, in).Config(nil, kind.Pass{}).Values["auto"], any(values(t, `{key: login/key}`)))

	_, err := k.Desired(input(t, `{autoRef: {name: vault, namespace: elsewhere}}`))
	wantFault(t, err, "spec.autoRef.namespace")
}

type login struct{ cluster }

func (login) Secret(name, key string) ([]byte, error) { return []byte(name + "/" + key), nil }

func TestAReferenceWithNoKindTakesTheDefault(t *testing.T) {
	k := widget(t, `fields: {tier: {refs: [{kind: Gadget}, {kind: Widget, default: true}]}}`)
	in := input(t, `{tierRef: {name: other}}`)
	in.Resolver = cluster{"Widget home/other": target(t, k, input(t, `{resourceID: gold}`))}
	equal(t, "tier", desire(t, k, in).Config(nil, kind.Pass{}).Values["tier"], any("gold"))
}

func TestAnUnsupportedFieldMayAskForNothing(t *testing.T) {
	k := widget(t, `unsupported: {mesh: {enabled: boolean}}, inert: {mesh: {enabled: false}}`)
	desire(t, k, input(t, `{mesh: {enabled: false}}`))
	_, err := k.Desired(input(t, `{mesh: {enabled: true}}`))
	wantFault(t, err, "spec.mesh")
}
