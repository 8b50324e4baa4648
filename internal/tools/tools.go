// Package tools fetches the pinned programs that Pontoon runs but does not
// contain: Terraform providers, a Kubernetes control plane and a few developer
// tools. Each is fetched once into the user's cache, from conda-forge when
// micromamba, mamba or conda is on PATH and otherwise from its makers, with a
// checksum. For a program that only conda-forge has, micromamba is fetched first.
// Any number of processes may ask at once, and none ever sees a half-installed result.
package tools

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// A Cache is a folder of fetched programs.
type Cache struct {
	dir      string
	progress io.Writer
	conda    string // The conda client's path, or "" when there is none.
	condaEnv []string
	client   *http.Client
	platform platform // What providers are to run on.
}

// UserCache returns the cache in the user's cache folder. It writes a line to
// progress before each download.
func UserCache(progress io.Writer) *Cache { return CacheAt(userDir(), progress) }

// CacheAt is [UserCache] for another folder.
func CacheAt(dir string, progress io.Writer) *Cache {
	return &Cache{dir: dir, progress: progress, conda: findConda(), client: http.DefaultClient, platform: thisPlatform()}
}

// PluginDir returns the folder that holds fetched providers, in Terraform's
// mirror layout. It is empty for a user who has no cache folder.
func PluginDir() string {
	dir := userDir()
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, pluginFolder)
}

// Program is [Cache.Program] on the user's cache, with progress on standard error.
func Program(ctx context.Context, name string) (string, error) {
	return UserCache(os.Stderr).Program(ctx, name)
}

// Provider is [Cache.Provider] on the user's cache, with progress on standard error.
func Provider(ctx context.Context, source, version string) (string, error) {
	return UserCache(os.Stderr).Provider(ctx, source, version)
}

func userDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "pontoon")
}

// once runs install unless the path done exists, which install must create as
// its last act. Processes that want the same key take turns.
func (c *Cache) once(ctx context.Context, key, done string, install func() error) error {
	if c.dir == "" {
		return errors.New("there is no cache folder: set HOME or XDG_CACHE_HOME")
	}
	if exists(done) {
		return nil
	}
	return c.inTurn(ctx, key, func() error {
		if exists(done) {
			return nil
		}
		return install()
	})
}

// inTurn runs work while no other process runs any under the same key.
func (c *Cache) inTurn(ctx context.Context, key string, work func() error) error {
	locks := filepath.Join(c.dir, "locks")
	if err := os.MkdirAll(locks, 0o755); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(locks, key))
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return fmt.Errorf("wait for %s: %w", lock.Path(), err)
	}
	defer lock.Close()
	return work()
}

// A source fills an absent folder with one release.
type source struct {
	name  string
	fetch func(dir string) error
}

// fetch fills dir from the first source that can. conda-forge lacks some
// versions and platforms, so its failure is not the last word.
func (c *Cache) fetch(what, dir string, conda func(dir string) error, makers source) error {
	sources := []source{makers}
	if c.conda != "" {
		sources = []source{{"conda-forge", conda}, makers}
	}
	var failures []error
	for _, s := range sources {
		if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(filepath.Dir(dir), 0o755)); err != nil {
			return err
		}
		fmt.Fprintf(c.progress, "Fetching %s from %s\n", what, s.name)
		err := s.fetch(dir)
		if err == nil {
			return nil
		}
		failures = append(failures, fmt.Errorf("from %s: %w", s.name, err))
		if errors.Is(err, context.Canceled) {
			break
		}
	}
	if os.Getenv("HTTPS_PROXY") != "" {
		failures = append(failures, errors.New("HTTPS_PROXY is set: a sandbox's proxy forwards nothing, so fetch from a shell that has not read its env file"))
	}
	return errors.Join(append(failures, os.RemoveAll(dir))...)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
