// Package linked serves a terraform-plugin-sdk/v2 provider inside the program,
// behind the same engine as a provider binary. It is apart from package
// terraform so that only programs which link a provider link the SDK.
//
// Linking gives up the isolation of a process. The provider sees the program's
// whole environment, whichever credential set it serves. It writes to the
// standard logger, secrets and all, unless the program redirects that. A panic
// in a call becomes engine.ErrCrashed, but one on a goroutine that the
// provider started ends the program, and memory that it leaks is not reclaimed.
package linked

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/pontoon-dev/pontoon/pkg/engine/terraform"
)

// New returns a backend that calls newProvider once for each credential set.
// Of opts, Source and Version only name the provider in errors, and PluginDirs,
// Env, AlwaysEnv and MemoryLimit restrict nothing.
func New(newProvider func() *schema.Provider, opts terraform.Options) *terraform.Backend {
	return terraform.NewLinked(func() tfprotov5.ProviderServer {
		return schema.NewGRPCProviderServer(newProvider())
	}, opts)
}
