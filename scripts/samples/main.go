// Samples is the quick check for a mapping's author. It compares kinds with the
// corpus's tables, or takes sample folders through the real engines and the local
// cloud: create, plan again from a fresh read, delete. It needs no cluster, and so
// leaves the controller untested; `make conformance` is the proof.
//
//	go run ./scripts/samples [-mappings DIR] [-v] '^pubsub'
//	go run ./scripts/samples -fields '^PubSub'
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/pontoon-dev/pontoon/cmd/pontoon/dcltypes"
	"github.com/pontoon-dev/pontoon/internal/catalog"
	"github.com/pontoon-dev/pontoon/internal/compat"
	"github.com/pontoon-dev/pontoon/internal/kind/kindtest"
	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
	"github.com/pontoon-dev/pontoon/internal/tools"
)

type options struct {
	mappings        []string
	fields, verbose bool
	timeout         time.Duration
	filter          *regexp.Regexp
}

func main() {
	var opts options
	flags := flag.NewFlagSet("samples", flag.ExitOnError) // DCL's logger has filled the default set.
	flags.Func("mappings", "a `folder` of draft mappings; may be repeated", func(dir string) error {
		opts.mappings = append(opts.mappings, dir)
		return nil
	})
	flags.BoolVar(&opts.fields, "fields", false, "compare the kinds that match with the tables, and run no sample")
	flags.BoolVar(&opts.verbose, "v", false, "show a failed sample's cloud calls")
	flags.DurationVar(&opts.timeout, "timeout", 90*time.Second, "limit for each step of an object")
	_ = flags.Parse(os.Args[1:])
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, opts, flags.Arg(0))
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, opts options, pattern string) (err error) {
	if opts.filter, err = regexp.Compile(pattern); err != nil {
		return err
	}
	dir, _ := compat.Find()
	corpus, err := compat.Load(dir)
	if err != nil {
		return fmt.Errorf("set CORPUS: %w", err)
	}
	kinds, err := catalog.Open(catalog.Options{MappingDirs: opts.mappings, PluginDirs: []string{tools.PluginDir()}, DCL: dcltypes.All()})
	if err != nil {
		return err
	}
	defer kinds.Close()
	google, _ := kinds.Mappings().Provider("google")
	if _, err := tools.Provider(ctx, google.Source, google.Version); err != nil {
		return err
	}
	if opts.fields {
		return compareFields(ctx, corpus, kinds, opts.filter)
	}
	return runSamples(ctx, corpus, kinds, opts)
}

func compareFields(ctx context.Context, corpus *compat.Corpus, kinds *catalog.Catalog, filter *regexp.Regexp) error {
	var faults []error
	var count, spec, matched, unsupported int
	for _, e := range kinds.Entries() {
		if corpus.Kinds[e.GVK.Kind] == nil || !filter.MatchString(e.GVK.Kind) {
			continue
		}
		k, err := e.Kind(ctx)
		if err != nil {
			faults = append(faults, err)
			continue
		}
		if err := kindtest.ValidateCRD(ctx, k.CRD()); err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", e.GVK.Kind, err))
		}
		report, _ := corpus.Compare(k.CRD())
		if len(report.Faults) > 0 {
			faults = append(faults, errors.New(report.String()))
		}
		count, spec, matched, unsupported = count+1, spec+report.Spec, matched+report.Matched, unsupported+len(report.Unsupported)
	}
	fmt.Printf("%d kinds: %d of %d spec fields, %d of them unsupported\n", count, matched, spec, unsupported)
	return errors.Join(faults...)
}

func runSamples(ctx context.Context, corpus *compat.Corpus, kinds *catalog.Catalog, opts options) error {
	samples, err := corpus.Samples()
	if err != nil {
		return err
	}
	samples = slices.DeleteFunc(samples, func(s compat.Sample) bool { return !opts.filter.MatchString(s.Name) })
	dir, err := os.MkdirTemp("", "pontoon-samples-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	local, err := cloud.Start(cloud.Options{Dir: dir})
	if err != nil {
		return err
	}
	defer local.Close()
	for name, value := range local.Env() {
		if err := os.Setenv(name, value); err != nil {
			return err
		}
	}
	var group errgroup.Group
	var passed atomic.Int64
	group.SetLimit(48) // Providers mostly sleep.
	for i, sample := range samples {
		group.Go(func() error {
			t := &trial{kinds: kinds, cloud: local, timeout: opts.timeout}
			if err := t.run(ctx, sample, i); err != nil {
				fmt.Printf("FAIL %s: %.1500s\n%s", sample.Name, strings.Join(strings.Fields(err.Error()), " "), t.calls(opts.verbose))
				return errors.New("some samples failed")
			}
			passed.Add(1)
			return nil
		})
	}
	err = group.Wait()
	fmt.Printf("%d of %d samples pass\n", passed.Load(), len(samples))
	return err
}
