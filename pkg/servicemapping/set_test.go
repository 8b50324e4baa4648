package servicemapping_test

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

const (
	shopProvider = `apiVersion: pontoon.dev/v1alpha1
kind: Provider
metadata: {name: acme}
spec: {source: acme/shop, version: 1.0.0, defaults: {domain: acme.example}}
`
	shopMapping = `apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata: {name: shop}
spec:
  provider: {name: acme}
  resources:
    - kind: Widget
      type: shop_widget
      intervalSeconds: 0
      containers: {}
      fields:
        tier: {values: {true: 2001-01-01, 0: null}}
      unsupported:
        old: [{a: string}]
`
)

func folder(files ...string) fstest.MapFS {
	fsys := fstest.MapFS{"README.md": {Data: []byte("not a mapping")}}
	for i, text := range files {
		fsys[string(rune('a'+i))+".yaml"] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	clean, err := servicemapping.Parse("f", []byte(shopMapping))
	if err != nil {
		t.Fatal(err)
	}
	asJSON, err := json.Marshal(clean.Mappings[0])
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"BOM":             "\uFEFF" + shopMapping,
		"CRLF":            strings.ReplaceAll(shopMapping, "\n", "\r\n"),
		"empty documents": "---\n# nothing\n---\n" + shopMapping + "---\n",
		"from a cluster":  shopMapping + "status: {conditions: []}\n",
		"JSON":            string(asJSON),
		"List":            `{"apiVersion": "v1", "kind": "List", "items": [` + string(asJSON) + `]}`,
	} {
		got, err := servicemapping.Parse("f", []byte(text))
		if diff := cmp.Diff(clean, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestErrorsNameTheFileKeyAndCause(t *testing.T) {
	edit := func(from, to string) string { return strings.Replace(shopMapping, from, to, 1) }
	for want, text := range map[string]string{
		`unknown field "spec.resources[0].Type"`:          edit("type:", "Type:"),
		`unknown field "spec.resources[0].fields.tier.v"`: edit("values:", "v:"),
		`line 9: mapping key "type" already defined`:      edit("intervalSeconds", "type"),
		"intervalSeconds: want a whole number":            edit("Seconds: 0", "Seconds: 10m"),
		"(Widget): intervalSeconds: is negative":          edit("Seconds: 0", "Seconds: -1"),
		`kind: "widget" is not a name`:                    edit("Widget", "widget"),
		"put quotes around a template":                    edit("shop_widget", "{{name}}"),
		`shape "text" is not`:                             edit("a: string", "a: text"),
		`there is no Provider "other"`:                    edit("name: acme", "name: other"),
		"spec.provider.version: is required":              edit("name: acme", "source: a/b"),
		"apiVersion: this release reads":                  edit("v1alpha1", "v2"),
		`spec.group: "Shop.acme.example"`:                 edit("name: shop", "name: Shop"),
		"ServiceMapping shop is also in":                  shopMapping + "---\n" + shopMapping,
		"Widget.shop.acme.example is also mapped":         shopMapping + "---\n" + edit("shop}\nspec:", "more}\nspec:\n  service: shop"),
		"limit of 4 MiB":                                  shopMapping + strings.Repeat("#", 4<<20),
		"limit of 100":                                    strings.Repeat("[", 200) + strings.Repeat("]", 200),
	} {
		_, err := servicemapping.Load(folder(shopProvider, text))
		if err == nil || !strings.HasPrefix(err.Error(), "b.yaml: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
}

func TestLaterFoldersReplaceDocumentsByName(t *testing.T) {
	gk := schema.GroupKind{Group: "shop.acme.example", Kind: "Widget"}
	base, err := servicemapping.Load(folder(shopMapping, shopProvider))
	if err != nil {
		t.Fatal(err)
	}
	beta, err := base.Merge(folder(strings.Replace(shopProvider, "acme/shop", "acme/shop-beta", 1)))
	if err != nil {
		t.Fatal(err)
	}
	for want, set := range map[string]*servicemapping.Set{"acme/shop": base, "acme/shop-beta": beta} {
		if got := set.Service("shop")[0].Spec.Provider; got.Source != want || got.Name != "acme" {
			t.Errorf("provider = %+v, want source %s", got, want)
		}
	}
	slow, err := base.Merge(folder(strings.Replace(shopMapping, "intervalSeconds: 0", "watchTimeoutSeconds: 60", 1)))
	if err != nil {
		t.Fatal(err)
	}
	type answer struct {
		Mean  time.Duration
		Given bool
	}
	ask := func(mean time.Duration, given bool) answer { return answer{mean, given} }
	var none *servicemapping.Set
	got := []answer{ask(base.Interval(gk)), ask(base.WatchTimeout(gk)), ask(slow.Interval(gk)), ask(slow.WatchTimeout(gk)), ask(none.Interval(gk))}
	if diff := cmp.Diff([]answer{{0, true}, {}, {}, {time.Minute, true}, {}}, got); diff != "" {
		t.Error(diff)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(shopProvider + "---\n" + shopMapping)
	f.Add("kind: List\nitems: [&a {kind: List, items: [*a]}]")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := servicemapping.Load(folder(text)); err != nil && !strings.HasPrefix(err.Error(), "a.yaml: ") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}

func TestASubstituteSwapsOnlyAProvidersSource(t *testing.T) {
	provider := func(name, spec string) fstest.MapFS {
		return fstest.MapFS{"p.yaml": {Data: []byte(
			"{apiVersion: pontoon.dev/v1alpha1, kind: Provider, metadata: {name: " + name + "}, spec: {" + spec + "}}")}}
	}
	const beta = "substitute: true, source: acme/shop-beta, version: 2.0.0"
	base, err := servicemapping.Load(provider("shop", "source: acme/shop, version: 1.0.0, env: [SHOP_URL]"))
	if err != nil {
		t.Fatal(err)
	}
	swapped, err := base.Merge(provider("shop", beta))
	if p, _ := swapped.Provider("shop"); err != nil || p.Name != "shop" || p.Source != "acme/shop-beta" || p.Version != "2.0.0" || len(p.Env) != 1 {
		t.Errorf("got %+v, %v", p, err)
	}
	for want, files := range map[string]fstest.MapFS{
		`p.yaml: spec.substitute: there is no Provider "stall"`: provider("stall", beta),
		"spec.substitute: takes only a source and a version":    provider("shop", beta+", env: [HOME]"),
	} {
		if _, err := base.Merge(files); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
