package tools

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

func findConda() string {
	for _, name := range []string{"micromamba", "mamba", "conda"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// condaPlatform is this machine's, such as linux-64.
func condaPlatform() string {
	system, arch := strings.Replace(runtime.GOOS, "darwin", "osx", 1), strings.Replace(runtime.GOARCH, "amd64", "64", 1)
	if system == "linux" && arch == "arm64" {
		arch = "aarch64"
	}
	return system + "-" + arch
}

// ableToFetch returns c or, if only conda-forge has the release and the machine has no
// client for that, a view of c with a micromamba of its own.
func (c *Cache) ableToFetch(ctx context.Context, r release) (_ *Cache, err error) {
	if r.url != "" || c.conda != "" {
		return c, nil
	}
	view := *c
	view.conda, err = c.Program(ctx, "micromamba")
	view.condaEnv = []string{"MAMBA_ROOT_PREFIX=" + filepath.Join(c.dir, "conda")}
	return &view, err
}

// condaCreate installs one version of a conda-forge package at prefix, or with no
// version the newest.
func (c *Cache) condaCreate(ctx context.Context, prefix, name, version string, extras ...string) error {
	if version != "" {
		name += "==" + version
	}
	cmd := exec.CommandContext(ctx, c.conda, "create", "--yes", "--quiet", "--prefix", prefix,
		"--override-channels", "--channel", "conda-forge", name)
	cmd.Args, cmd.Env = append(cmd.Args, extras...), append(cmd.Environ(), c.condaEnv...)
	// Two clients at once can spoil the index of packages that they share.
	var out []byte
	err := c.inTurn(ctx, "conda", func() (err error) {
		out, err = cmd.CombinedOutput()
		return err
	})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return fmt.Errorf("%s: %w: %s", filepath.Base(c.conda), err, bytes.TrimSpace(out))
	}
	return nil
}
