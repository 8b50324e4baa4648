// Package dclmetadata holds the list of kinds that Google's DCL serves, one file
// for each service, with what DCL's own schemas do not say about them.
package dclmetadata

import "embed"

// FS holds the files, for servicemapping.LoadDCLMetadata.
//
//go:embed *.yaml
var FS embed.FS
