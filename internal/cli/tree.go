package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/pontoon-dev/pontoon/internal/cli/tree"
	"github.com/pontoon-dev/pontoon/internal/cli/view"
	"github.com/pontoon-dev/pontoon/internal/kind/catalog"
)

type treeFlags struct {
	kinds      kindFlags
	output     outputFlags
	everywhere bool
}

func newTreeCommand(app *app) *cobra.Command {
	var f treeFlags
	cmd := &cobra.Command{
		Use:   "tree [KIND[/NAME]...]",
		Short: "Show objects, what they depend on, and why they wait",
		Long: `Show the namespace's cloud objects, each over what it depends on, and then the
objects that are at the root of every wait. It reads the cluster, not the cloud.`,
		Example: "  pontoon tree -n billing\n  pontoon tree sqluser/invoicing\n  pontoon tree -A -o dot | dot -Tsvg > objects.svg",
		RunE:    func(cmd *cobra.Command, args []string) error { return f.run(cmd, app, args) },
	}
	f.kinds.register(cmd)
	f.output.register(cmd, "text", "dot")
	cmd.Flags().BoolVarP(&f.everywhere, "all-namespaces", "A", false, "show every namespace")
	return cmd
}

func (f *treeFlags) run(cmd *cobra.Command, app *app, args []string) error {
	pen, err := f.output.pen(cmd)
	if err != nil {
		return err
	}
	cluster, err := app.cluster()
	if err != nil {
		return err
	}
	c, err := f.kinds.openWith(cmd, app, cluster)
	if err != nil {
		return err
	}
	defer c.Close()
	namespace := app.scope(f.everywhere)
	objects, _, err := f.kinds.liveObjects(cmd, c, cluster, namespace)
	if err != nil {
		return err
	}
	chosen, err := selection(c, objects, args)
	if err != nil {
		return err
	}
	graph, err := tree.Build(cmd.Context(), c, cluster, objects, chosen)
	switch {
	case err != nil:
	case f.output.format == "dot":
		graph.WriteDot(cmd.OutOrStdout(), namespace)
	case len(objects) == 0 && namespace != "":
		fmt.Fprintf(cmd.OutOrStdout(), "Namespace %q has no cloud objects; -A shows every namespace.\n", namespace)
	default:
		graph.WriteText(cmd.OutOrStdout(), pen, namespace)
	}
	return err
}

// selection accepts the objects that args name, or all if there are no args.
func selection(c *catalog.Catalog, objects []*unstructured.Unstructured, args []string) (func(view.Key) bool, error) {
	var matchers []func(view.Key) bool
	for i, arg := range args {
		kindName, name, _ := strings.Cut(arg, "/")
		entry, err := findKind(c, kindName)
		if err != nil && i > 0 && !strings.Contains(args[i-1]+arg, "/") {
			return nil, fmt.Errorf("%w\nIf that is an object's name, write %s/%s", err, args[i-1], arg)
		} else if err != nil {
			return nil, err
		}
		matches := func(key view.Key) bool { return key.Kind == entry.GVK.GroupKind() && (name == "" || key.Name == name) }
		if !slices.ContainsFunc(objects, func(u *unstructured.Unstructured) bool { return matches(view.KeyOf(u)) }) {
			return nil, fmt.Errorf("there is no %s here; -n chooses another namespace", arg)
		}
		matchers = append(matchers, matches)
	}
	return func(key view.Key) bool {
		return len(args) == 0 || slices.ContainsFunc(matchers, func(matches func(view.Key) bool) bool { return matches(key) })
	}, nil
}
