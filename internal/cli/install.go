package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/pontoon-dev/pontoon/internal/install"
)

const defaultSystemNamespace = "pontoon-system"

func newInstallCommand(app *app) *cobra.Command {
	var kinds kindFlags
	var namespace string
	cmd := &cobra.Command{
		Use:     "install",
		Short:   "Apply the CustomResourceDefinitions of the chosen services",
		Long:    "Apply the CustomResourceDefinitions of the chosen services, and wait until they are served.\n" + defaultServices,
		Example: "  pontoon install --services pubsub,iam",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			config, err := app.restConfig()
			if err != nil {
				return err
			}
			crds, err := kinds.definitions(cmd.Context(), app)
			if err != nil {
				return err
			}
			cluster, err := install.Connect(config)
			if err != nil {
				return err
			}
			if err := cluster.EnsureNamespace(cmd.Context(), namespace); err != nil {
				return err
			}
			if err := cluster.Apply(cmd.Context(), crds); err != nil {
				return err
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Installed %d CustomResourceDefinitions.\n", len(crds))
			return nil
		},
	}
	kinds.register(cmd)
	cmd.Flags().StringVar(&namespace, "system-namespace", defaultSystemNamespace, "namespace to create for the controller's own objects")
	return cmd
}
