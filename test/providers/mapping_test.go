package providers

import (
	"encoding/base64"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pontoon-dev/pontoon/internal/tools"
	"github.com/pontoon-dev/pontoon/test/must"
	"github.com/pontoon-dev/pontoon/test/world"
)

func TestTheWalkThroughGivesAPassword(t *testing.T) {
	t.Parallel()
	w := suite.World(t)
	steps := examples(t, "providers.md", "sh", "kubectl ", "kubectl --namespace "+w.Namespace+" ")
	dir, inside := t.TempDir(), w.Command("pontoon")
	outside := append(os.Environ(), "PATH="+filepath.Dir(inside.Path)+string(os.PathListSeparator)+os.Getenv("PATH"))
	var out []byte
	for i, env := range [][]string{outside, inside.Env} {
		shell := exec.CommandContext(t.Context(), "sh", "-ec", steps[i])
		shell.Dir, shell.Env = dir, env
		var err error
		if out, err = shell.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", steps[i], err, out)
		}
	}
	password, err := base64.StdEncoding.DecodeString(string(out[strings.LastIndexByte(string(out), '\n')+1:]))
	if err != nil || len(password) != 24 {
		t.Errorf("the password is %q, %v; want 24 characters", password, err)
	}

	if found := w.Kubectl("get", "secrets", "-n", w.Namespace, "-l", "managed-by-cnrm=true", "-o", "name"); found != "secret/admin-password\n" {
		t.Errorf("the label of outputs Secrets selects %q", found)
	}

	// The provider gives every password the same ID, which must not make them rivals.
	first := w.Ref("random.pontoon.dev/v1alpha1", "RandomPassword", "admin")
	second := w.Apply("{apiVersion: random.pontoon.dev/v1alpha1, kind: RandomPassword, metadata: {name: second}, spec: {length: 8}}")
	w.AwaitReady(second)
	assertQuiet(t, w, "random", first)
	if strings.Contains(fmt.Sprint(w.Get(first).Object), string(password)) {
		t.Error("the password is in the object")
	}
	w.Delete(first, second)
	w.AwaitGone(first, second)
}

// petMapping is a mapping with one kind, and more keys for it.
func petMapping(keys string) string {
	return `{apiVersion: pontoon.dev/v1alpha1, kind: ServiceMapping, metadata: {name: pets}, spec: {
  provider: {source: hashicorp/random, version: 3.9.0}, resources: [{kind: Pet, anonymous: true, status: {id: {from: id}}, ` + keys + `}]}}`
}

func pet(name string) string {
	return "{apiVersion: pets.pontoon.dev/v1alpha1, kind: Pet, metadata: {name: " + name + "}, spec: {prefix: dear}}"
}

func TestAMappingObjectRunsOnThroughBadEditsAndWaitsForItsObjects(t *testing.T) {
	w := suite.Exclusive(t)
	_, err := tools.Provider(t.Context(), "hashicorp/random", "3.9.0")
	must.Succeed(t, err)
	good := petMapping("type: random_pet")
	mapping := w.Apply(strings.Replace(good, "3.9.0", "0.0.1", 1))
	w.AwaitReason(mapping, "UpdateFailed", "0.0.1 is not installed", "pontoon fetch --provider hashicorp/random@0.0.1", "--plugin-dir")
	w.AwaitReady(w.Apply(good))
	rex := w.AwaitReady(w.Apply(pet("rex")))

	w.AwaitReady(w.Apply(petMapping("type: random_pet, intervalSeconds: 1")))
	before := passes(w, rex)
	w.Eventually(func() error {
		if n := passes(w, rex) - before; n < 3 {
			return fmt.Errorf("%v re-checks since the interval became a second", n)
		}
		return nil
	})
	w.AwaitReady(w.Apply(petMapping("type: random_pet, fields: {separator: {omit: true}}")))
	refuseEdits(w, mapping)

	w.Controller.Restart()
	tom := w.AwaitReady(w.Apply(pet("tom")))
	recheck(w, rex)
	if got, want := w.AwaitReady(rex).Text("status.id"), rex.Text("status.id"); got != want || !strings.HasPrefix(got, "dear-") {
		t.Errorf("status.id = %q, and was %q", got, want)
	}

	w.Delete(mapping)
	w.AwaitReason(mapping, "Deleting", "Pet", w.Namespace+"/rex", w.Namespace+"/tom")
	w.Delete(rex)
	w.AwaitGone(rex)
	w.AwaitReady(tom)
	w.Delete(tom)
	w.AwaitGone(mapping, w.Ref("apiextensions.k8s.io/v1", "CustomResourceDefinition", "pets.pets.pontoon.dev"))
}

func refuseEdits(w *world.World, mapping world.Object) {
	for edit, phrases := range map[string][]string{
		petMapping("type: random_pet, feilds: {}"):                                       {"unknown field", "feilds"},
		petMapping("type: random_pet, fields: {colour: {}}"):                             {"no such attribute"},
		petMapping("type: random_pet, fields: {prefix: {name: title}}"):                  {"spec.prefix", "/rex"},
		petMapping("type: random_id"):                                                    {"type cannot change", "/rex"},
		strings.Replace(petMapping("type: random_pet"), "Pet,", "Animal,", 1):            {"no objects", "/rex"},
		strings.Replace(petMapping("type: random_pet"), "Pet,", "Pet, plural: dogs,", 1): {"no objects", "/rex"},
	} {
		w.Apply(edit)
		w.AwaitReason(mapping, "UpdateFailed", append(phrases, "runs on")...)
	}
	rival := w.Apply(strings.Replace(petMapping("type: random_pet"), "{name: pets}, spec: {", "{name: rival}, spec: {service: pets,", 1))
	w.AwaitReason(rival, "UpdateFailed", "also mapped")
	namesake := w.Apply(strings.Replace(petMapping("type: random_pet"), "{name: pets}", "{name: helm}", 1))
	w.AwaitReason(namesake, "UpdateFailed", "built in")
	w.Delete(rival, namesake)
	w.AwaitGone(rival, namesake)
}

func TestOnlyTheProvidersInUseMustBeThere(t *testing.T) {
	t.Parallel()
	w, dir := suite.World(t), t.TempDir()
	cache := strings.TrimSpace(w.Pontoon("fetch", "--provider", "hashicorp/helm@3.1.2"))
	const helm = "registry.terraform.io/hashicorp/helm"
	must.Succeed(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, helm)), 0o755))
	must.Succeed(t, os.Symlink(filepath.Join(cache, helm), filepath.Join(dir, helm)))

	if r := w.Run(examples(t, "helm.md", "yaml")[1], "pontoon", "validate", "--plugin-dir", dir, "-f", "-"); r.Code != 0 {
		t.Errorf("validating a release: %+v", r)
	}
	for _, args := range [][]string{{"validate", "-f", "-"}, {"crds", "--services", "postgresql"}, {"install", "--services", "helm,postgresql"}} {
		r := w.Run(examples(t, "postgresql.md", "yaml")[1], "pontoon", append(args, "--plugin-dir", dir)...)
		if r.Code != 1 || !strings.Contains(r.Stderr, "pontoon fetch --provider cyrilgdn/postgresql@1.26.0") {
			t.Errorf("%s without the provider: %+v", args[0], r)
		}
	}
}

func TestAScaffoldWarnsOfHazardsAndOfABuiltInName(t *testing.T) {
	t.Parallel()
	r := suite.World(t).Run("", "pontoon", "scaffold", "--provider", "hashicorp/helm")
	if r.Code != 0 || !strings.Contains(r.Stderr, "left out postrender") || !strings.Contains(r.Stderr, "helm is built in") || strings.Contains(r.Stdout, "Warning") {
		t.Errorf("scaffold: %+v", r)
	}
}
