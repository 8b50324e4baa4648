package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/pontoon-dev/pontoon/internal/install"
)

const defaultServices = `
Without --services, the kinds are Google's and those of --mappings. Pontoon's own
kinds are always included.`

func newCRDsCommand(app *app) *cobra.Command {
	var kinds kindFlags
	var output string
	cmd := &cobra.Command{
		Use:     "crds",
		Short:   "Print the CustomResourceDefinitions of the chosen services",
		Long:    "Print the CustomResourceDefinitions of the chosen services.\n" + defaultServices,
		Example: "  pontoon crds --services pubsub,iam | kubectl apply --server-side -f -",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if output != "yaml" && output != "json" {
				return fmt.Errorf("--output %q is neither yaml nor json", output)
			}
			crds, err := kinds.definitions(cmd.Context(), app)
			if err != nil {
				return err
			}
			return printCRDs(cmd.OutOrStdout(), crds, output)
		},
	}
	kinds.register(cmd)
	cmd.Flags().StringVarP(&output, "output", "o", "yaml", "yaml or json")
	return cmd
}

func (f *kindFlags) definitions(ctx context.Context, app *app) ([]*apiextensionsv1.CustomResourceDefinition, error) {
	c, err := f.open(app)
	if err != nil {
		return nil, err
	}
	defer c.Close()
	entries, err := f.chosen(c)
	if err != nil {
		return nil, err
	}
	return install.Definitions(ctx, entries)
}

func printCRDs(out io.Writer, crds []*apiextensionsv1.CustomResourceDefinition, format string) error {
	for _, crd := range crds {
		text, err := install.Manifest(crd)
		if err == nil && format == "yaml" {
			text, err = yaml.JSONToYAML(text)
			text = append([]byte("---\n"), text...)
		} else {
			text = append(text, '\n')
		}
		if err != nil {
			return err
		}
		if _, err := out.Write(text); err != nil {
			return err
		}
	}
	return nil
}
