package updates

import (
	"context"
	"reflect"
	"runtime/debug"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/pontoon-dev/pontoon/config/servicemappings"
	"github.com/pontoon-dev/pontoon/internal/tools"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
	"github.com/pontoon-dev/pontoon/test/must"
)

// gcPercent trades memory for time, here and in the provider.
const gcPercent = 400

// A provider is the real one, except that it is not asked for the same plan twice in a row.
// Planning takes most of a run's time, and half of all plans repeat the one before.
type provider struct {
	engine.Backend
	servicemapping.Provider
	plugins string
	// last has the latest *answer, by resource.
	last sync.Map
}

type answer struct {
	live engine.State
	want engine.Config
	plan engine.Plan
}

func startProvider(t *testing.T) *provider {
	mappings, err := servicemappings.Load()
	must.Succeed(t, err)
	p := &provider{}
	p.Provider, _ = mappings.Provider("google")
	p.plugins, err = tools.Provider(t.Context(), p.Source, p.Version)
	must.Succeed(t, err)
	t.Setenv("GOGC", strconv.Itoa(gcPercent))
	debug.SetGCPercent(gcPercent)
	p.Backend = terraform.New(terraform.Options{
		Source: p.Source, Version: p.Version, PluginDirs: []string{p.plugins}, Settings: p.Settings, MemoryLimit: 2 << 30,
		CredentialSettings: p.Credentials, Env: p.AmbientEnv, AlwaysEnv: append(slices.Clip(p.Env), "GOGC", "GOMAXPROCS"),
	})
	t.Cleanup(func() { must.Succeed(t, p.Close()) })
	return p
}

type wholeEngine interface {
	engine.Engine
	engine.Keeper
	engine.Finder
}

type recallingEngine struct {
	wholeEngine
	last *sync.Map
}

func (p *provider) Engine(resourceType string, creds engine.Credentials) engine.Engine {
	return recallingEngine{p.Backend.Engine(resourceType, creds).(wholeEngine), &p.last}
}

func (e recallingEngine) Plan(ctx context.Context, id engine.Identity, live engine.State, want engine.Config) (engine.Plan, error) {
	want.Recorded = nil // Providers do not use it, and functions cannot be compared.
	key := id.Type + " " + id.Ref
	last, _ := e.last.Load(key)
	if a, ok := last.(*answer); ok && reflect.DeepEqual(a.live, live) && reflect.DeepEqual(a.want, want) {
		return a.plan, nil
	}
	plan, err := e.wholeEngine.Plan(ctx, id, live, want)
	if err == nil && !live.IsZero() {
		e.last.Store(key, &answer{live, want, plan})
	}
	return plan, err
}
