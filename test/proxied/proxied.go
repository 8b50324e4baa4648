// Package proxied runs a package's tests behind one local cloud, for those that call Google's
// engines in their own process. A Go process reads its proxy from the environment only once.
package proxied

import (
	"context"
	"log"
	"os"
	"testing"

	"github.com/pontoon-dev/pontoon/config/servicemappings"
	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
	"github.com/pontoon-dev/pontoon/internal/tools"
)

// Main runs the tests, with the cloud in local. It first fetches the Google provider and the
// programs, because the cloud's proxy forwards nothing.
func Main(m *testing.M, local **cloud.Cloud, programs ...string) {
	err := fetch(context.Background(), programs)
	if err == nil {
		err = run(m, local)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func fetch(ctx context.Context, programs []string) error {
	for _, program := range programs {
		if _, err := tools.Program(ctx, program); err != nil {
			return err
		}
	}
	set, err := servicemappings.Load()
	if err != nil {
		return err
	}
	google, _ := set.Provider("google")
	_, err = tools.Provider(ctx, google.Source, google.Version)
	return err
}

func run(m *testing.M, local **cloud.Cloud) error {
	dir, err := os.MkdirTemp("", "pontoon-test-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if *local, err = cloud.Start(cloud.Options{Dir: dir}); err != nil {
		return err
	}
	defer (*local).Close()
	for name, value := range (*local).Env() {
		if err := os.Setenv(name, value); err != nil {
			return err
		}
	}
	m.Run()
	return nil
}
