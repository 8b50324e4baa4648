// Package e2e tests the built binary as its users meet it: through a real API
// server, with real providers, against the local cloud. Package world is the harness.
package e2e

import (
	"cmp"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/pontoon-dev/pontoon/test/world"
)

var allKinds = flag.Bool("all-kinds", false, "install all of Google's services, and also run the fixtures in testdata/lifecycle/more")

// Each CRD costs time at every start of the controller, so by default only the
// services that the tests use are installed.
const usualServices = "bigquery,cloudscheduler,compute,container,dataflow,dlp,hasty,iam,kms,logging,monitoring,privateca,pubsub," +
	"resourcemanager,run,secretmanager,sql,storage,tags"

var suite = &world.Suite{Options: world.Options{
	Mappings: []string{"testdata/suitemappings"},
	// Parallel tests share one set of credentials, and would queue for its budget.
	Flags: []string{"--cloud-qps=0"},
}}

func TestMain(m *testing.M) {
	if flag.Parse(); !*allKinds || os.Getenv("PONTOON_SERVICES") != "" {
		// Fewer, such as pubsub,iam, start sooner.
		suite.Options.Services = strings.Split(cmp.Or(os.Getenv("PONTOON_SERVICES"), usualServices), ",")
	}
	suite.Main(m)
}

// The topic that most tests of the lifecycle use, and its address in the cloud.
const (
	ordersTopic = `
apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
kind: PubSubTopic
metadata:
  name: orders
  labels: {team: billing}
spec:
  messageRetentionDuration: 86400s
`
	ordersAddress = "pubsub.googleapis.com/v1/projects/${PROJECT}/topics/orders"
)

// shortenRetention changes the topic behind the controller's back.
func shortenRetention(w *world.World) {
	w.Cloud.Do("PATCH", ordersAddress, `{topic: {messageRetentionDuration: 600s}, updateMask: messageRetentionDuration}`)
}
