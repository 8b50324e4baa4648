package cli

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pontoon-dev/pontoon/internal/sandbox"
	"github.com/pontoon-dev/pontoon/test/must"
	"github.com/pontoon-dev/pontoon/test/world"
)

var (
	fenced    = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	fileLabel = regexp.MustCompile(`^# ([\w.-]+\.(yaml|sh))\n`)
)

func TestTheManualsExamplesRunAsShown(t *testing.T) {
	t.Parallel()
	for _, page := range []string{"plan.md", "export.md", "scan.md", "troubleshooting.md"} {
		t.Run(page, func(t *testing.T) { follow(t, blocks(t, filepath.Join("docs", page))) })
	}
}

func TestTheGuardrailOfAllDatabasesNamesOnlyRealKinds(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "guardrail.yaml", blocks(t, "docs/guardrails.md")[0].text)
	if out, err := exec.Command(suite.Binary(t), "validate", "--strict", "-f", dir).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestReadmeShowsARealPlan(t *testing.T) {
	follow(t, slices.DeleteFunc(blocks(t, "README.md"), func(b block) bool { return !strings.Contains(b.text, "pontoon plan") }))
}

// A command that stood in a block of another language would be run by no test.
func TestNoCommandOfTheWalkThroughsIsSkipped(t *testing.T) {
	for page, isRun := range map[string]func(i int, b block) bool{
		"tutorial.md":  func(i int, b block) bool { return b.language == "console" || b.language == "sh" && i < 2 },
		"incidents.md": func(_ int, b block) bool { return b.language == "console" || fileLabel.MatchString(b.text) },
		"gitops.md":    func(_ int, b block) bool { return b.language == "sh" },
	} {
		all := blocks(t, filepath.Join("docs", page))
		for i, b := range all {
			if b.language != "yaml" && !isRun(i, b) || b.language == "console" && !strings.HasPrefix(b.text, "$ ") {
				t.Errorf("no test runs this block of %s:\n%s", page, b.text)
			}
		}
		if text := must.Get(os.ReadFile(filepath.Join(world.Root(t), "docs", page))); strings.Count(string(text), "```") != 2*len(all) {
			t.Errorf("%s has a block that is indented or names no language", page)
		}
	}
}

type block struct{ language, text string }

func blocks(t *testing.T, page string) (all []block) {
	text, err := os.ReadFile(filepath.Join(world.Root(t), page))
	must.Succeed(t, err)
	for _, match := range fenced.FindAllStringSubmatch(string(text), -1) {
		all = append(all, block{match[1], match[2]})
	}
	return all
}

// follow does what a reader would. A block that begins "# NAME.yaml" or "# NAME.sh" is saved
// under that name. A console block's commands are run, and must print what follows
// them, where ... stands for any text; one with nothing after it must succeed.
func follow(t *testing.T, blocks []block) { followIn(t, suite.Parallel(t), blocks) }

func followIn(t *testing.T, w *world.World, blocks []block) { newReader(t, w).follow(t, blocks) }

func (r *reader) follow(t *testing.T, blocks []block) {
	if !slices.ContainsFunc(blocks, func(b block) bool { return b.language == "console" }) {
		t.Fatal("there is no console block to run")
	}
	for _, b := range blocks {
		if label := fileLabel.FindStringSubmatch(b.text); label != nil && b.language == label[2] {
			write(t, r.dir, label[1], r.own.Replace(b.text))
		}
		if b.language != "console" {
			continue
		}
		for _, step := range strings.Split("\n"+b.text, "\n$ ")[1:] {
			command, shown, _ := strings.Cut(step, "\n")
			r.run(t, command, shown)
		}
	}
}

// A reader has a shell in a folder with the examples. The namespace and the project
// that the docs name stand for the test's own.
type reader struct {
	dir        string
	env        []string
	own, shown *strings.Replacer
	// profile is run before each command. It holds the lines that have set variables.
	profile string
}

func newReader(t *testing.T, w *world.World) *reader {
	r := &reader{
		dir:   t.TempDir(),
		own:   strings.NewReplacer("demo-project", w.Project, "-n default", "-n "+w.Namespace, "=default:", "="+w.Namespace+":"),
		shown: strings.NewReplacer(w.Project, "demo-project", w.Namespace, "default"),
	}
	checkout := os.DirFS(world.Root(t))
	must.Succeed(t, fs.WalkDir(checkout, "examples", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return errors.Join(err, os.Mkdir(filepath.Join(r.dir, name), 0o700))
		}
		content, err := fs.ReadFile(checkout, name)
		write(t, r.dir, name, r.own.Replace(string(content)))
		return err
	}))
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	must.Succeed(t, sandbox.WriteKubeconfig(kubeconfig, w.Config()))
	w.Kubectl("--kubeconfig", kubeconfig, "config", "set-context", "--current", "--namespace", w.Namespace)
	r.env = append(w.Command("pontoon").Env, "KUBECONFIG="+kubeconfig)
	return r
}

func (r *reader) run(t *testing.T, command, shown string) {
	// On a loaded machine, kubectl's 30 seconds may not do.
	script := strings.ReplaceAll(r.own.Replace(r.profile+command), "kubectl wait ", "kubectl wait --timeout=3m ")
	if strings.HasPrefix(command, "export ") {
		r.profile += command + "\n"
	}
	cmd := exec.CommandContext(t.Context(), "sh", "-c", script)
	cmd.Dir, cmd.Env = r.dir, r.env
	out, err := cmd.CombinedOutput()
	// Names of other lengths move the columns and the line breaks.
	flatten := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	pattern := strings.NewReplacer(` \.\.\. `, ".*", `\.\.\.`, ".*").Replace(regexp.QuoteMeta(flatten(shown)))
	got := r.shown.Replace(string(out))
	if pattern == "" && err != nil || pattern != "" && !regexp.MustCompile("^"+pattern+"$").MatchString(flatten(got)) {
		t.Errorf("$ %s\n%s\n(%v), but the page shows:\n%s", command, got, err, shown)
	}
}
