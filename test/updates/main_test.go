package updates

import (
	"context"
	"flag"
	"log"
	"os"
	"sync/atomic"
	"testing"

	"github.com/pontoon-dev/pontoon/config/servicemappings"
	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
	"github.com/pontoon-dev/pontoon/internal/tools"
)

var (
	// local is the cloud of every test, since a Go process reads its proxy from the environment only once.
	local *cloud.Cloud
	// trialCount numbers the projects in it.
	trialCount atomic.Int64
)

func TestMain(m *testing.M) {
	flag.Parse()
	if err := fetchPrograms(context.Background()); err != nil {
		log.Fatal(err)
	}
	if err := withCloud(m); err != nil {
		log.Fatal(err)
	}
}

// fetchPrograms comes first, because the cloud's proxy forwards nothing.
func fetchPrograms(ctx context.Context) error {
	set, err := servicemappings.Load()
	if err != nil {
		return err
	}
	google, _ := set.Provider("google")
	if _, err = tools.Provider(ctx, google.Source, google.Version); err == nil && *kindsFlag != "" {
		_, err = tools.Program(ctx, "tofu")
	}
	return err
}

func withCloud(m *testing.M) error {
	dir, err := os.MkdirTemp("", "pontoon-test-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if local, err = cloud.Start(cloud.Options{Dir: dir}); err != nil {
		return err
	}
	defer local.Close()
	for name, value := range local.Env() {
		if err := os.Setenv(name, value); err != nil {
			return err
		}
	}
	m.Run()
	return nil
}
