package providers

import (
	"encoding/base64"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/sandbox"
	"github.com/pontoon-dev/pontoon/internal/text/digest"
	"github.com/pontoon-dev/pontoon/test/must"
	"github.com/pontoon-dev/pontoon/test/world"
)

var firstVersion = flag.String("first-version", "", "the binary of Pontoon's first version: have it make the releases, and record them")

// storedReleases was written with -first-version, and must not be edited.
const storedReleases = "testdata/first-version-releases.yaml"

// A helmUpgrade is a cluster whose releases the first version of Pontoon made.
type helmUpgrade struct {
	t     *testing.T
	w     *world.World
	shelf *shelf
}

func TestReleasesOfTheFirstVersionAreNotUpgraded(t *testing.T) {
	t.Parallel()
	w := suite.Private(t, world.Options{Services: []string{"helm"}, Env: suite.Options.Env, NoController: true})
	u := helmUpgrade{t, w, newShelf(t, "1.0.0", "1.1.0")}
	w.Apply(`{apiVersion: v1, kind: Namespace, metadata: {name: shop}}`)
	w.ApplyAll(examples(t, "helm.md", "yaml", "https://charts.example.com/stable", "'*'", "https://kubernetes.default.svc", w.Config().Host)[0])
	if *firstVersion != "" {
		u.record()
	} else {
		u.restore()
	}
	releases, before := u.list("helmreleases"), u.revisions()
	u.shelf.add("1.2.0")

	w.Controller.Start()
	for range 2 {
		for _, release := range releases {
			recheck(w, release)
		}
	}
	for _, release := range releases {
		if now := w.AwaitReady(release); now.Text("status.revision") != release.Text("status.revision") {
			t.Errorf("%s went from revision %s to %s", release, release.Text("status.revision"), now.Text("status.revision"))
		}
	}
	if diff := cmp.Diff(before, u.revisions()); diff != "" || changes(w, "helm") > 0 {
		t.Errorf("the new controller made %v changes:\n%s", changes(w, "helm"), diff)
	}

	// The repository cannot be read back, so only the first version's record says that this is an edit.
	plain := releases[slices.IndexFunc(releases, func(o world.Object) bool { return o.GetName() == "plain" })]
	w.Patch(plain, "spec: {repository: '"+u.shelf.url+"/mirror'}")
	if revision := w.AwaitReady(plain).Text("status.revision"); revision != "2" {
		t.Errorf("after an edit, %s is at revision %s", plain, revision)
	}
}

func (u helmUpgrade) list(args ...string) []world.Object {
	var list struct{ Items []world.Document }
	must.Succeed(u.t, yaml.Unmarshal([]byte(u.w.Kubectl(append([]string{"get", "-n=shop", "-o=yaml"}, args...)...)), &list))
	var text []string
	for _, item := range list.Items {
		text = append(text, string(must.Get(yaml.Marshal(item))))
	}
	return must.Get(world.Parse(strings.Join(text, "---\n")))
}

// revisions gives the resource version of each of Helm's records and of the charts' objects.
func (u helmUpgrade) revisions() map[string]string {
	versions := map[string]string{}
	for _, o := range slices.Concat(u.list("secrets", "-l=owner=helm"), u.list("configmaps")) {
		versions[o.String()] = o.GetResourceVersion()
	}
	return versions
}

// record runs the first version, under its own CRDs, and leaves the cluster as that did.
func (u helmUpgrade) record() {
	t, w := u.t, u.w
	command := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), *firstVersion, append(args, "--services=helm")...)
		cmd.Env = append(w.Command("pontoon").Env, suite.Options.Env...)
		return cmd
	}
	if out, err := command("install").CombinedOutput(); err != nil {
		t.Fatalf("install: %v\n%s", err, out)
	}
	controller := must.Get(sandbox.StartProcess(command("run", "--metrics-bind-address=0", "--health-probe-bind-address=0"), filepath.Join(t.TempDir(), "log")))
	defer controller.Close()
	u.makeReleases()
	controller.Terminate()
	must.Succeed(t, controller.Wait())

	text := "# What the first version of Pontoon stored, in a sandbox. See helm_upgrade_test.go.\n"
	for _, o := range slices.Concat(
		u.list("secrets", "-A", "--field-selector=metadata.name="+api.DigestKeySecret),
		u.list("secrets", "--field-selector=metadata.name!=deployer"),
		u.list("configmaps", "--field-selector=metadata.name!=kube-root-ca.crt"), u.list("helmreleases"),
	) {
		o.SetResourceVersion("")
		text += "---\n" + string(must.Get(yaml.Marshal(o.Object)))
	}
	must.Succeed(t, os.WriteFile(storedReleases, []byte(text), 0o644))
	w.Pontoon("install", "--services=helm")
}

func (u helmUpgrade) makeReleases() {
	w := u.w
	install := func(name, repository, spec string) world.Object {
		return w.AwaitReady(w.Apply(fmt.Sprintf(`{apiVersion: helm.pontoon.dev/v1alpha1, kind: HelmRelease, metadata: {name: %s, namespace: shop},
  spec: {repository: %q, repositoryUsername: {value: reader}, repositoryPassword: {value: open-sesame}, chart: web, %s}}`, name, repository, spec)))
	}
	install("plain", u.shelf.url, "version: 1.0.0")
	install("prefixed", u.shelf.url, "version: v1.0.0")
	install("oci", u.shelf.registry, "version: 1.0.0, values: {colour: red}")
	abandon(w, install("adopted", u.shelf.url, "version: 1.0.0, values: {colour: red}"))
	install("adopted", u.shelf.url, "version: 1.0.0")

	rolledBack := install("rolled-back", u.shelf.url, "version: 1.0.0")
	w.Patch(rolledBack, "spec: {values: {extra: {apiVersion: v1, kind: Secret, metadata: {name: Not_A_Name}}}}")
	w.AwaitReason(rolledBack, "UpdateFailed", "rolled back")
	w.Patch(rolledBack, "spec: {values: null}")
	w.AwaitReady(rolledBack)

	page := examples(u.t, "helm.md", "yaml", "https://charts.example.com/stable", u.shelf.url, "metadata: {", "metadata: {namespace: shop, ")
	web := w.AwaitReady(managed(w.ApplyAll(page[1]))[0])
	w.Patch(web, "spec: {version: 1.1.0}")
	w.AwaitReady(web)
}

// restore puts back what was recorded. Only the UIDs differ, and the repository's port, with its digests.
func (u helmUpgrade) restore() {
	t, w := u.t, u.w
	text := string(must.Get(os.ReadFile(storedReleases)))
	key := digest.NewKey(must.Get(base64.StdEncoding.DecodeString(must.Get(world.Parse(text))[0].Text("data.key"))))
	for scheme, now := range map[string]string{"https": u.shelf.url, "oci": u.shelf.registry} {
		then := regexp.MustCompile(`repository: (` + scheme + `://\S+)`).FindStringSubmatch(text)[1]
		sent := key.Named([]byte(strconv.Quote(then)))
		if !strings.Contains(text, sent) {
			t.Fatalf("the digest of %s is no longer what was stored", then)
		}
		text = strings.NewReplacer(then, now, sent, key.Named([]byte(strconv.Quote(now)))).Replace(text)
	}
	for _, o := range must.Get(world.Parse(text)) {
		w.Apply(`{apiVersion: v1, kind: Namespace, metadata: {name: ` + o.GetNamespace() + `}}`)
		status := o.Object["status"]
		o.SetUID("")
		must.Succeed(t, w.Client.Create(t.Context(), o.Unstructured))
		if o.Object["status"] = status; status != nil {
			must.Succeed(t, w.Client.Status().Update(t.Context(), o.Unstructured))
		}
	}
}
