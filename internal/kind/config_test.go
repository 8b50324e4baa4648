package kind_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/test/must"
)

func TestConfigWeighsTheLiveResource(t *testing.T) {
	const secret = `{valueFrom: {secretKeyRef: {name: vault, key: password}}}`
	for name, tc := range map[string]struct {
		// before, unless it is empty, is the spec of the last converged pass.
		keys, before, spec, live, values, prior string
		annotations                             []string
	}{
		"a default is for creation": {keys: `fields: {tier: {default: a}}`, spec: `{}`, live: `{tier: b}`},
		"a guard is no change": {
			keys: `fields: {tier: {value: a, local: true}}`, spec: `{}`, live: `{tier: b}`, values: `{tier: a}`, prior: `{tier: a}`,
		},
		"create only":         {keys: `fields: {tier: {createOnly: true}}`, spec: `{tier: a}`, live: `{}`},
		"alternatives":        {keys: `exclusive: [[auto, limits]]`, spec: `{auto: {}}`, live: `{}`, values: `{auto: {}, limits: null}`},
		"the same JSON":       {keys: `fields: {config: {json: true}}`, spec: `{config: '{"a": 1, "b": 2}'}`, live: `{config: '{"b":2,"a":1}'}`, values: `{config: '{"b":2,"a":1}'}`},
		"other JSON":          {keys: `fields: {config: {json: true}}`, spec: `{config: '{"a": 1}'}`, live: `{config: '{"a":2}'}`, values: `{config: '{"a": 1}'}`},
		"keys the cloud adds": {keys: `fields: {metadata: {ignoreKeys: [b]}}`, spec: `{}`, live: `{metadata: {a: p, b: q}}`, prior: `{metadata: {a: p}}`},
		"unreadable, adopted": {
			keys: `fields: {password: {unreadable: true}}`, spec: `{password: ` + secret + `}`, live: `{}`,
			values: `{password: s3cr3t}`, prior: `{password: s3cr3t}`,
		},
		"unreadable, sent on adoption": {
			keys: `fields: {password: {unreadable: true, sendOnAdoption: true}}`, spec: `{password: ` + secret + `}`, live: `{}`,
			values: `{password: s3cr3t}`, prior: `{password: null}`,
		},
		"unreadable, sent": {
			keys: `fields: {password: {unreadable: true}}`, before: `{password: {value: s3cr3t}}`, spec: `{password: ` + secret + `}`, live: `{}`,
			values: `{password: s3cr3t}`, prior: `{password: s3cr3t}`,
		},
		"unreadable, changed": {
			keys: `fields: {password: {unreadable: true}}`, before: `{password: {value: old}}`, spec: `{password: ` + secret + `}`, live: `{}`,
			values: `{password: s3cr3t}`, prior: `{password: null}`,
		},
		"unreadable, added": {
			keys: `fields: {tier: {unreadable: true}}`, before: `{}`, spec: `{tier: a}`, live: `{}`, values: `{tier: a}`, prior: `{tier: null}`,
		},
		"unreadable in a list": {
			keys: `fields: {nodes: {key: node_id}, nodes.count: {unreadable: true}}`,
			spec: `{nodes: [{nodeId: b, count: 1}]}`, live: `{nodes: [{node_id: a}, {node_id: b}]}`,
			values: `{nodes: [{node_id: b, count: 1}]}`, prior: `{nodes: [{node_id: a}, {node_id: b, count: 1}]}`,
		},
		"unreadable, added, and reported elsewhere": {
			keys: `fields: {tier: {unreadable: true, readFrom: config}}`, before: `{}`, spec: `{tier: a}`, live: `{config: a}`, values: `{tier: a}`, prior: `{tier: a}`,
		},
		"the same duration": {keys: `fields: {tier: {duration: true}}`, spec: `{tier: 24h}`, live: `{tier: 24h0m0s}`},
		"another duration":  {keys: `fields: {tier: {duration: true}}`, spec: `{tier: "0"}`, live: `{tier: 1h}`, values: `{tier: "0"}`},
		"single use":        {keys: `fields: {tier: {singleUse: true}}`, spec: `{}`, live: `{tier: a}`, prior: `{tier: null}`},
		"in the cloud's order": {
			keys: `fields: {nodes: {key: node_id, unordered: true}}`, spec: `{nodes: [{nodeId: c}, {nodeId: b}, {nodeId: a}]}`,
			live: `{nodes: [{node_id: a}, {node_id: b}]}`, values: `{nodes: [{node_id: a}, {node_id: b}, {node_id: c}]}`,
		},
		"retained": {
			keys: `fields: {nodes: {key: node_id, retain: node_id}}`, spec: `{nodes: []}`,
			live: `{nodes: [{node_id: a, count: 1}]}`, values: `{nodes: [{node_id: a, count: 1}]}`,
		},
		"yields": {keys: `fields: {size: {yields: auto}}`, before: `{size: 3}`, spec: `{size: 3, auto: {}}`, live: `{size: 7}`, values: `{auto: {}}`},
		"yields only while its condition holds": {
			keys: `fields: {size: {yields: auto}}`, before: `{size: 3}`, spec: `{size: 3}`, live: `{size: 7}`, values: `{size: 3}`,
		},
		"yields, but not to an edit": {keys: `fields: {size: {yields: always}}`, before: `{size: 3}`, spec: `{size: 4}`, live: `{size: 7}`, values: `{size: 4}`},
		"ignored": {
			annotations: []string{api.IgnoreFields, "spec.size, limits.cpu", api.Unmanaged, "nodes[].count"},
			spec:        `{size: 3, limits: {cpu: 1, memory: 2}, nodes: [{nodeId: a, count: 3}, {nodeId: b}, {nodeId: c, count: 3}]}`,
			live:        `{size: 7, limits: {cpu: 7}, nodes: [{node_id: a, count: 7}, {node_id: b, count: 8}]}`,
			values:      `{limits: {memory: 2}, nodes: [{node_id: a, count: 7}, {node_id: b, count: 8}, {node_id: c, count: 3}]}`,
		},
		"removed and kept": {before: `{size: 3}`, spec: `{}`, live: `{size: 3}`},
		"removed and reset": {
			keys: `fields: {tier: {default: a}}`, annotations: []string{api.RemovedFields, "Reset"},
			before: `{size: 3, tier: b, auto: {key: k}, limits: {cpu: 1, memory: 2}}`, spec: `{limits: {cpu: 1}}`, live: `{}`,
			values: `{size: null, tier: a, auto: null, limits: {cpu: 1, memory: null}}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			k, pass, live := widget(t, tc.keys), kind.Pass{Digest: keyed("k")}, values(t, tc.live)
			if tc.before != "" {
				pass.Memory = new(desire(t, k, input(t, tc.before)).Memory(pass))
			}
			live["name"] = "it"
			liveBefore := fmt.Sprint(live)
			d := desire(t, k, input(t, tc.spec, tc.annotations...))
			fingerprint, config := d.Fingerprint(), d.Config(live, pass)
			equal(t, "Values", config.Values, values(t, tc.values))
			equal(t, "Prior", config.Prior, values(t, tc.prior))
			equal(t, "live values afterwards", fmt.Sprint(live), liveBefore)
			equal(t, "fingerprint afterwards", d.Fingerprint(), fingerprint)
			if memory := fmt.Sprint(d.Memory(pass)); strings.Contains(memory, hidden) {
				t.Errorf("Memory holds the secret: %s", memory)
			}
		})
	}
}

func TestADigestUnderAnotherKeyIsTakenAsApplied(t *testing.T) {
	d := desire(t, widget(t, `fields: {tier: {unreadable: true}}`), input(t, `{tier: a}`))
	memory := d.Memory(kind.Pass{Digest: keyed("old")})
	config := d.Config(values(t, `{name: it}`), kind.Pass{Digest: keyed("new"), Memory: &memory})
	equal(t, "Prior", config.Prior, values(t, `{tier: a}`))
}

func TestIgnoredFieldsAreSentOnCreationAndMustExist(t *testing.T) {
	k := widget(t, ``)
	d := desire(t, k, input(t, `{size: 3}`, api.IgnoreFields, "size"))
	equal(t, "Values", d.Config(nil, kind.Pass{}).Values, values(t, `{name: it, size: 3}`))
	_, err := k.Desired(input(t, `{}`, api.IgnoreFields, "size,sise"))
	wantFault(t, err, `no field "sise"`)
	_, err = k.Desired(input(t, `{}`, api.RemovedFields, "clear"))
	wantFault(t, err, api.RemovedFields)
}

func TestRemovedFieldsStayListedUntilDeclaredOrReset(t *testing.T) {
	k, pass := widget(t, `fields: {tier: {aliases: {plan: {}}}}`), kind.Pass{}
	step := func(spec string, want []string, annotations ...string) {
		t.Helper()
		pass.Memory = new(desire(t, k, input(t, spec, annotations...)).Memory(pass))
		equal(t, "unmanaged after "+spec, pass.Memory.Unmanaged, want)
	}
	step(`{size: 1, plan: a, limits: {cpu: 1}}`, nil)
	step(`{tier: a}`, []string{"spec.limits.cpu", "spec.size"})
	step(`{tier: a, size: 1}`, []string{"spec.limits.cpu"})
	reset := desire(t, k, input(t, `{tier: a, size: 1}`, api.RemovedFields, "reset")).Config(values(t, `{name: it}`), pass)
	equal(t, "Values", reset.Values, values(t, `{tier: a, size: 1, limits: null}`))
	step(`{tier: a, size: 1}`, nil, api.RemovedFields, "reset")
}

func TestOnlyOwnLabelsAreRemoved(t *testing.T) {
	k, in := shipped(t, "SecretManagerSecret"), input(t, `{labels: {spec: s}, annotations: {mine: a}}`)
	in.Object.Labels = map[string]string{"team": "a", "Team": "a", "app.version": "1", "tier": "Gold", "k8s.io/app": "x"}
	d := desire(t, k, in)
	if warnings := strings.Join(d.Warnings(), "\n"); len(d.Warnings()) != 3 || !strings.Contains(warnings, `"app.version"`) {
		t.Errorf("warnings:\n%s", warnings)
	}
	live := values(t, `{effective_labels: {old: o, theirs: t, team: b}, effective_annotations: {old: t, gone: o}}`)
	pass := kind.Pass{Memory: &api.Memory{Labels: []string{"old", "annotations/gone"}}}
	config := d.Config(live, pass)
	equal(t, "labels", config.Values["labels"], values(t, `{theirs: t, team: a, spec: s}`))
	equal(t, "annotations", config.Values["annotations"], values(t, `{old: t, mine: a}`))
	equal(t, "prior", []any{config.Prior["labels"], config.Prior["terraform_labels"], config.Prior["annotations"]},
		[]any{live["effective_labels"], live["effective_labels"], live["effective_annotations"]})
	equal(t, "remembered", d.Memory(pass).Labels, []string{"annotations/mine", "spec", "team"})

	stamped := d.Config(nil, kind.Pass{Stamp: true, Labels: map[string]string{"lease": "l"}})
	equal(t, "stamped", stamped.Values["labels"], values(t, `{team: a, spec: s, lease: l, managed-by-cnrm: "true"}`))
}

func TestDeletionOpensGuardsAndObeysDirectives(t *testing.T) {
	const force = "cnrm.cloud.google.com/force-destroy"
	for _, tc := range []struct {
		kind, spec, want string
		annotations      []string
	}{
		{"StorageBucket", `{cors: broken}`, `{deletion_policy: DELETE, force_destroy: false}`, nil},
		{"StorageBucket", `{}`, `{deletion_policy: DELETE, force_destroy: true}`, []string{force, " True"}},
		{"Service", `{}`, `{deletion_policy: DELETE, disable_on_destroy: true, disable_dependent_services: false}`, nil},
		{"SQLDatabase", `{deletionPolicy: ABANDON, instanceRef: {name: gone}}`, `{deletion_policy: ABANDON}`, nil},
		{"SQLInstance", `{}`, `{deletion_policy: DELETE, deletion_protection: false, final_backup_description: null}`, nil},
	} {
		k := shipped(t, tc.kind)
		id := desire(t, k, input(t, `{instanceRef: {external: db}}`)).Identity()
		config, err := k.Deletion(input(t, tc.spec, tc.annotations...).Object, id)
		must.Succeed(t, err)
		equal(t, tc.kind, config.Prior, values(t, tc.want))
	}
	k := shipped(t, "StorageBucket")
	_, err := k.Deletion(input(t, `{}`, force, "flase").Object, desire(t, k, input(t, `{}`)).Identity())
	wantFault(t, err, force)
}

func TestWhatIsSentOnAdoptionIsSentAfterACreationThatWasCutShort(t *testing.T) {
	d := desire(t, widget(t, `fields: {tier: {unreadable: true, sendOnAdoption: true}, port: {unreadable: true}}`), input(t, `{tier: a, port: b}`))
	digest := func(value []byte) string { return "key:" + string(value) }
	for name, c := range map[string]struct {
		remembered kind.Pass
		prior      string
	}{
		"cut short": {kind.Pass{Digest: digest, Creating: true}, `{tier: null, port: b}`},
		"complete":  {kind.Pass{Digest: digest, Applied: true}, `{tier: a, port: b}`},
	} {
		config := d.Config(values(t, `{name: it}`), kind.Pass{Digest: digest, Memory: new(d.Memory(c.remembered))})
		equal(t, name, map[string]any{"tier": config.Prior["tier"], "port": config.Prior["port"]}, values(t, c.prior))
	}
}
