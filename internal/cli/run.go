package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/pontoon-dev/pontoon/internal/operator/shard"
	"github.com/pontoon-dev/pontoon/pkg/controller"
)

// gcPercent is half of Go's default. Most of the heap is the objects, which live as long as the process.
const gcPercent = 50

type runFlags struct {
	kinds      kindFlags
	controller controller.Options

	metricsAddress, healthAddress, pprofAddress string
	leaderElect, sweep                          bool
	leaseDuration                               time.Duration
	deletionPolicy, pluginMemory                string
	logFormat                                   string
	verbosity                                   int
}

func newRunCommand(app *app) *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Run the controller",
		Long: `Run the controller. It serves the mapped kinds whose CRDs are installed, as they
come and go. Without a ProviderConfig, Google credentials come from Application
Default Credentials or GOOGLE_OAUTH_ACCESS_TOKEN.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd.Context(), app) },
	}
	f.kinds.register(cmd)
	flags, o := cmd.Flags(), &f.controller
	flags.StringVar(&f.metricsAddress, "metrics-bind-address", ":8080", "address of /metrics; 0 turns it off")
	flags.StringVar(&f.healthAddress, "health-probe-bind-address", ":8081", "address of /healthz and /readyz; 0 turns them off")
	flags.StringVar(&f.pprofAddress, "pprof-bind-address", "0", "address of /debug/pprof; 0 turns it off")
	flags.BoolVar(&f.leaderElect, "leader-elect", false, "act only while holding a Lease, so that replicas can stand by")
	flags.DurationVar(&f.leaseDuration, "leader-elect-lease-duration", 15*time.Second, "how long a standby waits for a silent leader")
	flags.StringVar(&o.Shard, "shard", "", "serve only namespaces labelled pontoon.dev/shard with this name (unlabelled: default); implies --leader-elect")
	flags.StringVar(&o.Namespace, "system-namespace", defaultSystemNamespace, "namespace of the controller's Leases and digest key")
	flags.IntVar(&o.Workers, "workers", 32, "passes that start side by side")
	flags.Float64Var(&o.CloudQPS, "cloud-qps", 50, "calls a second for each credential set and service; 0 means no budget")
	flags.BoolVar(&f.sweep, "sweep", true, "re-check the objects of a collection with one listing")
	flags.StringVar(&o.ChangeFeed, "change-feed", "", "pull audit log entries from projects/PROJECT/subscriptions/NAME")
	flags.DurationVar(&o.DrainTimeout, "drain-timeout", 5*time.Minute, "how long applies may go on after SIGTERM")
	flags.StringVar(&f.deletionPolicy, "default-deletion-policy", "delete", "delete or abandon, for objects with no deletion-policy annotation")
	flags.IntVar(&o.MaxDeletesPerMinute, "max-deletes-per-minute", 0, "hold back cloud deletions past this many a minute; 0 means no limit")
	flags.BoolVar(&o.RequireReferenceConsent, "require-reference-consent", false, "refuse a reference into a namespace that has not allowed it")
	flags.BoolVar(&o.AllowRemoteSets, "allow-remote-sets", false, "let a DesiredSet target another cluster through a kubeconfig Secret")
	flags.IntVar(&o.MaxPlugins, "max-plugins", 8, "processes for each provider, one for each credential set in use")
	flags.StringVar(&f.pluginMemory, "plugin-memory-limit", "512Mi", "private resident size at which a provider process is replaced")
	flags.StringVar(&f.logFormat, "log-format", "text", "text or json")
	flags.IntVarP(&f.verbosity, "verbosity", "v", 0, "1 logs every change of an object's condition")
	return cmd
}

func (f *runFlags) run(ctx context.Context, app *app) error {
	opts, err := f.options(app)
	if err != nil {
		return err
	}
	log, err := f.logger()
	if err != nil {
		return err
	}
	config, err := app.restConfig()
	if err != nil {
		return err
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	elect, lock := f.leaderElect || opts.Shard != "", &shard.LeaderLock{}
	renewDeadline := f.leaseDuration * 2 / 3
	if elect {
		opts.Leading = lock.Held
		if lock.Interface, err = newLeaseLock(config, opts, renewDeadline); err != nil {
			return err
		}
	}
	mgr, err := manager.New(config, manager.Options{
		Logger:                 log,
		Metrics:                metricsserver.Options{BindAddress: f.metricsAddress},
		HealthProbeBindAddress: f.healthAddress,
		PprofBindAddress:       f.pprofAddress,

		LeaderElection:                      elect,
		LeaderElectionResourceLockInterface: lock,
		LeaderElectionID:                    controller.LeaseName(opts.Shard),
		LeaderElectionReleaseOnCancel:       true,
		LeaseDuration:                       &f.leaseDuration,
		RenewDeadline:                       &renewDeadline,
		RetryPeriod:                         new(f.leaseDuration * 2 / 15),
		GracefulShutdownTimeout:             new(opts.DrainTimeout + 15*time.Second),
	})
	if err != nil {
		return err
	}
	if err := errors.Join(controller.Setup(mgr, opts), mgr.AddHealthzCheck("process", healthz.Ping)); err != nil {
		return err
	}
	log.Info("Starting", "version", version())
	// A replica that may have lost its Lease ends at once, and its providers' calls with it.
	ended := make(chan error, 2)
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	go func() { ended <- mgr.Start(ctx) }()
	if elect {
		go func() { ended <- lock.AwaitLoss(running) }()
	}
	return <-ended
}

func newLeaseLock(config *rest.Config, opts controller.Options, renewDeadline time.Duration) (resourcelock.Interface, error) {
	host, err := os.Hostname()
	if err != nil {
		return nil, err
	}
	identity := resourcelock.ResourceLockConfig{Identity: host + "_" + string(uuid.NewUUID())}
	return resourcelock.NewFromKubeconfig(resourcelock.LeasesResourceLock, opts.Namespace, controller.LeaseName(opts.Shard), identity, config, renewDeadline)
}

func (f *runFlags) options(app *app) (controller.Options, error) {
	o := f.controller
	o.Services, o.MappingDirs, o.PluginDirs, o.DCL = f.kinds.services, f.kinds.mappings, f.kinds.plugins(), app.dcl
	policy := strings.ToLower(strings.TrimSpace(f.deletionPolicy))
	o.AbandonByDefault, o.DisableSweeps = policy == "abandon", !f.sweep
	memory, err := resource.ParseQuantity(f.pluginMemory)
	o.PluginMemory = memory.Value()
	switch {
	case policy != "abandon" && policy != "delete":
		return o, fmt.Errorf("--default-deletion-policy %q is neither delete nor abandon", f.deletionPolicy)
	case err != nil || o.PluginMemory <= 0:
		return o, fmt.Errorf("--plugin-memory-limit %q is not a size such as 512Mi", f.pluginMemory)
	case o.Shard != "" && (len(validation.IsDNS1123Label(o.Shard)) > 0 || len(o.Shard) > 40):
		return o, fmt.Errorf("--shard %q is not a name of up to 40 lower-case letters, digits and dashes", o.Shard)
	case o.Workers < 1 || o.MaxPlugins < 1:
		return o, errors.New("--workers and --max-plugins must be at least 1")
	case o.CloudQPS < 0 || o.MaxDeletesPerMinute < 0:
		return o, errors.New("--cloud-qps and --max-deletes-per-minute cannot be negative")
	case o.DrainTimeout <= 0 || f.leaseDuration < time.Second:
		return o, errors.New("--drain-timeout must be positive, and --leader-elect-lease-duration at least 1s")
	}
	return o, nil
}

func (f *runFlags) logger() (logr.Logger, error) {
	// Libraries log whole requests, Secrets included, at high verbosity.
	options := &slog.HandlerOptions{Level: slog.Level(-min(f.verbosity, 4))}
	// Log collectors know DEBUG, and not slog's DEBUG+3 for verbosity 1.
	options.ReplaceAttr = func(_ []string, a slog.Attr) slog.Attr {
		if level, ok := a.Value.Any().(slog.Level); ok && a.Key == slog.LevelKey && level < slog.LevelInfo {
			a.Value = slog.AnyValue(slog.LevelDebug)
		}
		return a
	}
	var handler slog.Handler
	switch f.logFormat {
	case "text":
		handler = slog.NewTextHandler(os.Stderr, options)
	case "json":
		handler = slog.NewJSONHandler(os.Stderr, options)
	default:
		return logr.Logger{}, fmt.Errorf("--log-format %q is neither text nor json", f.logFormat)
	}
	log := logr.FromSlogHandler(handler)
	ctrllog.SetLogger(log)
	klog.SetLogger(log)
	return log, nil
}
