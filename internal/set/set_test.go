package set

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/pontoon-dev/pontoon/internal/api"
)

func object(t *testing.T, text string) *unstructured.Unstructured {
	t.Helper()
	obj := &unstructured.Unstructured{}
	if err := utilyaml.Unmarshal([]byte(text), &obj.Object); err != nil {
		t.Fatal(err)
	}
	return obj
}

func wantError(t *testing.T, err error, phrase string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) {
		t.Errorf("got %v, want an error with %q", err, phrase)
	}
}

func shop() *Options {
	return &Options{Owner: Ref{schema.GroupKind{Group: api.Group, Kind: Kind}, "web", "shop"}}
}

func TestPrepareMarksAndCleansAMember(t *testing.T) {
	o := shop()
	o.Labels, o.Annotations = map[string]string{"team": "web", "tier": "any"}, map[string]string{OwnerAnnotation: "another"}
	got, err := o.Prepare(object(t, `{apiVersion: v1, kind: Secret, stringData: {a: b}, data: null, status: {},
  metadata: {name: s, uid: u, resourceVersion: "7", annotations: null, labels: {tier: gold}}}`).Object)
	// Members in clusters carry this very digest, so it must not change.
	want := object(t, `{apiVersion: v1, kind: Secret, data: {a: Yg==}, metadata: {name: s, namespace: web,
  labels: {team: web, tier: gold, pontoon.dev/set-id: "85dd79349e216f133873455658f9ab7b"}, annotations: {pontoon.dev/set: DesiredSet web/shop}}}`)
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v, and (-want +got):\n%s", err, diff)
	}
}

func TestPrepareRefusesFaultyMembers(t *testing.T) {
	for text, phrase := range map[string]string{
		`{}`:                                "apiVersion",
		`{apiVersion: ../v1, kind: Secret}`: "apiVersion",
		`{apiVersion: v1}`:                  "kind: is missing",
		`{apiVersion: v1, kind: Secret, metadata: 3}`:                                                      "metadata",
		`{apiVersion: v1, kind: Secret, metadata: {name: 3}}`:                                              "metadata.name",
		`{apiVersion: v1, kind: Secret, metadata: {name: ../a}}`:                                           "metadata.name",
		`{apiVersion: v1, kind: Secret, metadata: {name: a, namespace: a/b}}`:                              "metadata.namespace",
		`{apiVersion: v1, kind: Secret, metadata: {name: a, labels: {version: 1}}}`:                        "put quotes",
		`{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {pin: 1234}}`:                     "stringData",
		`{apiVersion: v1, kind: Secret, metadata: {name: a, annotations: {pontoon.dev/ready-when: a==b}}}`: "not of the form",
		`{apiVersion: v1, kind: Pod, metadata: {name: a, annotations: {pontoon.dev/generate: key}}}`:       "only a Secret",
		`{apiVersion: pontoon.dev/v1alpha1, kind: DesiredSet, metadata: {name: shop}}`:                     "its own member",
	} {
		_, err := shop().Prepare(object(t, text).Object)
		wantError(t, err, phrase)
	}
}

func TestInventoryRoundTrips(t *testing.T) {
	for _, size := range []int{0, 7, 5000} {
		listed := listings{}
		for i := range size {
			listed[Ref{schema.GroupKind{Group: []string{"", "apps"}[i%2], Kind: "Thing"}, "web", fmt.Sprint("member-", i)}] = listing{"v1", i % 3}
		}
		inventory, err := listed.pack()
		if err != nil || (inventory.Packed != nil) != (size == 5000) {
			t.Fatalf("%d members: error %v, %d bytes packed", size, err, len(inventory.Packed))
		}
		got, err := inventory.unpack()
		if diff := cmp.Diff(listed, got, cmp.AllowUnexported(listing{})); err != nil || diff != "" {
			t.Errorf("error %v, and (-want +got):\n%s", err, diff)
		}
	}
}

func TestStoredInventoriesAreReadOrRefused(t *testing.T) {
	read := func(text string) (listings, error) {
		d, err := Decode(object(t, "status: {inventory: "+text+"}"))
		if err != nil {
			t.Fatal(err)
		}
		inventory, err := d.inventory()
		if err != nil {
			return nil, err
		}
		return inventory.unpack()
	}
	got, err := read(`{version: 1, groups: [{apiVersion: apps/v1, kind: Deployment, namespace: web, stage: 2, names: [a]}]}`)
	if err != nil || len(got) != 1 || got[Ref{schema.GroupKind{Group: "apps", Kind: "Deployment"}, "web", "a"}] != (listing{"v1", 2}) {
		t.Errorf("version 1 reads as %v, with error %v", got, err)
	}
	for text, phrase := range map[string]string{
		`{version: 2, groups: {of: another shape}}`: "format version 2",
		`{groups: []}`:               "format version 0",
		`{version: 1, groups: 3}`:    "damaged",
		`{version: 1, packed: AAAA}`: "damaged",
		`{version: 1, groups: [{apiVersion: v1, kind: Secret, names: [..]}]}`: "damaged",
	} {
		_, err := read(text)
		wantError(t, err, phrase)
	}
}

func TestStagesFollowWhatMembersNeed(t *testing.T) {
	var members []*member
	for _, text := range []string{
		`{apiVersion: v1, kind: Secret, metadata: {name: late, annotations: {pontoon.dev/depends-on: Widget/w}}}`,
		`{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}}`,
		`{apiVersion: v1, kind: ServiceAccount, metadata: {name: account}}`,
		`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: crd}, spec: {group: example.com, names: {kind: Widget}}}`,
		`{apiVersion: v1, kind: Secret, metadata: {name: loop, annotations: {pontoon.dev/depends-on: Secret/loop}}}`,
	} {
		desired, _ := shop().Prepare(object(t, text).Object)
		members = append(members, &member{Outcome: Outcome{Ref: refOf(desired)}, desired: desired})
	}
	var got []string
	for i, stage := range stages(members) {
		for _, m := range stage {
			got = append(got, fmt.Sprint(i, " ", m.Name))
		}
	}
	if diff := cmp.Diff([]string{"0 crd", "1 account", "2 w", "2 loop", "3 late"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	wantError(t, members[4].Err, "cycle")
}

func TestReadiness(t *testing.T) {
	const green = `metadata: {annotations: {pontoon.dev/ready-when: "status.health=green, condition=Synced"}}, `
	for _, c := range []struct {
		fields  string
		reports bool
		want    string
	}{
		{``, false, ""},
		{``, true, "its controller has yet to report on it"},
		{`metadata: {generation: 2}, status: {observedGeneration: 1}`, false, "its controller has yet to report on it"},
		{`status: {conditions: [{type: Ready, status: "False", message: no quota}]}`, false, "no quota"},
		{green + `status: {health: red}`, false, "waits for status.health=green"},
		{green + `status: {health: green}`, false, "waits for condition=Synced"},
		{green + `status: {health: green, conditions: [{type: Synced, status: "True"}]}`, false, ""},
	} {
		if got := whyNotReady(object(t, "{apiVersion: example.com/v1, kind: Widget, "+c.fields+"}"), c.reports); got != c.want {
			t.Errorf("{%s}: got %q, want %q", c.fields, got, c.want)
		}
	}
}

func TestKubeconfigMayHoldOnlyData(t *testing.T) {
	parse := func(cluster, user string) error {
		_, err := parseKubeconfig(fmt.Appendf(nil, `{apiVersion: v1, kind: Config, current-context: c, contexts: [{name: c, context: {cluster: c, user: c}}],
  clusters: [{name: c, cluster: {%s}}], users: [{name: c, user: {%s}}]}`, cluster, user))
		return err
	}
	const server = "server: 'https://cluster.example.com', "
	if err := parse(server, "token: t"); err != nil {
		t.Error(err)
	}
	for user, phrase := range map[string]string{
		"exec: {command: login}": "exec plugin", "auth-provider: {name: oidc}": "auth-provider", "tokenFile: token": "file path",
		"client-certificate: a.crt": "file path", "client-key: a.key": "file path", "token: [s3cret]": "not a kubeconfig",
	} {
		wantError(t, parse(server, user), phrase)
	}
	for cluster, phrase := range map[string]string{
		server + "certificate-authority: ca.crt": "file path", server + "proxy-url: 'http://proxy.example.com'": "proxy-url",
		"server: 'http://cluster.example.com'": "https://", "": "https://",
	} {
		wantError(t, parse(cluster, "token: t"), phrase)
	}
}

func TestErrorsDoNotQuoteASecret(t *testing.T) {
	secret := object(t, `{apiVersion: v1, kind: Secret, data: {password: aHVudGVyMg==}}`)
	if got := hideSecrets(secret, errors.New("hunter2 (aHVudGVyMg==) is weak")).Error(); got != "(sensitive) ((sensitive)) is weak" {
		t.Errorf("got %q", got)
	}
}
