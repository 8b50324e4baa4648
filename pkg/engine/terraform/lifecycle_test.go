package terraform_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform"
	"github.com/pontoon-dev/pontoon/test/must"
)

func TestAMissingProviderSaysWhereItLookedAndIsFoundLater(t *testing.T) {
	f := newFake(t)
	link := filepath.Join(f.dir, providerName)
	must.Succeed(t, os.Rename(link, link+".away"))

	_, err := f.Schema(t.Context(), "test_thing")
	if missing := (*terraform.NotInstalledError)(nil); !errors.As(err, &missing) {
		t.Fatalf("error = %v, want a NotInstalledError", err)
	}
	failsWith(t, err, filepath.Join(f.dir, "registry.terraform.io/pontoon/test/1.0.0"))

	must.Succeed(t, os.Rename(link+".away", link))
	equal(t, "types", get(f.ResourceTypes(t.Context()))(t), []string{"test_thing"})
	_, err = f.Schema(t.Context(), "test_other")
	failsWith(t, err, `no resource type "test_other"`)
}

func TestASourceCannotLeaveThePluginFolder(t *testing.T) {
	for _, opts := range []terraform.Options{{Source: "../x", Version: "1"}, {Source: "x", Version: "1"}, {Source: "a/b", Version: "../1"}} {
		_, err := terraform.New(opts).ResourceTypes(t.Context())
		failsWith(t, err, `" is not `)
	}
}

func TestADamagedSchemaCacheIsMadeAgain(t *testing.T) {
	f := newFake(t)
	want := get(f.Schema(t.Context(), "test_thing"))(t)
	for _, file := range get(filepath.Glob(filepath.Join(f.dir, "cache/pontoon/schemas/v1/*")))(t) {
		must.Succeed(t, os.Truncate(file, 40))
	}
	again := terraform.New(fakeOptions(f.dir))
	defer again.Close()
	equal(t, "schema", get(again.Schema(t.Context(), "test_thing"))(t), want)
}

func TestDefaultsThatAnImportLeavesOutChangeNothing(t *testing.T) {
	f := newFake(t)
	f.put("a", "red")
	s := f.thing("a")
	live := s.adopt()

	s.plan(live, s.config(nil), engine.None)
	s.plan(live, s.config(object{"protected": false, "password": "", "rule": []any{}}), engine.None)
	s.plan(live, s.config(object{"mode": "fancy"}), engine.Replace, "mode!")

	s.update(live, s.config(object{"rule": []any{object{"port": 80}}}), "rule")
	equal(t, "the undeclared colour", f.stored("a").Colour, "red")

	s.update(s.adopt(), s.config(object{"colour": nil}), "colour")
	equal(t, "the colour after a reset", f.stored("a").Colour, "grey")
}

func TestASetIsComparedByContent(t *testing.T) {
	s := newFake(t).thing("a")
	http, ssh := object{"port": 80, "note": "web"}, object{"port": 22}
	s.create(object{"rule": []any{http, ssh}})
	live := s.adopt()

	s.plan(live, s.config(object{"rule": []any{ssh, http}}), engine.None)
	s.plan(live, s.config(object{"rule": []any{ssh, http}, "colour": "red"}), engine.Update, "colour")
	s.plan(live, s.config(object{"rule": []any{ssh, object{"port": 80}}}), engine.Update, "rule")
	s.plan(live, s.config(object{"rule": []any{ssh}}), engine.Update, "rule")
}

func TestUnreadableValuesAreSentOnlyWhenBlanked(t *testing.T) {
	f := newFake(t)
	s := f.thing("a")
	state := s.create(object{"password": "first", "key_wo": "first-key", "key_wo_version": 1})
	if strings.Contains(string(state.Data), "first-key") {
		t.Error("the state holds a write-only value")
	}

	want := s.config(object{"password": "second", "key_wo": "second-key", "key_wo_version": 1})
	want.Prior = want.Values
	s.plan(s.adopt(), want, engine.None)

	want.Prior = object{"password": nil, "key_wo": nil, "key_wo_version": 1}
	p := s.plan(state, want, engine.Update, "key_wo", "key_wo_version", "password")
	equal(t, "sensitive", []bool{p.Changes[0].Sensitive, p.Changes[1].Sensitive, p.Changes[2].Sensitive}, []bool{true, false, true})
	get(s.Apply(t.Context(), p))(t)
	equal(t, "sent", []string{f.stored("a").Password, f.stored("a").Key}, []string{"second", "second-key"})
}

func TestPlansThatCannotBeAppliedAreRefused(t *testing.T) {
	f := newFake(t)
	s := f.thing("a")
	live := s.create(nil)

	_, err := s.Apply(t.Context(), s.plan(live, s.config(object{"name": "b", "colour": "red"}), engine.Replace, "colour", "name!"))
	failsWith(t, err, "needs a new resource", engine.ErrInvalid, engine.ErrRefused)

	ahead := s.plan(live, s.config(object{"colour": engine.Unknown{}}), engine.Update, "colour")
	equal(t, "change", ahead.Changes[0].To, engine.Unknown{})
	_, err = s.Apply(t.Context(), ahead)
	failsWith(t, err, "not known yet", engine.ErrInvalid, engine.ErrRefused)
	equal(t, "colour", f.stored("a").Colour, "grey")
}

func TestBadValuesNameTheirAttribute(t *testing.T) {
	s := newFake(t).thing("a")
	for text, values := range map[string]object{
		`"size": the provider has no such attribute`: {"size": 1},
		"rule[0].port: must be a number":             {"rule": []any{object{"port": "many"}}},
		"rule: must be a set":                        {"rule": "all"},
		"name: Missing required argument":            {"name": nil},
	} {
		_, err := s.tryCreate(values)
		failsWith(t, err, text, engine.ErrInvalid)
	}
	// The live resource supplies what is required and not declared.
	s.plan(s.create(nil), engine.Config{Values: object{"colour": "red"}}, engine.Update, "colour")
}

func TestAValueThatTheResourceHoldsIsNotRefused(t *testing.T) {
	f := newFake(t)
	f.put("a", "RED")
	s := f.thing("a")
	live := s.adopt()
	s.plan(live, s.config(object{"colour": "RED"}), engine.None)
	_, err := s.Plan(t.Context(), s.id, live, s.config(object{"colour": "BLUE"}))
	failsWith(t, err, "got BLUE", engine.ErrInvalid)
	_, err = f.thing("b").tryCreate(object{"colour": "RED"})
	failsWith(t, err, "got RED", engine.ErrInvalid)
}

func TestAFailedCreationKeepsItsStateAndItsSecrets(t *testing.T) {
	f := newFake(t)
	s := f.thing("a", engine.Credentials{Name: "team", Settings: object{"token": "t0ps3cret"}})
	values := object{"password": "hunter\"2"}

	f.write("a.write", "Error creating Thing: Error 400: PASSWORD is weak, says TOKEN")
	_, err := s.tryCreate(values)
	failsWith(t, err, `Error 400: "(sensitive)" is weak, says (sensitive)`, engine.ErrRefused)

	f.write("a.write", "Error 503: try later")
	_, err = s.tryCreate(values)
	failsWith(t, err, "503")

	f.write("a.write", "")
	f.write("a.read", "Error 403: denied")
	state, err := s.tryCreate(values)
	failsWith(t, err, "403")
	equal(t, "the partial state's ID", s.values(state)["id"], "a")
}

func TestDeletion(t *testing.T) {
	f := newFake(t)
	s := f.thing("a")
	live := s.create(nil)
	open := engine.Config{Prior: object{"protected": false}}

	failsWith(t, s.Delete(t.Context(), s.id, live, engine.Config{}), "is protected")
	f.write("a.delete", "Error 404: some other thing is missing")
	failsWith(t, s.Delete(t.Context(), s.id, live, open), "some other thing")

	f.write("a.delete", "")
	must.Succeed(t, s.Delete(t.Context(), s.id, engine.State{}, open))
	failsWith(t, s.tryRead(), "does not exist", engine.ErrAbsent)
	must.Succeed(t, s.Delete(t.Context(), s.id, live, open))
	must.Succeed(t, s.Delete(t.Context(), s.id, engine.State{}, open))

	// A read that calls it gone is not taken on trust.
	f.write("a.delete", "cluster unreachable")
	failsWith(t, s.Delete(t.Context(), s.id, engine.State{}, open), "unreachable")
}

func TestSkipImportBuildsTheStateFromTheIdentity(t *testing.T) {
	f := newFake(t)
	f.put("a", "red")
	s := f.thing("a")
	s.id.SkipImport, s.id.Values = true, map[string]string{"mode": "fancy", "protected": "false", "project": "not an attribute"}
	got := s.values(s.adopt())
	equal(t, "values", []any{got["colour"], got["mode"], got["protected"]}, []any{"red", "fancy", false})
}

func TestStoredStatesAreUpgradedButNeverDowngraded(t *testing.T) {
	s := newFake(t).thing("a")
	keeper := s.Engine.(engine.Keeper)
	state := s.create(object{"password": "once"})

	saved := get(keeper.Save(t.Context(), state))(t)
	equal(t, "values", s.values(get(keeper.Load(t.Context(), saved))(t)), s.values(state))

	old := get(keeper.Load(t.Context(), engine.Saved{Values: []byte(`{"id":"a","name":"a","color":"red"}`)}))(t)
	equal(t, "the renamed attribute", s.values(old)["colour"], "red")

	saved.SchemaVersion++
	_, err := keeper.Load(t.Context(), saved)
	failsWith(t, err, "schema version 2")
	_, err = keeper.Load(t.Context(), engine.Saved{SchemaVersion: 1, Values: []byte("null")})
	failsWith(t, err, "not a JSON object")
}
