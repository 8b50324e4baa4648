package linked_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform/internal/testprovider"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform/linked"
)

func newBackend(t *testing.T) (*terraform.Backend, string) {
	dir := t.TempDir()
	b := linked.New(testprovider.New, terraform.Options{Source: "pontoon/test", Settings: engine.Object{"dir": dir}})
	t.Cleanup(func() { b.Close() })
	return b, dir
}

func converge(t *testing.T, e engine.Engine, values engine.Object) (engine.Action, error) {
	id := engine.Identity{Ref: "a"}
	live, err := e.Read(t.Context(), id, engine.State{})
	if err != nil && !errors.Is(err, engine.ErrAbsent) {
		return "", err
	}
	p, err := e.Plan(t.Context(), id, live, engine.Config{Values: values})
	if err == nil && p.Action != engine.Replace {
		_, err = e.Apply(t.Context(), p)
	}
	return p.Action, err
}

func TestALinkedProviderHasTheWholeLifecycle(t *testing.T) {
	b, _ := newBackend(t)
	e, id := b.Engine("test_thing", engine.Credentials{}), engine.Identity{Ref: "a"}
	for _, step := range []struct {
		values engine.Object
		want   engine.Action
	}{
		{engine.Object{"name": "a", "rule": []any{engine.Object{"port": 80}}}, engine.Create},
		{engine.Object{"name": "a", "rule": []any{engine.Object{"port": 80}}, "protected": false}, engine.None},
		{engine.Object{"name": "a", "colour": "red"}, engine.Update},
		{engine.Object{"name": "b"}, engine.Replace},
	} {
		if got, err := converge(t, e, step.values); got != step.want || err != nil {
			t.Fatalf("%v: action = %s, %v; want %s", step.values, got, err, step.want)
		}
	}
	state, err := e.(engine.Keeper).Load(t.Context(), engine.Saved{Values: []byte(`{"id":"a","color":"red"}`)})
	if err != nil {
		t.Fatal(err)
	}
	if err := e.Delete(t.Context(), id, state, engine.Config{}); err != nil {
		t.Fatal(err)
	}
	if _, err := e.Read(t.Context(), id, state); !errors.Is(err, engine.ErrAbsent) {
		t.Errorf("read after deletion: %v, want ErrAbsent", err)
	}
}

func TestEachCredentialSetHasItsOwnProvider(t *testing.T) {
	b, _ := newBackend(t)
	if _, err := converge(t, b.Engine("test_thing", engine.Credentials{}), engine.Object{"name": "a"}); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"one", "two", "one"} {
		e := b.Engine("test_thing", engine.Credentials{Name: name, Settings: engine.Object{"token": name}})
		state, err := e.Read(t.Context(), engine.Identity{Ref: "a"}, engine.State{})
		if values, _ := e.Values(t.Context(), state); values["token"] != name {
			t.Errorf("token = %v, %v; want %s", values["token"], err, name)
		}
	}
}

func TestPanicsAreContained(t *testing.T) {
	b, dir := newBackend(t)
	e, order := b.Engine("test_thing", engine.Credentials{}), filepath.Join(dir, "a.write")
	if err := os.WriteFile(order, []byte("panic"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := converge(t, e, engine.Object{"name": "a", "password": "hunter2"})
	if !errors.Is(err, engine.ErrCrashed) || errors.Is(err, engine.ErrRefused) || strings.Contains(err.Error(), "hunter2") || !strings.Contains(err.Error(), "provider.go") {
		t.Errorf("error = %v, want a crash with its place and without the password", err)
	}
	os.Remove(order)
	if _, err := converge(t, e, engine.Object{"name": "a"}); err != nil {
		t.Errorf("after the panic: %v", err)
	}

	broken := linked.New(func() *schema.Provider { panic("no") }, terraform.Options{})
	defer broken.Close()
	if _, err := broken.Schema(t.Context(), "test_thing"); !errors.Is(err, engine.ErrCrashed) {
		t.Errorf("error = %v, want ErrCrashed", err)
	}
}
