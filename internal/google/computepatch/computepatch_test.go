package computepatch

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

func TestAPatchClearsOnlyWhatAnEditEmptied(t *testing.T) {
	type object = engine.Object
	resource := object{
		"mtu": 1500.0, "description": "old", "enableUlaInternalIpv6": true, "sourceTags": []any{"a"},
		"routingConfig": object{"routingMode": "GLOBAL"}, "bgp": object{"role": "ACTIVE"},
		"properties": object{"labels": object{"a_b": "1", "ab": "1"}},
	}
	for name, c := range map[string]struct {
		path           []string
		from, to, zero any
		want           object
	}{
		"a string":            {[]string{"description"}, "old", "", "", object{"description": nil}},
		"a declared zero":     {[]string{"mtu"}, int64(1500), int64(0), int64(0), object{"mtu": int64(0)}},
		"a removed number":    {[]string{"mtu"}, int64(1500), int64(0), nil, object{"mtu": nil}},
		"a switch":            {[]string{"enable_ula_internal_ipv6"}, true, false, false, object{"enableUlaInternalIpv6": false}},
		"a list":              {[]string{"source_tags"}, []any{"a"}, []any{}, nil, object{"sourceTags": []any{}}},
		"a lifted scalar":     {[]string{"routing_mode"}, "GLOBAL", "", "", object{"routingConfig": object{"routingMode": nil}}},
		"a key":               {[]string{"properties", "labels", "a_b"}, "1", nil, nil, object{"properties": object{"labels": object{"a_b": nil}}}},
		"another value there": {[]string{"description"}, "older", "", "", nil},
		"a mere namesake":     {[]string{"role"}, "ACTIVE", "", "", nil},
		"no emptying":         {[]string{"description"}, "old", "new", "new", nil},
	} {
		holding := func(v any) object {
			for i := len(c.path) - 1; i > 0; i-- {
				v = object{c.path[i]: v}
			}
			return object{c.path[0]: v}
		}
		leftovers := Leftovers([]engine.Change{{Path: c.path, From: c.from, To: c.to}}, holding(c.zero), holding(c.from))
		if diff := cmp.Diff(c.want, patchFor(resource, leftovers)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestOnlyComputeEnginesLinksAreAddresses(t *testing.T) {
	for link, want := range map[string]string{
		"https://www.googleapis.com/compute/v1/projects/p/global/networks/n": "https://compute.googleapis.com/compute/v1/projects/p/global/networks/n",
		"https://www.googleapis.com/storage/v1/b/bucket":                     "",
		"https://www.googleapis.com/compute/v1/../../storage/v1/b/bucket":    "",
		"https://example.com/compute/v1/projects/p":                          "",
	} {
		if got := Address(engine.Object{"self_link": link}); got != want {
			t.Errorf("Address(%s) = %q, want %q", link, got, want)
		}
	}
}
