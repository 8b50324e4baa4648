package deploy

import (
	"bufio"
	"bytes"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pontoon-dev/pontoon/config/dclmetadata"
	"github.com/pontoon-dev/pontoon/internal/kind/catalog"
	"github.com/pontoon-dev/pontoon/internal/tools"
	"github.com/pontoon-dev/pontoon/pkg/engine/dcl"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
	"github.com/pontoon-dev/pontoon/test/must"
)

var update = flag.Bool("update", false, "write the generated files")

func read(path string) string { return string(must.Get(os.ReadFile(path))) }

func run(t *testing.T, program string, args ...string) (string, error) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(must.Get(tools.Program(t.Context(), program)), args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", program, err, &stdout, &stderr)
	}
	return stdout.String(), nil
}

func render(t *testing.T, flags ...string) (string, error) {
	t.Helper()
	return run(t, "helm", append([]string{"template", "pontoon", "chart", "--namespace=pontoon-system", "--kube-version=1.34.0"}, flags...)...)
}

// kinds lists the plurals of each service. Naming a DCL kind needs none of its code.
func kinds() string {
	var types []dcl.Type
	for _, s := range must.Get(servicemapping.LoadDCLMetadata(dclmetadata.FS)).Services() {
		for _, r := range s.Spec.Resources {
			types = append(types, dcl.Type{Name: r.Type, Version: s.Spec.DCLVersion})
		}
	}
	c := must.Get(catalog.Open(catalog.Options{DCL: types}))
	defer c.Close()
	text := "# Generated from the mappings by `go generate ./deploy`. Do not edit.\n"
	for _, service := range c.Services() {
		entries, plurals := must.Get(c.Select([]string{service})), map[string][]string{}
		for _, e := range entries {
			plurals[e.GVK.Group] = append(plurals[e.GVK.Group], e.Plural)
		}
		if text += fmt.Sprintf("%s:\n  provider: %s\n", service, entries[0].Provider.Name); entries[0].OnRequest() {
			text += "  onRequest: true\n"
		}
		text += "  groups:\n"
		for _, group := range slices.Sorted(maps.Keys(plurals)) {
			text += fmt.Sprintf("    %s: [%s]\n", group, strings.Join(plurals[group], ", "))
		}
	}
	return text
}

func TestGeneratedFilesAreCurrent(t *testing.T) {
	compare := func(path, want string) {
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		} else if read(path) != want {
			t.Errorf("%s is out of date; run go generate ./deploy", path)
		}
	}
	compare("chart/files/kinds.yaml", kinds())
	const header = "# Generated from the chart by `go generate ./deploy`. Do not edit.\n# Run `pontoon install` first, for the CRDs and the namespace.\n"
	compare("pontoon.yaml", header+must.Get(render(t, "--set=installCRDs=false")))
}

func TestTheChartRefusesFaultyValues(t *testing.T) {
	for value, want := range map[string]string{
		"services={pubsbu}": `no service "pubsbu"`,
		"replica=3":         "replica",
		"shards={payments}": "must hold default",
		"shards={Default}":  "shards",
		"google.serviceAccount=a,google.credentialSecret=b": "not both",
	} {
		if _, err := render(t, "--set="+value); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("--set %s gave %v, want an error with %q", value, err, want)
		}
	}
}

func TestStrongRightsAreGivenOnlyWhenAskedFor(t *testing.T) {
	crdWrites := regexp.MustCompile(`\[customresourcedefinitions\]\s+verbs: .*create`)
	plain := read("pontoon.yaml")
	if strings.Contains(plain, "impersonate") || crdWrites.MatchString(plain) || strings.Contains(plain, "*") {
		t.Error("the default rights include impersonation, writing CRDs or a wildcard")
	}
	asked := must.Get(render(t, "--set=installCRDs=false,sets.namespaces={*}", `--set-json=serviceMappings.kinds={"dns.pontoon.dev":["dnsrecords"]}`))
	for _, want := range []string{"impersonate", "kind: ClusterRoleBinding\nmetadata:\n  name: pontoon-sets", `"dnsrecords/status"`} {
		if !strings.Contains(asked, want) || !crdWrites.MatchString(asked) {
			t.Errorf("the rights that were asked for lack %q, or writing CRDs", want)
		}
	}
}

func TestTheChartPassesLintWithEverythingOn(t *testing.T) {
	must.Get(run(t, "helm", "lint", "--strict", "--kube-version=1.34.0", "chart", "--set=services={all},shards={default,payments},pprof=true,google.credentialSecret=key,"+
		"monitoring.prometheusOperator=true,monitoring.dashboard=true,monitoring.labels.release=metrics,image.pullSecrets={pull},"+
		"nodeSelector.pool=infra,priorityClassName=high,podLabels.team=a,podAnnotations.note=b,extraArgs={-v=1}"))
}

// loadRules has a Prometheus server, which scrapes nothing, start with these rules.
func loadRules(t *testing.T, rules string) error {
	t.Helper()
	cmd := exec.Command(must.Get(tools.Program(t.Context(), "prometheus")), "--web.listen-address=127.0.0.1:0")
	cmd.Dir = t.TempDir()
	for name, text := range map[string]string{"prometheus.yml": "rule_files: [rules.yaml]", "rules.yaml": rules} {
		if err := os.WriteFile(filepath.Join(cmd.Dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	lines := bufio.NewScanner(must.Get(cmd.StderrPipe()))
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = cmd.Process.Kill(), cmd.Wait() }()
	var log string
	for lines.Scan() {
		if log += lines.Text() + "\n"; strings.Contains(lines.Text(), "Server is ready") {
			return nil
		}
	}
	return errors.New(log)
}

func TestPrometheusAcceptsTheAlerts(t *testing.T) {
	rules := read("chart/files/alerts.yaml")
	if err := loadRules(t, rules); err != nil {
		t.Error(err)
	}
	if loadRules(t, strings.Replace(rules, "absent(", "absence(", 1)) == nil {
		t.Error("a faulty rule is accepted too")
	}
}

// conda-forge's Prometheus has no promtool, so this uses the machine's own.
func TestAlertsFireWhenTheyShould(t *testing.T) {
	if _, err := exec.LookPath("promtool"); err != nil {
		t.Skip(err)
	}
	for _, args := range [][]string{{"check", "rules", "chart/files/alerts.yaml"}, {"test", "rules", "testdata/alerts.yaml"}} {
		if out, err := exec.Command("promtool", args...).CombinedOutput(); err != nil {
			t.Errorf("promtool %s: %v\n%s", args[0], err, out)
		}
	}
}

func TestDashboardQueriesAreSound(t *testing.T) {
	rules := "groups:\n- name: panels\n  rules:\n"
	queries := regexp.MustCompile(`"expr": (".*"), "legendFormat"`).FindAllStringSubmatch(read("chart/files/dashboard.json"), -1)
	for i, query := range queries {
		rules += fmt.Sprintf("  - {record: panel%d, expr: %s}\n", i, strings.ReplaceAll(query[1], "$__rate_interval", "5m"))
	}
	if panels := strings.Count(read("chart/files/dashboard.json"), `"gridPos"`); len(queries) != panels || panels == 0 {
		t.Fatalf("found %d queries in %d panels", len(queries), panels)
	}
	if err := loadRules(t, rules); err != nil {
		t.Error(err)
	}
}

func TestAReleasesChartAndManifestsNameItsImage(t *testing.T) {
	out := t.TempDir()
	t.Setenv("PATH", filepath.Dir(must.Get(tools.Program(t.Context(), "helm")))+string(os.PathListSeparator)+os.Getenv("PATH"))
	must.Succeed(t, tools.UserCache(t.Output()).Supply(t.Context(), "sed"))
	if text, err := exec.Command("../scripts/package.sh", "9.8.7", out).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	rendered := must.Get(run(t, "helm", "template", filepath.Join(out, "pontoon-9.8.7.tgz"), "--namespace=pontoon-system", "--kube-version=1.34.0", "--set=installCRDs=false"))
	if !strings.Contains(rendered, `pontoon:v9.8.7"`) || !strings.HasSuffix(read(filepath.Join(out, "pontoon.yaml")), rendered) {
		t.Error("the packaged chart and the plain manifests differ, or do not name the release's image")
	}
}
