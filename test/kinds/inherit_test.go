package kinds

import (
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/test/must"
)

// A take-over removes merged values from spec, which must never move an object.
func TestDispensableFieldsNameNoResource(t *testing.T) {
	eachKind(t, func(t *testing.T, s subject) {
		schema := specSchema(s)
		for seed := range uint64(4) {
			spec, whole, err := s.draw(seed, schema, nil)
			if err != nil {
				continue
			}
			for name := range spec {
				if slices.Contains(schema.Required, name) || !kind.Dispensable(s.Kind, "spec."+name) {
					continue
				}
				less := maps.Clone(spec)
				delete(less, name)
				// A spec that is refused stops the take-over.
				if d, err := s.translate(less, nil); err == nil && !cmp.Equal(d.Identity(), whole.Identity()) {
					t.Errorf("without spec.%s the identity is %+v, not %+v", name, d.Identity(), whole.Identity())
				}
			}
		}
	})
}

func TestSecretsInAnInheritedStatusAreFound(t *testing.T) {
	statuses := map[string]map[string]any{
		"IAMServiceAccountKey":        {"privateKey": "hidden", "publicKey": "shown"},
		"SQLSSLCert":                  {"privateKey": "hidden", "cert": "shown"},
		"IAPIdentityAwareProxyClient": {"secret": "hidden"},
		"RedisInstance":               {"host": "shown", "observedState": map[string]any{"authString": "hidden"}},
	}
	eachKind(t, func(t *testing.T, s subject) {
		if status := statuses[s.Info().GVK.Kind]; status != nil {
			secrets, unfilled := kind.InheritedStatus(s.Kind, status)
			if found := slices.Collect(maps.Values(secrets)); len(found) != 1 || string(found[0]) != "hidden" || len(unfilled) > 0 {
				t.Errorf("secrets = %q and unfilled = %v, want the hidden value alone", secrets, unfilled)
			}
		}
	})
}

func TestAServerChosenIDIsRecoveredFromAFullNameInStatus(t *testing.T) {
	eachKind(t, func(t *testing.T, s subject) {
		spec, named, err := s.draw(0, specSchema(s), map[string]any{"resourceID": "12345"})
		if err != nil || !named.ServerNamed() || named.Identity().Ref == "" {
			return
		}
		delete(spec, "resourceID")
		unnamed, err := s.translate(spec, nil)
		must.Succeed(t, err)
		if unnamed.Identity().Ref != "" {
			return
		}
		if id, _ := kind.Recover(s.Kind, unnamed, map[string]any{"externalRef": named.Identity().Ref}); id.Ref != named.Identity().Ref {
			t.Errorf("recovered %q, want %q", id.Ref, named.Identity().Ref)
		}
		if id, _ := kind.Recover(s.Kind, unnamed, nil); id.Ref != "" {
			t.Errorf("recovered %q from no status", id.Ref)
		}
	})
}

// With no importer to complete them, the provider reads by the values themselves.
func TestAFullNameGivesTheValuesThatAKindWithNoImporterIsReadBy(t *testing.T) {
	eachKind(t, func(t *testing.T, s subject) {
		_, named, err := s.draw(0, specSchema(s), map[string]any{"resourceID": "12345"})
		if err != nil || !named.Identity().SkipImport || s.Kind.Info().StateOnly || named.Identity().Ref == "" {
			return
		}
		want := named.Identity()
		got, err := kind.ParseRef(s.Kind, want.Ref)
		must.Succeed(t, err)
		if got.Values["name"] != want.Values["name"] {
			t.Errorf("%s gives the name %q, want %q", want.Ref, got.Values["name"], want.Values["name"])
		}
	})
}
