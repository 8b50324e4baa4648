// Pontoon keeps cloud resources equal to Kubernetes objects.
package main

import (
	"os"

	"github.com/pontoon-dev/pontoon/cmd/pontoon/dcltypes"
	"github.com/pontoon-dev/pontoon/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args, dcltypes.All())) }
