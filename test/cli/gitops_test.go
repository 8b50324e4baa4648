package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/pontoon-dev/pontoon/test/must"
	"github.com/pontoon-dev/pontoon/test/world"
)

func topicManifest(name, retention string) string {
	return object("pubsub", "PubSubTopic", "name: "+name+`, annotations: {`+world.ProjectID+`: "${PROJECT}"}`,
		"messageRetentionDuration: "+retention)
}

// A runner is a CI job's shell, in a repository. Its gh saves the comment.
type runner struct {
	t        *testing.T
	w        *world.World
	dir, bin string
}

func newRunner(t *testing.T) *runner {
	r := &runner{t, suite.Parallel(t), t.TempDir(), t.TempDir()}
	must.Succeed(t, os.Symlink(world.Root(t), filepath.Join(r.dir, ".pontoon")))
	must.Succeed(t, os.Symlink(filepath.Join(world.Root(t), "deploy"), filepath.Join(r.dir, "deploy")))
	must.Succeed(t, os.WriteFile(filepath.Join(r.bin, "gh"), []byte("#!/bin/sh\n{ echo \"$*\"; cat; } > comment\n"), 0o700))
	r.succeed("git init -q && mkdir infra")
	return r
}

func (r *runner) try(script string) (string, error) {
	temp := r.t.TempDir()
	cmd := exec.CommandContext(r.t.Context(), "bash", "-ec", `PATH="$GOBIN:$PATH"; `+script)
	cmd.Dir, cmd.Env = r.dir, append(r.w.Command("pontoon").Env, "GOBIN="+r.bin, "RUNNER_TEMP="+temp, "PULL_REQUEST=7",
		"GITHUB_STEP_SUMMARY="+temp+"/summary", "GIT_CONFIG_GLOBAL=/dev/null")
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (r *runner) succeed(script string) string {
	r.t.Helper()
	out, err := r.try(script)
	if err != nil {
		r.t.Fatalf("%s\n%v\n%s", script, err, out)
	}
	return out
}

func (r *runner) commit(manifests string) {
	write(r.t, r.dir, "infra/topics.yaml", r.w.Expand(manifests))
	r.succeed("git add infra && git -c user.name=a -c user.email=a@example.com commit -qm change")
}

func TestTheGitOpsPageRunsAsShown(t *testing.T) {
	r, page := newRunner(t), blocks(t, "docs/gitops.md")
	var workflow struct {
		Jobs map[string]struct{ Steps []struct{ Run string } }
	}
	must.Succeed(t, yaml.Unmarshal([]byte(page[0].text), &workflow))
	if len(workflow.Jobs) != 1 {
		t.Fatalf("the workflow has %d jobs, and this test runs one", len(workflow.Jobs))
	}
	var steps []string
	for _, step := range workflow.Jobs["plan"].Steps {
		if step.Run != "" {
			steps = append(steps, step.Run)
		}
	}
	r.succeed(steps[0])
	checks := strings.Join(steps[1:], "\n")

	main := topicManifest("orders", "600s") + topicManifest("refunds", "600s")
	r.w.AwaitReady(r.w.ApplyAll(main)...)
	r.commit(main)
	r.commit(topicManifest("orders", "900s"))
	writes := len(r.w.Cloud.Writes())
	r.succeed(checks)
	says(t, r.succeed("cat comment"), "pr comment 7", "1 to update", "1 to delete", "topics/refunds", "600s → 900s")
	if len(r.w.Cloud.Writes()) != writes {
		t.Error("the workflow wrote to the cloud")
	}

	r.commit(object("pubsub", "PubSubSubscription", "name: audit", "topicRef: {name: missing}"))
	if out, err := r.try(checks); err == nil {
		t.Errorf("the job passes an object that would be blocked:\n%s", out)
	}
	says(t, r.succeed("cat comment"), "blocked")

	r.commit(main)
	r.succeed(`go install -C .pontoon github.com/yannh/kubeconform/cmd/kubeconform
kubectl create namespace argocd && kubectl -n argocd create configmap argocd-cm --from-literal=kept=yes`)
	for _, b := range slices.DeleteFunc(page, func(b block) bool { return b.language != "sh" }) {
		r.succeed(b.text)
	}
	says(t, r.succeed("kubectl -n argocd get configmap argocd-cm -o yaml"), "kept:", "health.lua")
	says(t, r.succeed(`mkdir argo && cp -RL deploy/argocd argo/pontoon && cd argo
kubectl create configmap argocd-cm --dry-run=client -o yaml > cm.yaml
echo '{resources: [cm.yaml], components: [pontoon]}' > kustomization.yaml && kubectl kustomize`), "health.lua")
}

// Argo CD compares as kubectl's client-side apply does, and Flux as a server-side dry run.
func TestGitOpsToolsSeeNoDifferenceInAReadyObject(t *testing.T) {
	w := suite.Parallel(t)
	for name, flags := range map[string][]string{
		"argo": {"--field-manager=argocd-controller"},
		"flux": {"--field-manager=kustomize-controller", "--server-side"},
	} {
		manifest := object("pubsub", "PubSubTopic", "name: "+name+
			", labels: {app.kubernetes.io/instance: shop, kustomize.toolkit.fluxcd.io/name: shop}", "messageRetentionDuration: 600s")
		kubectl := func(verb string) {
			if r := w.Run(manifest, "kubectl", append([]string{verb, "-n", w.Namespace, "-f", "-"}, flags...)...); r.Code != 0 {
				t.Errorf("%s: kubectl %s:\n%s%s", name, verb, r.Stdout, r.Stderr)
			}
		}
		kubectl("apply")
		topic := w.AwaitReady(w.Ref("pubsub.cnrm.cloud.google.com/v1beta1", "PubSubTopic", name))
		kubectl("diff")
		kubectl("apply")
		if now := w.Get(topic); len(now.GetFinalizers()) == 0 || now.GetAnnotations()["pontoon.dev/identity"] == "" {
			t.Errorf("%s: a second apply leaves %v and %v", name, now.GetFinalizers(), now.GetAnnotations())
		}
	}
	if sent := fmt.Sprint(w.Cloud.Writes()); strings.Contains(sent, "shop") || !strings.Contains(sent, "600s") {
		t.Errorf("the cloud got the tracking labels, or nothing: %s", sent)
	}
}
