package updates

import (
	"flag"
	"sync/atomic"
	"testing"

	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud"
	"github.com/pontoon-dev/pontoon/test/proxied"
)

var (
	// local is the cloud of every test, and trialCount numbers the projects in it.
	local      *cloud.Cloud
	trialCount atomic.Int64
)

func TestMain(m *testing.M) {
	var programs []string
	if flag.Parse(); *kindsFlag != "" {
		programs = []string{"tofu"}
	}
	proxied.Main(m, &local, programs...)
}
