package tools

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"k8s.io/apimachinery/pkg/util/version"
)

// LatestProvider returns the newest stable version of a provider that [Cache.Provider]
// can fetch.
func (c *Cache) LatestProvider(ctx context.Context, address string) (latest string, err error) {
	p, err := parseProvider(address, "latest")
	if err != nil {
		return "", err
	}
	scratch, err := os.MkdirTemp("", "pontoon-latest-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	err = c.fetch("the newest version of "+address, filepath.Join(scratch, "prefix"),
		func(dir string) (err error) { latest, err = c.latestOnConda(ctx, p, dir); return err },
		source{"its registry", func(string) (err error) { latest, err = c.latestInRegistry(ctx, p); return err }})
	if err != nil {
		return "", fmt.Errorf("find the newest version of provider %s: %w", address, err)
	}
	return latest, nil
}

// latestOnConda installs the package, since each client prints searches in its own way.
func (c *Cache) latestOnConda(ctx context.Context, p provider, prefix string) (string, error) {
	if err := c.condaCreate(ctx, prefix, "terraform-provider-"+p.name, ""); err != nil {
		return "", err
	}
	p = p.onConda()
	folders, err := os.ReadDir(filepath.Join(prefix, pluginFolder, p.host, p.namespace, p.name))
	if err != nil || len(folders) != 1 {
		return "", fmt.Errorf("its terraform-provider-%s is not %s/%s/%s", p.name, p.host, p.namespace, p.name)
	}
	return folders[0].Name(), nil
}

func (c *Cache) latestInRegistry(ctx context.Context, p provider) (string, error) {
	var list struct{ Versions []struct{ Version string } }
	if _, err := c.askRegistry(ctx, p, &list, "versions"); err != nil {
		return "", err
	}
	var latest *version.Version
	for _, entry := range list.Versions {
		if v, err := version.ParseSemantic(entry.Version); err == nil && v.PreRelease() == "" && (latest == nil || v.GreaterThan(latest)) {
			latest = v
		}
	}
	if latest == nil {
		return "", errors.New("it lists no stable version")
	}
	return latest.String(), nil
}
