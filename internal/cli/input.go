package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/pontoon-dev/pontoon/internal/cli/manifest"
	"github.com/pontoon-dev/pontoon/internal/cli/validate"
	"github.com/pontoon-dev/pontoon/internal/cli/view"
	"github.com/pontoon-dev/pontoon/internal/kind/catalog"
	"github.com/pontoon-dev/pontoon/internal/text/paint"
)

// fileFlags say which manifests a command reads.
type fileFlags struct {
	paths     []string
	recursive bool
}

func (f *fileFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVarP(&f.paths, "filename", "f", nil, "file or folder of manifests, or - for standard input (repeatable)")
	cmd.Flags().BoolVarP(&f.recursive, "recursive", "R", false, "read subfolders too")
}

// read returns manifest.Faults beside the objects that could be read.
func (f *fileFlags) read(cmd *cobra.Command) ([]*manifest.Document, error) {
	if len(f.paths) == 0 {
		return nil, errors.New("give the manifests with -f")
	}
	return manifest.Read(manifest.Input{Paths: f.paths, Recursive: f.recursive, Stdin: cmd.InOrStdin()})
}

var errNoObjects = errors.New("the input holds no objects")

// load is read for the commands that look at what the manifests would make.
func (f *fileFlags) load(cmd *cobra.Command, cluster *view.Cluster, namespace string) ([]*manifest.Document, manifest.Faults, error) {
	docs, err := f.read(cmd)
	faults, aboutInput := errors.AsType[manifest.Faults](err)
	if err != nil && !aboutInput {
		return nil, nil, err
	}
	if len(docs)+len(faults) == 0 {
		return nil, nil, errNoObjects
	}
	docs, more := expandSets(cmd, docs, cluster, namespace)
	return docs, append(faults, more...), nil
}

// expandSets is where objects that stand for others add them to the input, each
// made with Document.Derive. cluster is nil if there is none.
func expandSets(cmd *cobra.Command, docs []*manifest.Document, cluster *view.Cluster, namespace string) ([]*manifest.Document, manifest.Faults) {
	e := &expansion{cluster: cluster, namespace: namespace, planning: cmd.Name() == "plan", docs: docs}
	e.run(cmd.Context())
	return e.docs, e.faults
}

// outputFlags say how a report is written.
type outputFlags struct {
	formats       []string
	format, color string
}

// register takes the formats, the default first.
func (f *outputFlags) register(cmd *cobra.Command, formats ...string) {
	f.formats, f.color = formats, "never"
	cmd.Flags().StringVarP(&f.format, "output", "o", formats[0], "one of "+strings.Join(formats, ", "))
	if formats[0] == "text" {
		cmd.Flags().StringVar(&f.color, "color", "auto", "auto, always or never; auto honours NO_COLOR")
	}
}

// pen checks the flags.
func (f *outputFlags) pen(cmd *cobra.Command) (paint.Pen, error) {
	if !slices.Contains(f.formats, f.format) {
		return false, fmt.Errorf("--output %q is none of %s", f.format, strings.Join(f.formats, ", "))
	}
	return paint.For(cmd.OutOrStdout(), f.color)
}

// A report can be written as text, Markdown or JSON, and decides the exit status.
type report interface {
	WriteText(w io.Writer, pen paint.Pen)
	WriteMarkdown(w io.Writer)
	ExitCode() int
}

func (f *outputFlags) write(cmd *cobra.Command, pen paint.Pen, r report) (err error) {
	switch out := cmd.OutOrStdout(); f.format {
	case "json":
		err = writeJSON(out, r)
	case "markdown":
		r.WriteMarkdown(out)
	default:
		r.WriteText(out, pen)
	}
	if code := r.ExitCode(); err == nil && code != 0 {
		return exitCode(code)
	}
	return err
}

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// namespace is that of -n, else of the kubeconfig's context, else default.
func (a *app) namespace() string {
	if given := a.overrides.Context.Namespace; given != "" {
		return given
	}
	if namespace, _, err := a.clientConfig().Namespace(); err == nil {
		return namespace
	}
	return "default"
}

// scope is the namespace to list, which is empty for all of them.
func (a *app) scope(everywhere bool) string {
	if everywhere {
		return ""
	}
	return a.namespace()
}

func (a *app) hasCluster() bool {
	_, err := a.clientConfig().ClientConfig()
	return !clientcmd.IsEmptyConfig(err)
}

func (a *app) cluster() (*view.Cluster, error) {
	config, err := a.restConfig()
	if err != nil {
		return nil, err
	}
	return view.Connect(config)
}

// openWith is open with the kinds of the cluster's ServiceMappings added.
func (f *kindFlags) openWith(cmd *cobra.Command, app *app, cluster *view.Cluster) (*catalog.Catalog, error) {
	c, err := f.open(app)
	if err != nil {
		return nil, err
	}
	extended, err := cluster.Extend(cmd.Context(), c)
	switch {
	case apierrors.IsForbidden(err):
		fmt.Fprintln(cmd.ErrOrStderr(), "You may not list the cluster's ServiceMappings, so their kinds are known only through --mappings.")
		return c, nil
	case err != nil:
		return nil, errors.Join(err, c.Close())
	}
	return extended, nil
}

// liveObjects lists the objects of --services, or of every kind, in one namespace
// or all. It says which kinds the caller may not list, and fails if that is all.
func (f *kindFlags) liveObjects(cmd *cobra.Command, c *catalog.Catalog, cluster *view.Cluster, namespace string) (objects []*unstructured.Unstructured, denied []string, err error) {
	entries := c.Entries()
	if len(f.services) > 0 {
		if entries, err = c.Select(f.services); err != nil {
			return nil, nil, err
		}
	}
	if entries = cluster.Installed(entries); len(entries) == 0 {
		return nil, nil, errors.New("the cluster has none of these kinds; run pontoon install")
	}
	if objects, denied, err = cluster.ListAll(cmd.Context(), entries, namespace); len(denied) == len(entries) {
		return nil, nil, errors.New("you may not list cloud objects there; choose a namespace of yours with -n")
	}
	if len(denied) > 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "Left out, because you may not list them: %s\n", strings.Join(denied, ", "))
	}
	return objects, denied, err
}

// findKind takes a kind as kubectl would: its name or plural in any case, with or
// without its group.
func findKind(c *catalog.Catalog, name string) (*catalog.Entry, error) {
	var found []*catalog.Entry
	var kinds []string
	for _, e := range c.Entries() {
		kinds = append(kinds, e.GVK.Kind)
		if slices.ContainsFunc([]string{e.GVK.Kind, e.Plural, e.GVK.GroupKind().String(), e.CRDName()}, func(s string) bool { return strings.EqualFold(s, name) }) {
			found = append(found, e)
		}
	}
	switch near := validate.Nearest(name, kinds); {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return nil, fmt.Errorf("%q may be %s or %s; give the group too", name, found[0].GVK.GroupKind(), found[1].GVK.GroupKind())
	case near != "":
		return nil, fmt.Errorf("no mapping serves the kind %q; did you mean %s?", name, near)
	}
	return nil, fmt.Errorf("no mapping serves the kind %q", name)
}
