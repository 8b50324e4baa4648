package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pontoon-dev/pontoon/internal/cli/scan"
	"github.com/pontoon-dev/pontoon/internal/cli/view"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/internal/kind/catalog"
	"github.com/pontoon-dev/pontoon/internal/text/paint"
)

// scanFlags are those that scan and export share.
type scanFlags struct {
	kinds                                   kindFlags
	output                                  outputFlags
	project, folder, region, providerConfig string
	noCluster                               bool
}

func (f *scanFlags) register(cmd *cobra.Command, project string, formats ...string) {
	f.kinds.register(cmd)
	f.output.register(cmd, formats...)
	flags := cmd.Flags()
	flags.StringVar(&f.project, "project", "", project)
	flags.StringVar(&f.folder, "folder", "", "number of a folder to search, with every folder and project below it")
	flags.StringVar(&f.region, "region", "", "region of AWS to search, with the account's global resources")
	flags.StringVar(&f.providerConfig, "provider-config", "", "read with this ProviderConfig, not your own credentials")
	flags.BoolVar(&f.noCluster, "no-cluster", false, "do not ask the cluster what it manages, even if one is configured")
	cmd.MarkFlagsMutuallyExclusive("project", "folder", "region")
	cmd.MarkFlagsMutuallyExclusive("no-cluster", "provider-config")
}

func newScanCommand(app *app) *cobra.Command {
	var f scanFlags
	cmd := &cobra.Command{
		Use:   "scan (--project PROJECT | --folder FOLDER | --region REGION) [KIND...]",
		Short: "Find the resources that no object manages",
		Long: `List every resource in a project, or in a folder and all below it, as managed (and by
which object), unmanaged or made by Google. With --region, do the same for a region of
AWS. Nothing is written anywhere.

The exit status is 0 if no resource is unmanaged, 2 if one is, and 1 on an error or
if a list failed.`,
		Example: `  pontoon scan --project acme
  pontoon scan --project acme StorageBucket SQLInstance
  pontoon scan --folder 123456789012 -o markdown > report.md`,
		RunE: func(cmd *cobra.Command, args []string) error { return f.report(cmd, app, args) },
	}
	f.register(cmd, "ID or number of the project to search", "text", "json", "markdown")
	return cmd
}

func (f *scanFlags) report(cmd *cobra.Command, app *app, args []string) error {
	pen, err := f.output.pen(cmd)
	if err != nil {
		return err
	}
	if f.project == "" && f.folder == "" && f.region == "" {
		return errors.New("give --project or --folder or, for AWS, --region")
	}
	cluster, err := f.cluster(cmd, app)
	if err != nil {
		return err
	}
	c, err := f.kinds.openWith(cmd, app, cluster)
	if err != nil {
		return err
	}
	defer c.Close()
	opts, err := f.options(cmd, app, c, cluster, args)
	if err != nil {
		return err
	}
	report, err := runScan(cmd, opts)
	if err != nil {
		return err
	}
	return f.output.write(cmd, pen, report)
}

func runScan(cmd *cobra.Command, opts scan.Options) (*scan.Report, error) {
	var erase func()
	opts.Progress, erase = paint.Progress(cmd.ErrOrStderr(), "Listing")
	defer erase()
	return scan.Run(cmd.Context(), opts)
}

// cluster is nil if there is none to ask.
func (f *scanFlags) cluster(cmd *cobra.Command, app *app) (*view.Cluster, error) {
	if f.noCluster {
		return nil, nil
	}
	if !app.hasCluster() && f.providerConfig == "" {
		fmt.Fprintln(cmd.ErrOrStderr(), "No cluster is configured, so no resource counts as managed.")
		return nil, nil
	}
	cluster, err := app.cluster()
	if err != nil {
		return nil, fmt.Errorf("%w\nTo go on without it, give --no-cluster", err)
	}
	return cluster, nil
}

func (f *scanFlags) options(
	cmd *cobra.Command, app *app, c *catalog.Catalog, cluster *view.Cluster, kindNames []string,
) (o scan.Options, err error) {
	o.Catalog, o.Container = c, "projects/"+strings.TrimPrefix(strings.TrimSpace(f.project), "projects/")
	if f.folder != "" {
		o.Container = "folders/" + strings.TrimPrefix(strings.TrimSpace(f.folder), "folders/")
	}
	provider, choose := catalog.Google, f.scanned
	if f.region != "" {
		o.Region, o.Container = strings.TrimSpace(f.region), strings.TrimSpace(f.region)
		provider, choose = regionalProvider, f.regional
	}
	if o.Kinds, err = choose(cmd, c, kindNames); err != nil {
		return o, err
	}
	if f.providerConfig != "" {
		credentials := configCredentials(cmd.Context(), cluster, app.namespace(), f.providerConfig)
		if o.Credentials, _, err = credentials(&kind.Info{Provider: provider}); err != nil {
			return o, err
		}
	}
	objects, denied, err := cluster.ListAll(cmd.Context(), c.Entries(), "")
	if err != nil {
		return o, err
	}
	if len(denied) > 0 {
		return o, fmt.Errorf("you may not list %s in every namespace, so managed resources would pass for unmanaged; "+
			"to go on all the same, give --no-cluster", denied[0])
	}
	o.Owners, err = scan.NewOwners(c, objects)
	return o, err
}

// scanned gives the kinds that are named, or else those of --services.
func (f *scanFlags) scanned(cmd *cobra.Command, c *catalog.Catalog, names []string) ([]*catalog.Entry, error) {
	var entries []*catalog.Entry
	if len(names) == 0 {
		return f.kinds.chosen(c)
	}
	for _, name := range names {
		entry, err := findKind(c, name)
		if err != nil {
			return nil, err
		}
		if entry.Provider.Name == catalog.Google && !entry.Part {
			k, err := entry.Kind(cmd.Context())
			if err != nil {
				return nil, err
			}
			if kind.ListRules(k) != nil || f.folder != "" && entry.GVK.GroupKind() == scan.ProjectKind() {
				entries = append(entries, entry)
				continue
			}
		}
		return nil, fmt.Errorf("%s has no list rule; pontoon export takes one by its ID", entry.GVK.Kind)
	}
	return entries, nil
}

// regionalProvider is the one whose accounts --region searches.
const regionalProvider = "aws"

// regional gives the kinds that are named, or else those of --services, or else the provider's own.
func (f *scanFlags) regional(_ *cobra.Command, c *catalog.Catalog, names []string) (entries []*catalog.Entry, err error) {
	foreign := func(e *catalog.Entry) bool { return e.Provider.Name != regionalProvider }
	if len(names) == 0 && len(f.kinds.services) == 0 {
		return slices.DeleteFunc(c.Entries(), func(e *catalog.Entry) bool { return foreign(e) || !e.Shipped }), nil
	} else if len(names) == 0 {
		entries, err = c.Select(f.kinds.services)
	}
	for _, name := range names {
		entry, err := findKind(c, name)
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	if i := slices.IndexFunc(entries, foreign); i >= 0 {
		return nil, fmt.Errorf("--region searches AWS, and %s is a kind of provider %s", entries[i].GVK.Kind, entries[i].Provider.Name)
	}
	return entries, err
}
