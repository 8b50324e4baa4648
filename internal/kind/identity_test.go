package kind_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/test/must"
)

func TestEverySpellingGivesOneRef(t *testing.T) {
	for _, tc := range []struct {
		kind, ref, id string
		specs         []string
	}{
		{"PubSubSchema", "projects/home/schemas/it", "", []string{
			``, `{resourceID: it}`, `{projectRef: {external: home}}`, `{projectRef: {external: projects/home}}`,
		}},
		{"KMSCryptoKey", "projects/home/locations/us/keyRings/r/cryptoKeys/it", "", []string{
			`{keyRingRef: {external: projects/home/locations/us/keyRings/r}}`, `{keyRingRef: {external: home/us/r}}`,
			`{keyRingRef: {external: us/r}}`, `{keyRingRef: {external: "//cloudkms.googleapis.com/projects/home/locations/us/keyRings/r"}}`,
		}},
		{"SQLDatabase", "projects/away/instances/db/databases/it", "", []string{
			`{instanceRef: {name: db}}`, `{instanceRef: {external: projects/away/instances/db}}`,
			`{instanceRef: {external: "https://sqladmin.googleapis.com/sql/v1beta4/projects/away/instances/db"}}`,
		}},
		{"SQLUser", "projects/home/instances/db/users/it", "home/db/it", []string{`{instanceRef: {external: db}}`}},
		{"SQLUser", "projects/home/instances/db/users/it/hosts/%", "home/db/%/it", []string{`{instanceRef: {external: db}, host: "%"}`}},
		{"IAMServiceAccount", "projects/home/serviceAccounts/it@home.iam.gserviceaccount.com", "", []string{``}},
		{"ComputeAddress", "projects/home/global/addresses/it", "", []string{`{location: global}`}},
		{"ComputeAddress", "projects/home/regions/us-east1/addresses/it", "", []string{`{location: us-east1}`}},
		{"Folder", "folders/7", "", []string{
			`{resourceID: "7", folderRef: {external: "1"}}`, `{resourceID: folders/7, organizationRef: {external: organizations/2}}`,
		}},
		{"SecretManagerSecretVersion", "projects/home/secrets/s/versions/2", "", []string{
			`{resourceID: "2", secretRef: {external: s}}`, `{resourceID: projects/home/secrets/s/versions/2}`,
		}},
	} {
		k := shipped(t, tc.kind)
		db := target(t, shipped(t, "SQLInstance"), input(t, `{resourceID: db}`, api.ProjectID, "away"))
		for _, spec := range tc.specs {
			in := input(t, spec)
			in.Resolver = cluster{"SQLInstance home/db": db}
			id := desire(t, k, in).Identity()
			equal(t, spec, []string{id.Ref, id.Import}, []string{tc.ref, tc.id})

			in.Pinned = &id
			equal(t, spec+", pinned", desire(t, k, in).Identity(), id)
			_, err := k.Deletion(in.Object, id)
			must.Succeed(t, err)
			parsed, err := kind.ParseRef(k, tc.ref)
			must.Succeed(t, err)
			equal(t, spec+", parsed", parsed.ID(), id.ID())
		}
	}
}

func TestAFullNameSaysWhereTheChildIs(t *testing.T) {
	d := desire(t, shipped(t, "SQLDatabase"), input(t, `{instanceRef: {external: projects/away/instances/db}}`))
	equal(t, "values", d.Config(nil, kind.Pass{}).Values, values(t, `{project: away, instance: db, name: it, deletion_policy: DELETE}`))

	k := widget(t, `id: "tiers/{{tier}}/hosts/{{port}}/widgets/{{name}}", fields: {port: {ref: {kind: Host}}}`)
	_, err := k.Desired(input(t, `{tier: a, portRef: {external: tiers/b/hosts/h}}`))
	wantFault(t, err, `spec.tier: is "a", but spec.portRef is in "b"`)
	_, err = k.Desired(input(t, `{tier: a, portRef: {external: zones/b/hosts/h}}`))
	wantFault(t, err, "of the form tiers/TIER/hosts/PORT")
}

func TestANameCannotLeaveItsSegment(t *testing.T) {
	database, key := shipped(t, "SQLDatabase"), shipped(t, "KMSCryptoKey")
	for _, bad := range []string{"..", "../x", "a/b", "a?b", "a#b", "a%2Fb", "%2e%2e", "a%252Fb", `a\b`, "a\nb"} {
		for field, try := range map[string]struct {
			kind kind.Kind
			in   kind.Input
		}{
			"spec.resourceID":  {database, input(t, fmt.Sprintf(`{resourceID: %q, instanceRef: {external: db}}`, bad))},
			"spec.instanceRef": {database, input(t, fmt.Sprintf(`{instanceRef: {external: %q}}`, bad))},
			api.ProjectID:      {database, input(t, `{instanceRef: {external: db}}`, api.ProjectID, bad)},
			"spec.keyRingRef":  {key, input(t, fmt.Sprintf(`{keyRingRef: {external: %q}}`, "projects/"+bad+"/locations/l/keyRings/r"))},
		} {
			_, err := try.kind.Desired(try.in)
			wantFault(t, err, field)
		}
	}
}

func TestAStoredIdentityIsChecked(t *testing.T) {
	k, in := shipped(t, "MonitoringNotificationChannel"), input(t, `{type: email}`)
	in.Pinned = new(desire(t, k, in).Identity())
	in.Pinned.Values["name"] = "../../x?"
	_, err := k.Desired(in)
	wantFault(t, err, api.IdentityAnnotation)

	k, in = shipped(t, "PubSubTopic"), input(t, ``)
	id := desire(t, k, in).Identity()
	id.Import = "projects/home/topics/another"
	_, err = k.Deletion(in.Object, id)
	wantFault(t, err, api.IdentityAnnotation)
}

func TestTheContainerComesFromTheNearestSource(t *testing.T) {
	k, in := shipped(t, "PubSubSchema"), input(t, `{}`)
	check := func(want string) {
		t.Helper()
		equal(t, "project", desire(t, k, in).Identity().Values["project"], want)
	}
	check("home")
	in.NamespaceAnnotations = map[string]string{api.ProjectID: "namespace"}
	check("namespace")
	in.Pinned = new(desire(t, k, input(t, ``, api.ProjectID, "pinned")).Identity())
	check("pinned")
	in.Pinned, in.Object.Annotations[api.ProjectID] = nil, "object"
	check("object")
	in.Object.Spec = values(t, `{projectRef: {external: spec}}`)
	check("spec")
}

func TestOneParentAttributeServesSeveralContainers(t *testing.T) {
	k := widget(t, `id: "{{+parent}}/widgets/{{name}}",
		containers: {project: {ref: true, attribute: parent}, folder: {ref: true, attribute: parent}}`)
	in := input(t, `{folderRef: {external: "1"}}`)
	id := desire(t, k, in).Identity()
	equal(t, "Ref", id.Ref, "folders/1/widgets/it")

	in = input(t, `{projectRef: {external: "1"}}`)
	in.Pinned = &id
	_, err := k.Desired(in)
	wantFault(t, err, "spec.projectRef: the resource has parent folders/1")
	_, err = k.Desired(input(t, `{projectRef: {external: p}, folderRef: {external: "1"}}`))
	wantFault(t, err, "cannot be set together")
}

func TestVariantsAreChosenByContainerOrField(t *testing.T) {
	k := widget(t, `containers: {project: {}, folder: {attribute: parent}}, variants: [
		{when: {set: tier}, type: shop_tiered}, {when: {container: folder}, type: shop_folder}, {fields: {size: {omit: true}}}]`)
	equal(t, "by field", desire(t, k, input(t, `{tier: a}`)).Identity().Type, "shop_tiered")
	equal(t, "by container", desire(t, k, input(t, ``, api.FolderID, "1")).Identity().Type, "shop_folder")
	equal(t, "otherwise", desire(t, k, input(t, ``)).Identity().Type, "shop_widget")
	_, err := k.Desired(input(t, `{size: 1}`))
	wantFault(t, err, "spec.size: is not supported by shop_widget")
	_, err = shipped(t, "ComputeAddress").Desired(input(t, `{location: us-east1-b}`))
	wantFault(t, err, `spec.location: "us-east1-b" is not a region or "global"`)
}

func TestAnEditNeverMovesAResource(t *testing.T) {
	for _, tc := range []struct{ kind, before, after, project, field string }{
		{"PubSubTopic", `{}`, `{resourceID: other}`, "home", "spec.resourceID"},
		{"PubSubTopic", `{resourceID: other}`, `{}`, "home", "metadata.name"},
		{"PubSubTopic", `{}`, `{}`, "away", api.ProjectID},
		{"StorageBucket", `{}`, `{}`, "away", api.ProjectID},
		{"ComputeAddress", `{location: us-east1}`, `{location: us-west1}`, "home", "spec.location"},
		{"ComputeAddress", `{location: us-east1}`, `{location: global}`, "home", "spec.location"},
		{"SQLUser", `{instanceRef: {external: a}}`, `{instanceRef: {external: a}, host: h}`, "home", "spec.host"},
		{"SQLUser", `{instanceRef: {external: a}}`, `{instanceRef: {external: projects/away/instances/a}}`, "home", "spec.instanceRef"},
	} {
		k, in := shipped(t, tc.kind), input(t, tc.after, api.ProjectID, tc.project)
		in.Pinned = new(desire(t, k, input(t, tc.before)).Identity())
		_, err := k.Desired(in)
		wantFault(t, err, tc.field)
		wantFault(t, err, "needs a new resource")
	}
}

func TestOnlyTheObjectMovesAProject(t *testing.T) {
	k, live := shipped(t, "Project"), values(t, `{project_id: it, name: N, org_id: "1"}`)
	parent := func(in kind.Input, live engine.Object) map[string]any {
		got := map[string]any{}
		for name, value := range desire(t, k, in).Config(live, kind.Pass{}).Values {
			if name == "org_id" || name == "folder_id" {
				got[name] = value
			}
		}
		return got
	}
	equal(t, "by the spec", parent(input(t, `{folderRef: {external: folders/2}}`), live), values(t, `{folder_id: "2", org_id: null}`))
	in := input(t, `{}`)
	in.NamespaceAnnotations = map[string]string{api.FolderID: "3"}
	equal(t, "by the namespace, on creation", parent(in, nil), values(t, `{folder_id: "3"}`))
	equal(t, "by the namespace, later", parent(in, live), map[string]any{})
}

func TestServerChosenNamesAreLearntAndKept(t *testing.T) {
	k, in := shipped(t, "MonitoringNotificationChannel"), input(t, `{type: email}`)
	d := desire(t, k, in)
	if !d.ServerNamed() || d.Identity().Ref != "" {
		t.Fatalf("before creation: %+v", d.Identity())
	}
	query, _ := d.Find("token")
	equal(t, "query", query.Arguments, values(t, `{project: home, type: email, user_labels: {pontoon-owner: token}}`))
	equal(t, "labels", d.Config(nil, kind.Pass{Owner: "token"}).Values["user_labels"], query.Arguments["user_labels"])

	id, err := k.Identify(d.Identity(), values(t, `{name: projects/123/notificationChannels/9}`))
	must.Succeed(t, err)
	equal(t, "Ref", id.Ref, "projects/home/notificationChannels/9")
	in.Pinned = &id
	equal(t, "once pinned", desire(t, k, in).Identity(), id)
	equal(t, "fingerprint", desire(t, k, in).Fingerprint(), d.Fingerprint())

	in.Object.Spec["resourceID"] = "10"
	_, err = k.Desired(in)
	wantFault(t, err, "spec.resourceID")
}

func TestAKindWithoutAnIDFormatUsesTheProvidersID(t *testing.T) {
	k, in := shipped(t, "IAMServiceAccountKey"), input(t, `{serviceAccountRef: {external: a@b}}`)
	id, err := k.Identify(desire(t, k, in).Identity(), values(t, `{id: keys/1}`))
	must.Succeed(t, err)
	in.Pinned = &id
	if d := desire(t, k, in); d.Identity().Ref != "keys/1" || !d.ServerNamed() || !k.Info().StoredState {
		t.Errorf("identity = %+v, info = %+v", d.Identity(), k.Info())
	}
}

func TestANameMayHaveAFormat(t *testing.T) {
	k := widget(t, `id: "{{+name}}", nameFormat: "{{+parent}}/levels/{{value}}"`)
	d := desire(t, k, input(t, `{parent: policies/1}`))
	short, _ := k.Attribute(nil, d.Identity(), "")
	equal(t, "names", []any{d.Identity().Ref, d.Config(nil, kind.Pass{}).Values["name"], short},
		[]any{"policies/1/levels/it", "policies/1/levels/it", "it"})
}

func TestACreationIsMarkedWhereItsLabelsComeLater(t *testing.T) {
	k := widget(t, `id: "widgets/{{id}}", labels: metadata, find: {list: true, mark: tier}, fields: {tier: {default: Ours}}`)
	for spec, want := range map[string]struct{ sent, match string }{
		`{name: a}`:             {"Ours (pontoon-owner=token)", `{tier: Ours (pontoon-owner=token)}`},
		`{name: a, tier: gold}`: {"gold", `{metadata: {pontoon-owner: token}}`},
	} {
		d := desire(t, k, input(t, spec))
		query, _ := d.Find("token")
		equal(t, "what is sent", d.Config(nil, kind.Pass{Owner: "token"}).Values["tier"], want.sent)
		equal(t, "what is looked for", query.Match, values(t, want.match))
	}
	d := desire(t, k, input(t, `{name: a}`))
	equal(t, "in a plan", d.Config(nil, kind.Pass{}).Values["tier"], "Ours")
	equal(t, "in an update", d.Config(values(t, `{name: a, tier: edited}`), kind.Pass{Owner: "token"}).Values["tier"], nil)
}

func TestAnExportAsksADataSourceForWhatNoReadShows(t *testing.T) {
	k := widget(t, `fields: {config: {unreadable: true, exportFrom: {source: shop_config, values: {full: true}}}}`)
	equal(t, "queries", kind.ExportQueries(k, desire(t, k, input(t, `{}`)).Identity()), map[string]engine.Query{
		"config": {Source: "shop_config", Arguments: values(t, `{name: it, full: true}`)},
	})
}

func TestMarksAndExportSourcesAreChecked(t *testing.T) {
	const serverNamed = `id: "widgets/{{id}}", labels: metadata, `
	for keys, want := range map[string]string{
		serverNamed + `find: {list: true, mark: size}`:                       "find.mark",
		serverNamed + `find: {list: true, mark: password}`:                   "find.mark",
		serverNamed + `find: {list: true, mark: auto.key}`:                   "find.mark",
		serverNamed + `find: {list: true, mark: missing}`:                    "find.mark",
		serverNamed + `find: {source: shop_widget, mark: tier}`:              "find.mark",
		serverNamed + `find: {list: true, mark: tier, unique: [name]}`:       "find.mark",
		`fields: {config: {exportFrom: {source: shop_config}}}`:              "exportFrom",
		`fields: {auto.key: {unreadable: true, exportFrom: {source: shop}}}`: "exportFrom",
	} {
		if _, err := tryWidget(t, keys); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error about %s", keys, err, want)
		}
	}
}

func TestAListedNameMayBeTheIDOrEndInIt(t *testing.T) {
	const find = `labels: metadata, find: {source: index, values: {}, names: arns}`
	for id, want := range map[string][]string{
		"{{=id}}": {"widgets/7", "widgets/arn:shop:widget/7"},
		"{{id}}":  {"widgets/7"},
	} {
		query, _ := desire(t, widget(t, `id: "widgets/`+id+`", `+find), input(t, `{name: a}`)).Find("token")
		var refs []string
		for _, id := range must.Get(query.Candidates("arn:shop:widget/7")) {
			refs = append(refs, id.Ref)
		}
		equal(t, id, refs, want)
	}
}

func TestATemplateFillsAListWithOneElement(t *testing.T) {
	k := widget(t, `absentWhen: {zones: []}, fields: {zone: {virtual: true}, zones: {template: "zones/{{zone}}"}}`)
	d := desire(t, k, input(t, `{zone: a}`))
	equal(t, "zones", d.Config(nil, kind.Pass{}).Values["zones"], []any{"zones/a"})
	spec, _ := kind.Export(k, d.Identity(), values(t, `{name: it, zones: [zones/a]}`))
	equal(t, "the export's zone", spec["zone"], "a")
	for live, want := range map[string]bool{`{zones: [zones/a]}`: false, `{zones: []}`: true, `{}`: true} {
		equal(t, "absence of "+live, k.Info().Deleted(values(t, live)), want)
	}
}

func TestAnExportNamesAParentInAFormThatASpecTakes(t *testing.T) {
	k := widget(t, `id: "tiers/{{tier}}/shelves/{{parent}}/widgets/{{name}}", fields: {parent: {name: shelfRef, ref: {kind: Widget}}}`)
	id := desire(t, k, input(t, `{tier: gold, shelfRef: {external: top}}`)).Identity()
	for live, want := range map[string]string{"top": "top", "tiers/gold/shelves/top": "tiers/gold/shelves/top", "arn:shop:shelf/top": "top"} {
		spec, _ := kind.Export(k, id, engine.Object{"name": "it", "tier": "gold", "parent": live})
		equal(t, live, spec["shelfRef"], map[string]any{"external": want})
	}
}
