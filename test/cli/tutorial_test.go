package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/pontoon-dev/pontoon/test/must"
	"github.com/pontoon-dev/pontoon/test/world"
)

// The tutorial gets the sandbox that it tells its reader to start, not the suite's.
func TestTheTutorialRunsAsShown(t *testing.T) {
	t.Parallel()
	page, dir := blocks(t, "docs/tutorial.md"), t.TempDir()
	box := filepath.Join(dir, "try")
	r := &reader{dir: dir, env: os.Environ(), own: strings.NewReplacer("/tmp/try", box), shown: strings.NewReplacer()}
	must.Succeed(t, os.Symlink(filepath.Join(world.Root(t), "examples"), filepath.Join(dir, "examples")))
	must.Succeed(t, os.Mkdir(filepath.Join(dir, "bin"), 0o755))
	must.Succeed(t, os.Symlink(suite.Binary(t), filepath.Join(dir, "bin/pontoon")))

	start, built := strings.CutPrefix(page[0].text, "make build\n") // The suite's binary is what that builds.
	if !built {
		t.Fatal("the tutorial does not start with make build")
	}
	sandbox := exec.Command("sh", "-c", "exec "+r.own.Replace(start))
	sandbox.Dir, sandbox.Stderr = dir, t.Output()
	must.Succeed(t, sandbox.Start())
	stopped := make(chan error, 1)
	go func() { stopped <- sandbox.Wait() }()
	t.Cleanup(func() {
		if sandbox.Process.Signal(syscall.SIGINT) == nil {
			must.Succeed(t, <-stopped)
		}
	})
	for _, err := os.Stat(box + "/env"); err != nil; _, err = os.Stat(box + "/env") {
		select {
		case err := <-stopped:
			t.Fatalf("the sandbox stopped: %v", err)
		case <-time.After(200 * time.Millisecond):
		}
	}
	r.profile = page[1].text
	r.follow(t, page)
}
