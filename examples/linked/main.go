// Linked is a controller for OpenStack networks and subnets. It links the
// OpenStack provider, so it needs no provider binary and starts no process.
//
//	linked install   applies the CRDs
//	linked run       runs the controller
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"log/slog"
	"os"
	"time"

	"github.com/go-logr/logr"
	"github.com/terraform-provider-openstack/terraform-provider-openstack/v3/openstack"
	ctrl "sigs.k8s.io/controller-runtime"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/pontoon-dev/pontoon/pkg/controller"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform/linked"
)

// source is the provider's name in the mapping.
const source = "terraform-provider-openstack/openstack"

func main() {
	log.SetOutput(io.Discard) // The provider logs whole requests there.
	ctrl.SetLogger(logr.FromSlogHandler(slog.NewTextHandler(os.Stderr, nil)))
	if err := run(ctrl.SetupSignalHandler(), os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "Error:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) error {
	if len(args) == 0 || args[0] != "install" && args[0] != "run" {
		return errors.New("the first argument must be install or run")
	}
	flags := flag.NewFlagSet(args[0], flag.ExitOnError)
	mappings := flags.String("mappings", "mappings", "folder of service mappings")
	metrics := flags.String("metrics-bind-address", "0", "address of /metrics; 0 turns it off")
	probes := flags.String("health-probe-bind-address", "0", "address of /readyz; 0 turns it off")
	_ = flags.Parse(args[1:])

	backend := linked.New(openstack.Provider, terraform.Options{Source: source, Version: "3.4.0"})
	defer backend.Close()
	opts := controller.Options{
		Services:     []string{"openstack"},
		MappingDirs:  []string{*mappings},
		Backends:     map[string]engine.Backend{source: backend},
		DrainTimeout: time.Minute,
	}

	config, err := ctrl.GetConfig()
	if err != nil {
		return err
	}
	if args[0] == "install" {
		return controller.Install(ctx, config, opts)
	}
	mgr, err := ctrl.NewManager(config, ctrl.Options{
		Metrics:                 metricsserver.Options{BindAddress: *metrics},
		HealthProbeBindAddress:  *probes,
		GracefulShutdownTimeout: new(2 * opts.DrainTimeout),
	})
	if err != nil {
		return err
	}
	if err := controller.Setup(mgr, opts); err != nil {
		return err
	}
	return mgr.Start(ctx)
}
