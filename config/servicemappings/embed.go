// Package servicemappings embeds the mappings that Pontoon ships with.
package servicemappings

import (
	"embed"

	"github.com/pontoon-dev/pontoon/pkg/servicemapping"
)

//go:embed *.yaml
var files embed.FS

// Load reads the shipped mappings.
func Load() (*servicemapping.Set, error) { return servicemapping.Load(files) }
