package scaffold

import (
	"context"
	"flag"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/pontoon-dev/pontoon/config/servicemappings"
	"github.com/pontoon-dev/pontoon/internal/install"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/kind/kindtest"
	"github.com/pontoon-dev/pontoon/internal/tools"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
	"github.com/pontoon-dev/pontoon/test/must"
)

type attributes = map[string]*engine.Attribute

// schemas holds resource types by name, and the provider's settings under "".
type schemas map[string]attributes

func (s schemas) ResourceTypes(context.Context) ([]string, error) {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(name string) bool { return name == "" }), nil
}

func (s schemas) Schema(_ context.Context, name string) (*engine.Schema, error) {
	return &engine.Schema{Attributes: s[name]}, nil
}

func (s schemas) ProviderSchema(ctx context.Context) (*engine.Schema, error) {
	return s.Schema(ctx, "")
}

func contains(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("no %q in:\n%s", phrase, text)
		}
	}
}

// judge gives the reason for each type that ends with no CRD that a cluster would take.
func judge(t *testing.T, from Schemas, result *Result) (kinds int, faults map[string]string) {
	const etcdLimit = 1536 << 10
	file, err := servicemapping.Parse("scaffold.yaml", result.YAML)
	must.Succeed(t, err)
	set, err := (*servicemapping.Set)(nil).With(file)
	must.Succeed(t, err)
	faults = map[string]string{}
	for name, err := range result.Skipped {
		faults[name] = err.Error()
	}
	m := set.Mappings()[0]
	for i := range m.Spec.Resources {
		r := &m.Spec.Resources[i]
		k, err := kind.New(m, r, func(name string) (*engine.Schema, error) { return from.Schema(t.Context(), name) })
		must.Succeed(t, err)
		crd := k.CRD()
		text, err := install.Manifest(crd)
		must.Succeed(t, err)
		if err := kindtest.ValidateCRD(t.Context(), crd); err != nil {
			faults[r.Type] = err.Error()
		} else if len(text) > etcdLimit {
			faults[r.Type] = "the CRD is too large for etcd"
		}
	}
	return len(m.Spec.Resources) + len(result.Skipped), faults
}

func write(t *testing.T, from Schemas, resources ...string) *Result {
	t.Helper()
	result, err := Write(t.Context(), from, Options{
		Service: "acme", Provider: servicemapping.Provider{Source: "acme/acme", Version: "1.0"}, Resources: resources,
	})
	must.Succeed(t, err)
	if _, faults := judge(t, from, result); len(faults) > 0 {
		t.Errorf("faults: %v", faults)
	}
	return result
}

func TestSecretsHazardsAndReferencesAreRecognised(t *testing.T) {
	text := func() *engine.Attribute { return &engine.Attribute{Type: engine.TypeString, Optional: true} }
	id := &engine.Attribute{Type: engine.TypeString, Computed: true}
	result := write(t, schemas{
		"":             {"endpoint": {Type: engine.TypeString, Required: true}, "token": text()},
		"acme_network": {"id": id},
		"acme_server": {
			"id": id, "network_id": text(), "admin_password": text(), "a_1": text(), "a1": text(), "on": text(), "s3_output_path": text(),
			"licence": {Type: engine.TypeString, Optional: true, WriteOnly: true},
			"extra":   {Type: engine.TypeDynamic, Optional: true},
			"image":   {Type: engine.TypeString, Required: true, Description: "The path to a local file."},
			"hooks":   {Type: engine.TypeList, Optional: true, Elem: &engine.Attribute{Type: engine.TypeObject, Attributes: attributes{"command": text()}}},
		},
		"acme_rule": {"name": text()},
	}, "acme_*")
	contains(t, string(result.YAML),
		"- token", "needsProviderConfig: true",
		"# network_id: {ref: {kind: AcmeNetwork, attribute: externalRef}}",
		"admin_password: {secret: true}", "licence: {unreadable: true, secret: true}", "a_1: {name: a_1}",
		"image: {omit: true}", "hooks.command: {omit: true}", "type: acme_rule\n      anonymous: true")
	if len(result.Warnings) != 2 {
		t.Errorf("warnings = %q", result.Warnings)
	}
	contains(t, strings.Join(result.Warnings, "\n"), "hooks.command, which may run a program", "image, which may read or write a file on the controller; the provider requires it")
}

func TestATypeWithNoIDIsKnownByItsOwnARN(t *testing.T) {
	output, input := &engine.Attribute{Type: engine.TypeString, Computed: true}, &engine.Attribute{Type: engine.TypeString, Optional: true}
	for want, resource := range map[string]attributes{
		"name: id":           {"id": output, "arn": output},
		"name: arn":          {"arn": output, "settings_arn": output},
		"name: settings_arn": {"settings_arn": output, "portal_arn": output},
		"anonymous: true":    {"arn": input, "portal_arn": output},
	} {
		contains(t, string(write(t, schemas{"": {"token": input}, "acme_web_settings": resource}, "*").YAML), want)
	}
}

func TestKindNamesNeverClashOrOverflow(t *testing.T) {
	long := "acme_" + strings.Repeat("very_long_", 8)
	got := kindNames([]string{"acme_rule", "acme_rule_list", "acme_rules", "acme_" + strings.Repeat("a", 57), long + "a", long + "b"})
	for name, want := range map[string]string{"acme_rule": "AcmeRule", "acme_rule_list": "AcmeRuleListResource", "acme_rules": "AcmeRulesResource"} {
		if got[name] != want {
			t.Errorf("the kind of %s is %s, want %s", name, got[name], want)
		}
	}
	kinds := slices.Compact(slices.Sorted(maps.Values(got)))
	if len(kinds) != len(got) || slices.ContainsFunc(kinds, func(k string) bool { return len(k) > maxKind }) {
		t.Errorf("kinds = %q", kinds)
	}
}

func TestBadRequestsAreExplained(t *testing.T) {
	for phrase, opts := range map[string]Options{
		`no resource type "acme_srever"; it has acme_server`: {Service: "acme", Resources: []string{"acme_srever"}},
		`no resource type "server"; it has acme_server`:      {Service: "acme", Resources: []string{"server"}},
		"syntax error in pattern":                            {Service: "acme", Resources: []string{"acme_["}},
		"at least one":                                       {Service: "acme"},
		`service "My Service"`:                               {Service: "My Service"},
	} {
		if _, err := Write(t.Context(), schemas{"acme_network": nil, "acme_server": nil}, opts); err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("error = %v, want %q in it", err, phrase)
		}
	}
}

func TestTheNewestVersionIsFoundInEitherLayout(t *testing.T) {
	mirror, loose := t.TempDir(), t.TempDir()
	for _, platform := range []string{"3.9.0/" + runtime.GOOS + "_" + runtime.GOARCH, "4.0.0/other_platform"} {
		must.Succeed(t, os.MkdirAll(filepath.Join(mirror, "registry.terraform.io/acme/acme", platform), 0o755))
	}
	must.Succeed(t, os.WriteFile(filepath.Join(loose, "terraform-provider-acme_v3.10.0_x5"), nil, 0o755))
	for want, dirs := range map[string][]string{"3.9.0": {mirror}, "3.10.0": {mirror, loose}, "": {"absent"}} {
		if got := Newest(dirs, "acme/acme"); got != want {
			t.Errorf("Newest(%q) = %q, want %q", dirs, got, want)
		}
	}
}

func scaffoldAll(t *testing.T, source, version string) (*Result, int, map[string]string) {
	dir, err := tools.Provider(t.Context(), source, version)
	must.Succeed(t, err)
	nowhere := httptest.NewServer(http.NotFoundHandler())
	defer nowhere.Close()
	fence := map[string]string{
		"HTTPS_PROXY": nowhere.URL, "GCE_METADATA_HOST": nowhere.Listener.Addr().String(),
		"ARM_USE_MSI": "false", "ARM_USE_CLI": "false", "AWS_EC2_METADATA_DISABLED": "true",
	}
	for name, value := range fence {
		t.Setenv(name, value)
	}
	backend := terraform.New(terraform.Options{Source: source, Version: version, PluginDirs: []string{dir}, AlwaysEnv: slices.Collect(maps.Keys(fence))})
	defer backend.Close()
	shipped, err := servicemappings.Load()
	must.Succeed(t, err)
	opts := Options{Service: "all", Resources: []string{"*"}, Shipped: shipped}
	opts.Provider, opts.NeedsConfig = Known(shipped, source)
	opts.Provider.Version = version
	result, err := Write(t.Context(), backend, opts)
	must.Succeed(t, err)
	kinds, faults := judge(t, backend, result)
	return result, kinds, faults
}

func TestHelmLosesItsProgramsAndFiles(t *testing.T) {
	result, _, faults := scaffoldAll(t, "hashicorp/helm", "3.1.2")
	if len(faults) > 0 {
		t.Error(faults)
	}
	contains(t, string(result.YAML), "postrender: {omit", "keyring: {omit", "repository_key_file: {omit", "chart: {omit", "needsProviderConfig")
}

var largeProviders = flag.Bool("large-providers", false, "scaffold all of google, azurerm and aws, which are fetched")

func TestNearlyEveryTypeOfTheLargeProvidersGetsAValidCRD(t *testing.T) {
	if !*largeProviders {
		t.Skip("slow, and fetches the AWS provider: make scaffold-coverage")
	}
	for _, p := range [][2]string{{"hashicorp/google", "7.33.0"}, {"hashicorp/azurerm", "4.74.0"}, {"hashicorp/aws", "6.46.0"}} {
		t.Run(p[0], func(t *testing.T) {
			result, kinds, faults := scaffoldAll(t, p[0], p[1])
			warnings := strings.Join(result.Warnings, "\n")
			t.Logf("%d of %d types; %d attributes left out, %d of them required",
				kinds-len(faults), kinds, strings.Count(warnings, "left out"), strings.Count(warnings, "requires it"))
			for _, warning := range result.Warnings {
				if strings.Contains(warning, "takes JSON") || strings.Contains(warning, "requires it") {
					t.Log(warning)
				}
			}
			for _, name := range slices.Sorted(maps.Keys(faults)) {
				t.Logf("%s: %.300s", name, faults[name])
			}
			if len(faults)*100 > kinds {
				t.Error("over 1% of the types have no valid CRD")
			}
		})
	}
}

// identified adds resource identities, by type, to schemas.
type identified struct {
	schemas
	identities schemas
}

func (s identified) IdentitySchema(ctx context.Context, name string) (*engine.Schema, error) {
	if s.identities[name] == nil {
		return nil, nil
	}
	return s.identities.Schema(ctx, name)
}

func (identified) ListSchema(context.Context, string) (*engine.Schema, error) { return nil, nil }

func (identified) DataSourceSchema(context.Context, string) (*engine.Schema, error) { return nil, nil }

// entries gives the text of each kind, by type.
func entries(result *Result) map[string]string {
	byType := map[string]string{}
	for _, text := range strings.Split(string(result.YAML), "- kind: ")[1:] {
		byType[strings.Fields(text)[2]] = text
	}
	return byType
}

func TestIdentityComesFromTheIdentitySchemaOrElseFromTheID(t *testing.T) {
	required := &engine.Attribute{Type: engine.TypeString, Required: true}
	optional := &engine.Attribute{Type: engine.TypeString, Optional: true}
	generated := &engine.Attribute{Type: engine.TypeString, Optional: true, Computed: true}
	output := &engine.Attribute{Type: engine.TypeString, Computed: true}
	got := entries(write(t, identified{schemas{
		"":            {"endpoint": optional},
		"acme_table":  {"id": output, "zone": required, "view": optional, "name": generated, "name_prefix": generated},
		"acme_link":   {"id": output, "from": required, "to": required},
		"acme_key":    {"id": output},
		"acme_topic":  {"id": output, "arn": output, "name": required},
		"acme_hidden": {"id": output},
		"acme_plain":  {"id": output, "plain_name": required},
	}, schemas{
		"acme_table":  {"zone": required, "name": required, "view": optional},
		"acme_link":   {"from": required, "to": required},
		"acme_key":    {"id": required},
		"acme_topic":  {"arn": required},
		"acme_hidden": {"no_such_attribute": required},
	}}, "*"))
	contains(t, got["acme_table"], `id: "{{=zone}},{{=name}}[,view={{=view}}]"`, "importByIdentity", "name: {from: name}", "name_prefix: {omit")
	contains(t, got["acme_link"], `id: "{{=from}},{{=to}}"`, `name: "-"`)
	contains(t, got["acme_key"], `id: "{{=id}}"`, "importByIdentity", "name: id")
	contains(t, got["acme_topic"], "name: arn", "name: {from: name}")
	contains(t, got["acme_hidden"], `import: "{{=id}}"`)
	contains(t, got["acme_plain"], `import: "{{=id}}"`, "plain_name: {from: name}")
	for name, text := range got {
		if blind := slices.Contains([]string{"acme_topic", "acme_hidden", "acme_plain"}, name); strings.Contains(text, "mayOverwrite") != blind {
			t.Errorf("mayOverwrite should be %t in %s", blind, text)
		}
	}
}

func TestReferencesAreSureAndSettingsHaveOneOwner(t *testing.T) {
	text := &engine.Attribute{Type: engine.TypeString, Optional: true}
	shared := &engine.Attribute{Type: engine.TypeString, Optional: true, Computed: true}
	output := &engine.Attribute{Type: engine.TypeString, Computed: true}
	got := entries(write(t, schemas{
		"":                                {"endpoint": text},
		"acme_iam_policy":                 {"id": output, "arn": output},
		"acme_iam_role":                   {"id": output, "policy": shared, "path": shared},
		"acme_iam_role_policy":            {"id": output},
		"acme_iam_role_policy_attachment": {"id": output, "policy_arn": text, "policy_id": text},
		"acme_web_site":                   {"id": output, "policy_arn": text, "container": {Type: engine.TypeObject, Optional: true, Attributes: attributes{"command": text}}},
	}, "*"))
	contains(t, got["acme_iam_role_policy_attachment"], "policy_arn: {aliases: {policyRef: {ref: {attribute: arn, kind: AcmeIamPolicy}}}}")
	contains(t, got["acme_iam_role"], "policy: {omit: true}  # AcmeIamRolePolicy sets it")
	for name, phrase := range map[string]string{"acme_iam_role_policy_attachment": "policy_id", "acme_iam_role": "path", "acme_web_site": "fields"} {
		if strings.Contains(got[name], phrase) {
			t.Errorf("want no %s in %s", phrase, got[name])
		}
	}
}
