package terraform

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// A NotInstalledError says that no plugin folder holds a provider.
type NotInstalledError struct {
	Source, Version string
	// Searched lists the folders in which the binary would have been found.
	Searched []string
}

func (e *NotInstalledError) Error() string {
	where := "no plugin folder is set"
	if len(e.Searched) > 0 {
		where = "looked in " + strings.Join(e.Searched, ", ")
	}
	return fmt.Sprintf("provider %[1]s %[2]s is not installed (%[3]s): `pontoon fetch --provider %[1]s@%[2]s` puts it in your cache; "+
		"or unpack its release into a folder and pass that as --plugin-dir", e.Source, e.Version, where)
}

// pathSegment keeps a source and a version inside the plugin folders.
var pathSegment = regexp.MustCompile(`^[0-9A-Za-z][0-9A-Za-z._+-]*$`)

// address returns the host, namespace and name of the provider.
func (o *Options) address() ([]string, error) {
	parts := strings.Split(strings.ToLower(o.Source), "/")
	if len(parts) == 2 {
		parts = append([]string{"registry.terraform.io"}, parts...)
	}
	for _, part := range parts {
		if len(parts) != 3 || !pathSegment.MatchString(part) {
			return nil, fmt.Errorf("provider source %q is not [HOST/]NAMESPACE/NAME", o.Source)
		}
	}
	if !pathSegment.MatchString(o.Version) {
		return nil, fmt.Errorf("provider %s: version %q is not an exact version such as 1.2.3", o.Source, o.Version)
	}
	return parts, nil
}

// locate returns the absolute path of the provider's binary.
func (o *Options) locate() (string, error) {
	address, err := o.address()
	if err != nil {
		return "", err
	}
	program := regexp.QuoteMeta("terraform-provider-" + address[2])
	missing := &NotInstalledError{Source: o.Source, Version: o.Version}
	for _, dir := range o.PluginDirs {
		if dir == "" {
			continue
		}
		mirror := filepath.Join(dir, filepath.Join(address...), o.Version, runtime.GOOS+"_"+runtime.GOARCH)
		if path := findProgram(mirror, program+`(_.*)?`); path != "" {
			return filepath.Abs(path)
		}
		if path := findProgram(dir, program+`_v`+regexp.QuoteMeta(o.Version)+`(_x\d)?`); path != "" {
			return filepath.Abs(path)
		}
		missing.Searched = append(missing.Searched, mirror, dir)
	}
	return "", missing
}

func findProgram(dir, pattern string) string {
	name := regexp.MustCompile("^" + pattern + "$")
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !entry.IsDir() && name.MatchString(entry.Name()) {
			return filepath.Join(dir, entry.Name())
		}
	}
	return ""
}
