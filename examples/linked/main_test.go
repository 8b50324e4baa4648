package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/pontoon-dev/pontoon/internal/sandbox"
)

// TestMain makes the test binary the program, under the name that a sandbox
// gives its controller.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "pontoon" {
		main()
		return
	}
	m.Run()
}

// start runs the program on a real API server, and returns a way to run kubectl.
func start(t *testing.T, cloud *neutron) (kubectl func(args ...string)) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	s, err := sandbox.Start(t.Context(), sandbox.Options{Dir: t.TempDir(), Binary: self, Progress: io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	controller, err := s.StartController(nil, []string{
		"OS_CLOUD=", "OS_AUTH_URL=" + cloud.URL + "/v3", "OS_REGION_NAME=one",
		"OS_USERNAME=demo", "OS_PASSWORD=demo", "OS_PROJECT_NAME=demo", "OS_DOMAIN_NAME=default",
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(controller.Close)
	return func(args ...string) {
		t.Helper()
		if out, err := s.Command(t.Context(), "kubectl", args...).CombinedOutput(); err != nil {
			objects, _ := s.Command(t.Context(), "kubectl", "get", "-f", "network.yaml", "-o", "yaml").CombinedOutput()
			log, _ := os.ReadFile(s.ControllerLog())
			t.Fatalf("kubectl %v: %v\n%s\n%s\n%s", args, err, out, objects, log)
		}
	}
}

func TestANetworkAndItsSubnetAreReconciled(t *testing.T) {
	cloud := startNeutron(t)
	kubectl := start(t, cloud)
	// expect waits until the cloud is as described.
	expect := func(want string) {
		t.Helper()
		for deadline := time.Now().Add(2 * time.Minute); cloud.describe() != want; time.Sleep(50 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("the cloud has %s, want %s", cloud.describe(), want)
			}
		}
	}

	kubectl("apply", "-f", "network.yaml")
	kubectl("wait", "-f", "network.yaml", "--for=condition=Ready", "--timeout=2m")
	expect("web (Front ends): 10.0.0.0/24; 2 writes")

	cloud.describeNetworksAs("Changed from outside")
	kubectl("annotate", "-f", "network.yaml", "pontoon.dev/reconcile-now=1")
	expect("web (Front ends): 10.0.0.0/24; 3 writes")

	kubectl("patch", "networks.openstack.pontoon.dev", "web", "--type=merge", "-p", `{"spec":{"description":"Edited"}}`)
	expect("web (Edited): 10.0.0.0/24; 4 writes")

	kubectl("delete", "-f", "network.yaml", "--timeout=2m")
	expect("6 writes")
}

func (n *neutron) describe() (text string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for id, network := range n.stored["networks"] {
		text += fmt.Sprintf("%s (%s):", network["name"], network["description"])
		for _, subnet := range n.stored["subnets"] {
			if subnet["network_id"] == id {
				text += fmt.Sprint(" ", subnet["cidr"])
			}
		}
		text += "; "
	}
	return fmt.Sprint(text, n.writes, " writes")
}

func (n *neutron) describeNetworksAs(description string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, network := range n.stored["networks"] {
		network["description"] = description
	}
}
