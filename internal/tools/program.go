package tools

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// A release is one pinned version of a package of programs.
type release struct {
	conda    string // The package's name on conda-forge.
	version  string
	programs []string
	// url and sums locate the makers' download and its SHA-256 list, and may use
	// {program}, {version}, {os}, {arch} and {conda}, which is conda's name for the
	// last two. Both are empty when the makers publish no binaries.
	url, sums string
}

func releases() []release {
	const (
		kubernetes = "https://dl.k8s.io/release/v{version}/bin/{os}/{arch}/{program}"
		etcd       = "https://github.com/etcd-io/etcd/releases/download/v{version}/"
		tofu       = "https://github.com/opentofu/opentofu/releases/download/v{version}/tofu_{version}_"
		lint       = "https://github.com/golangci/golangci-lint/releases/download/v{version}/golangci-lint-{version}-"
		helm       = "https://get.helm.sh/helm-v{version}-{os}-{arch}.tar.gz"
		prometheus = "https://github.com/prometheus/prometheus/releases/download/v{version}/"
		micromamba = "https://github.com/mamba-org/micromamba-releases/releases/download/{version}-0/micromamba-{conda}"
	)
	return []release{
		{"kubernetes-server", "1.34.3", []string{"kube-apiserver", "kube-controller-manager"}, kubernetes, kubernetes + ".sha256"},
		{"kubernetes-client", "1.34.3", []string{"kubectl"}, kubernetes, kubernetes + ".sha256"},
		{"etcd", "3.4.16", []string{"etcd"}, etcd + "etcd-v{version}-{os}-{arch}.tar.gz", etcd + "SHA256SUMS"},
		{"opentofu", "1.11.5", []string{"tofu"}, tofu + "{os}_{arch}.tar.gz", tofu + "SHA256SUMS"},
		{"golangci-lint", "2.12.2", []string{"golangci-lint"}, lint + "{os}-{arch}.tar.gz", lint + "checksums.txt"},
		{"kubernetes-helm", "4.2.0", []string{"helm"}, helm, helm + ".sha256sum"},
		{"prometheus", "2.34.0", []string{"prometheus"}, prometheus + "prometheus-{version}.{os}-{arch}.tar.gz", prometheus + "sha256sums.txt"},
		{"micromamba", "2.9.0", []string{"micromamba"}, micromamba, micromamba + ".sha256"},
		{"postgresql", "18.6", []string{"postgres", "initdb", "psql"}, "", ""},
		{"moto", "5.1.22", []string{"moto_server"}, "", ""},
		// The manual's examples use these, and tests run the examples.
		{"bash", "5.2.37", []string{"bash"}, "", ""},
		{"curl", "8.23.0", []string{"curl"}, "", ""},
		{"diffutils", "3.12", []string{"cmp", "diff"}, "", ""},
		{"findutils", "4.10.0", []string{"xargs"}, "", ""},
		{"git", "2.56.0", []string{"git"}, "", ""},
		{"grep", "3.12", []string{"grep"}, "", ""},
		{"sed", "4.10", []string{"sed"}, "", ""},
	}
}

// extras are the packages that a release's programs need, but that it does not depend on.
func (r release) extras() []string {
	return map[string][]string{"moto": {"flask", "flask-cors"}}[r.conda]
}

// Program returns the path of the named program, fetching it first if need be.
func (c *Cache) Program(ctx context.Context, name string) (string, error) {
	var known []string
	for _, r := range releases() {
		if !slices.Contains(r.programs, name) {
			known = append(known, r.programs...)
			continue
		}
		prefix, err := c.install(ctx, r)
		if err != nil {
			return "", fmt.Errorf("fetch %s %s: %w", name, r.version, err)
		}
		return filepath.Join(prefix, "bin", name), nil
	}
	return "", fmt.Errorf("no version of %q is pinned; the programs are %s", name, strings.Join(known, ", "))
}

// Supply adds to this process's PATH those of the programs that it lacks.
func (c *Cache) Supply(ctx context.Context, names ...string) error {
	for _, name := range names {
		if _, err := exec.LookPath(name); err == nil {
			continue
		}
		path, err := c.Program(ctx, name)
		if err != nil {
			return err
		}
		if err := os.Setenv("PATH", os.Getenv("PATH")+string(os.PathListSeparator)+filepath.Dir(path)); err != nil {
			return err
		}
	}
	return nil
}

// install works in place and leaves a marker when it is done, because a conda
// prefix holds its own path and cannot be renamed.
func (c *Cache) install(ctx context.Context, r release) (string, error) {
	key := r.conda + "-" + r.version
	prefix := filepath.Join(c.dir, "programs", key)
	marker := filepath.Join(prefix, ".complete")
	return prefix, c.once(ctx, key, marker, func() error {
		c, err := c.ableToFetch(ctx, r)
		if err != nil {
			return err
		}
		err = c.fetch(r.conda+" "+r.version, prefix,
			func(dir string) error { return c.condaCreate(ctx, dir, r.conda, r.version, r.extras()...) },
			source{"its makers", func(dir string) error { return c.downloadRelease(ctx, r, filepath.Join(dir, "bin")) }})
		if err != nil {
			return err
		}
		return os.WriteFile(marker, nil, 0o644)
	})
}

func (c *Cache) downloadRelease(ctx context.Context, r release, bin string) error {
	if r.url == "" {
		return errors.New("they publish no binaries")
	}
	for _, program := range r.programs {
		fill := strings.NewReplacer("{program}", program, "{version}", r.version, "{os}", runtime.GOOS, "{arch}", runtime.GOARCH,
			"{conda}", condaPlatform())
		url := fill.Replace(r.url)
		sum, err := c.publishedSum(ctx, fill.Replace(r.sums), url)
		if err != nil {
			return err
		}
		bare := program + "-" + condaPlatform()
		if err := c.download(ctx, url, sum, bin, func(name string) bool { return name == program || name == bare }); err != nil {
			return err
		}
		if exists(filepath.Join(bin, bare)) {
			if err := os.Rename(filepath.Join(bin, bare), filepath.Join(bin, program)); err != nil {
				return err
			}
		}
	}
	return nil
}
