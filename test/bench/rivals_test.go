package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/pontoon-dev/pontoon/config/servicemappings"
	"github.com/pontoon-dev/pontoon/internal/tools"
	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform"
	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
	"github.com/pontoon-dev/pontoon/test/world"
)

func (r *run) google() servicemapping.Provider {
	set, err := servicemappings.Load()
	r.check(err)
	provider, _ := set.Provider("google")
	for name, value := range r.w.Cloud.All.Env() {
		r.b.Setenv(name, value)
	}
	return provider
}

// bareRead gives the CPU milliseconds that the provider's process alone spends
// on a Read, at the same rate as the re-checks.
func (r *run) bareRead(rate float64) float64 {
	p, ctx := r.google(), r.b.Context()
	others := world.Children(os.Getpid())
	backend := terraform.New(terraform.Options{
		Source: p.Source, Version: p.Version, PluginDirs: []string{tools.PluginDir()},
		Settings: p.Settings, Env: p.AmbientEnv, AlwaysEnv: p.Env,
	})
	defer backend.Close()
	e := backend.Engine("google_pubsub_topic", engine.Credentials{})
	id := engine.Identity{Type: "google_pubsub_topic", Ref: "projects/" + r.w.Project + "/topics/topic-0"}
	state, err := e.Read(ctx, id, engine.State{})
	r.check(err)
	plugins := slices.DeleteFunc(world.Children(os.Getpid()), func(pid int) bool { return slices.Contains(others, pid) })
	if len(plugins) != 1 {
		r.b.Fatalf("%d provider processes, want 1", len(plugins))
	}
	read := func(n int) {
		var reads sync.WaitGroup
		ticker := time.NewTicker(time.Duration(float64(time.Second) / rate))
		defer ticker.Stop()
		for range n {
			<-ticker.C
			reads.Go(func() {
				if _, err := e.Read(ctx, id, state); err != nil {
					r.b.Error(err)
				}
			})
		}
		reads.Wait()
	}
	read(int(2 * rate))
	n, before := int(15*rate), cpu(plugins[0])
	read(n)
	return milliseconds(cpu(plugins[0])-before) / float64(n)
}

func (r *run) compareWithTofu() {
	p, dir := r.google(), r.b.TempDir()
	tofu, err := tools.Program(r.b.Context(), "tofu")
	r.check(err)
	r.check(os.WriteFile(filepath.Join(dir, "main.tf"), fmt.Appendf(nil, `
terraform {
  required_providers {
    google = { source = "registry.terraform.io/%s", version = "%s" }
  }
}
resource "google_pubsub_topic" "topic" {
  count                      = %d
  project                    = "tofu-project"
  name                       = "topic-${count.index}"
  labels                     = { team = "billing" }
  message_retention_duration = "86400s"
}
`, p.Source, p.Version, r.size), 0o600))
	run := func(args ...string) (elapsed, cpu time.Duration) {
		cmd := exec.CommandContext(r.b.Context(), tofu, args...)
		cmd.Dir = dir
		start := time.Now()
		if out, err := cmd.CombinedOutput(); err != nil {
			r.b.Fatalf("tofu %v: %v\n%s", args, err, out)
		}
		return time.Since(start), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	}
	run("init", "-plugin-dir="+tools.PluginDir())
	applying, _ := run("apply", "-auto-approve", "-parallelism=32")
	r.report("OpenTofu's apply -parallelism=32", "%.1f s; Pontoon takes %.2f x", applying.Seconds(), r.perTopic.Seconds()*float64(r.size)/applying.Seconds())
	_, planning := run("plan", "-parallelism=32")
	r.report("OpenTofu's CPU per topic planned", "%.1f ms", milliseconds(planning)/float64(r.size))
}
