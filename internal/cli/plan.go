package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pontoon-dev/pontoon/internal/cli/manifest"
	"github.com/pontoon-dev/pontoon/internal/cli/plan"
	"github.com/pontoon-dev/pontoon/internal/text/paint"
)

type planFlags struct {
	kinds                       kindFlags
	files, base                 fileFlags
	output                      outputFlags
	options                     plan.Options
	live, noCluster             bool
	credentials, deletionPolicy string
}

func newPlanCommand(app *app) *cobra.Command {
	var f planFlags
	cmd := &cobra.Command{
		Use:   "plan (-f PATH | --cluster)",
		Short: "Show what applying manifests would change in the cloud",
		Long: `Show, field by field, what the controller would change in the cloud if the manifests
were applied. Nothing is written anywhere. It needs no cluster; if one is configured,
references, Secrets, credentials and the objects' history come from there.

The exit status is 0 if nothing would change, 2 if something would, and 1 on an error
or if an object would be refused or left waiting.`,
		Example: `  pontoon plan -f infra/
  pontoon plan -f infra/ --base ../main/infra/ -o markdown > comment.md
  pontoon plan --cluster   # with a new release, before you roll it out`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd, app) },
	}
	f.kinds.register(cmd)
	f.files.register(cmd)
	f.output.register(cmd, "text", "json", "markdown")
	flags := cmd.Flags()
	flags.StringArrayVar(&f.base.paths, "base", nil, "the manifests that those of -f replace; what only these have is planned as deleted (repeatable)")
	flags.BoolVar(&f.live, "cluster", false, "plan the cluster's own objects, in every namespace or that of -n")
	flags.BoolVar(&f.noCluster, "no-cluster", false, "do not ask the cluster, even if one is configured")
	flags.StringVar(&f.credentials, "credentials", string(plan.FromCluster), "cluster (its ProviderConfigs), input (those among the manifests too) or own")
	flags.IntVar(&f.options.Parallelism, "parallelism", 16, "objects to plan at once")
	flags.StringVar(&f.options.SystemNamespace, "system-namespace", defaultSystemNamespace, "the controller's namespace")
	flags.StringVar(&f.deletionPolicy, "default-deletion-policy", "delete", "the controller's flag of this name")
	cmd.MarkFlagsMutuallyExclusive("cluster", "filename")
	cmd.MarkFlagsMutuallyExclusive("cluster", "base")
	cmd.MarkFlagsMutuallyExclusive("cluster", "no-cluster")
	return cmd
}

func (f *planFlags) run(cmd *cobra.Command, app *app) error {
	pen, err := f.output.pen(cmd)
	if err != nil {
		return err
	}
	if err := f.complete(app); err != nil {
		return err
	}
	if f.options.Catalog, err = f.kinds.openWith(cmd, app, f.options.Cluster); err != nil {
		return err
	}
	defer f.options.Catalog.Close()
	var erase func()
	f.options.Progress, erase = paint.Progress(cmd.ErrOrStderr(), "Planning")
	report, err := f.plan(cmd, app)
	if erase(); err != nil {
		return err
	}
	return f.output.write(cmd, pen, report)
}

func (f *planFlags) complete(app *app) (err error) {
	o := &f.options
	o.Namespace, o.Credentials, o.AbandonByDefault = app.namespace(), plan.Credentials(f.credentials), f.deletionPolicy == "abandon"
	switch {
	case !f.live && len(f.files.paths) == 0:
		return errors.New("give manifests with -f, or --cluster for the objects that the cluster has")
	case !slices.Contains([]plan.Credentials{plan.FromCluster, plan.FromInput, plan.Own}, o.Credentials):
		return fmt.Errorf("--credentials %q is none of cluster, input and own", f.credentials)
	case !o.AbandonByDefault && f.deletionPolicy != "delete":
		return fmt.Errorf("--default-deletion-policy %q is neither delete nor abandon", f.deletionPolicy)
	case slices.Contains(f.files.paths, "-") && slices.Contains(f.base.paths, "-"):
		return errors.New("only one of -f and --base can be standard input")
	case o.Parallelism < 1:
		return errors.New("--parallelism must be at least 1")
	case !f.live && (f.noCluster || !app.hasCluster()):
		return nil
	}
	if o.Cluster, err = app.cluster(); err != nil && !f.live {
		return fmt.Errorf("%w\nTo plan without it, give --no-cluster", err)
	}
	return err
}

func (f *planFlags) plan(cmd *cobra.Command, app *app) (*plan.Report, error) {
	o := f.options
	if f.live {
		objects, denied, err := f.kinds.liveObjects(cmd, o.Catalog, o.Cluster, app.overrides.Context.Namespace)
		if err != nil {
			return nil, err
		}
		if len(denied) > 0 {
			return nil, errors.New("a plan of some kinds would pass for one of all; choose those that you may list with --services")
		}
		return plan.Live(cmd.Context(), o, objects)
	}
	docs, faults, err := f.files.load(cmd, o.Cluster, o.Namespace)
	if err != nil && (len(f.base.paths) == 0 || !errors.Is(err, errNoObjects)) {
		return nil, err
	}
	if f.base.recursive = f.files.recursive; len(f.base.paths) > 0 {
		var more manifest.Faults
		if o.Base, more, err = f.base.loadBase(cmd, docs, o.Cluster, o.Namespace); err != nil {
			return nil, fmt.Errorf("--base: %w", err)
		}
		faults = append(faults, more...)
	}
	return plan.Manifests(cmd.Context(), o, docs, faults)
}
