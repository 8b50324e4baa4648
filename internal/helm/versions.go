package helm

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/Masterminds/semver/v3"
	"go.yaml.in/yaml/v3"
	"oras.land/oras-go/v2/registry"
	"oras.land/oras-go/v2/registry/remote"
	"oras.land/oras-go/v2/registry/remote/auth"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

const (
	listTimeout = 2 * time.Minute
	maxIndex    = 64 << 20
)

func isExact(version string) bool {
	_, err := semver.StrictNewVersion(strings.TrimPrefix(version, "v"))
	return err == nil
}

// sameVersion allows for the v that a chart, or a spec, may put before a version.
func sameVersion(a, b string) bool { return strings.TrimPrefix(a, "v") == strings.TrimPrefix(b, "v") }

// chooseVersion keeps an installed version that the spec allows, and with
// AutoUpgrade moves it forward within its major version.
func chooseVersion(want, installed spec, list func() ([]string, error)) (string, error) {
	allowed, err := constraint(want.Version)
	if err != nil {
		return "", engine.Mark(fmt.Errorf("spec.version: %q is neither a version nor a range such as 1.2.x", want.Version), engine.ErrInvalid)
	}
	current, err := semver.NewVersion(installed.Version)
	if err != nil || !allowed.Check(current) || installed.Metadata.Chart != want.Chart {
		current = nil
	}
	if current != nil && !want.AutoUpgrade {
		return installed.Version, nil
	}
	offered, err := list()
	if err != nil {
		return "", fmt.Errorf("listing the versions of chart %s in %s: %w", want.Chart, want.Repository, err)
	}
	best := current
	for _, text := range offered {
		v, err := semver.NewVersion(text)
		if err == nil && allowed.Check(v) && (current == nil || v.Major() == current.Major()) && (best == nil || v.GreaterThan(best)) {
			best = v
		}
	}
	if best == nil {
		return "", fmt.Errorf("spec.version: none of the %d versions of chart %s in %s is in %s",
			len(offered), want.Chart, want.Repository, allowed)
	}
	return best.Original(), nil
}

// constraint takes an exact version for the lowest of its major version. Under
// 1.0.0 a minor version may break as a major one does, so it stays within that.
func constraint(version string) (*semver.Constraints, error) {
	if isExact(version) {
		version = "^" + version
	}
	return semver.NewConstraint(version)
}

// listVersions uses the release's credentials alone, never the controller's logins.
func listVersions(ctx context.Context, s spec) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	base := strings.TrimSuffix(s.Repository, "/")
	if name, ok := strings.CutPrefix(base, "oci://"); ok {
		return listTags(ctx, name+"/"+s.Chart, s)
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, base+"/index.yaml", nil)
	if err != nil {
		return nil, err
	}
	if s.Username != "" {
		req.SetBasicAuth(s.Username, s.Password)
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("index.yaml: %d %s", resp.StatusCode, http.StatusText(resp.StatusCode))
	}
	text, err := io.ReadAll(http.MaxBytesReader(nil, resp.Body, maxIndex))
	if err != nil {
		return nil, fmt.Errorf("reading index.yaml, of at most %d MiB: %w", maxIndex>>20, err)
	}
	return versionsIn(text, s.Chart)
}

func versionsIn(text []byte, chart string) (versions []string, err error) {
	var index struct {
		Entries map[string][]struct {
			Version string
			Removed bool
		}
	}
	if err := yaml.Unmarshal(text, &index); err != nil {
		return nil, fmt.Errorf("index.yaml is not an index of charts: %w", err)
	}
	for _, entry := range index.Entries[chart] {
		if !entry.Removed {
			versions = append(versions, entry.Version)
		}
	}
	return versions, nil
}

func listTags(ctx context.Context, name string, s spec) ([]string, error) {
	repository, err := remote.NewRepository(name)
	if err != nil {
		return nil, err
	}
	repository.Client = &auth.Client{
		Credential: auth.StaticCredential(repository.Reference.Registry, auth.Credential{Username: s.Username, Password: s.Password}),
	}
	tags, err := registry.Tags(ctx, repository)
	for i, tag := range tags {
		tags[i] = strings.ReplaceAll(tag, "_", "+") // A tag cannot hold a plus.
	}
	return tags, err
}
