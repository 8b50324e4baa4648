// Package world is the harness of the end-to-end tests and benchmarks. A test
// gets a namespace and a cloud project of its own in a sandbox: a real control
// plane, the local cloud, and the real binary running as the controller.
//
//	var suite = &world.Suite{}
//
//	func TestMain(m *testing.M) { suite.Main(m) }
//
//	func TestTopicIsCreated(t *testing.T) {
//		t.Parallel()
//		w := suite.World(t)
//		w.AwaitReady(w.ApplyFile("testdata/topic.yaml")...)
//		w.Cloud.Get("pubsub.googleapis.com/v1/projects/${PROJECT}/topics/orders")
//	}
//
// Helpers fail the test rather than return errors, so they must be called from
// the test's goroutine. Those named Try return errors and may be called from any.
//
// The binary is built once per test process, unless PONTOON_BIN names one. The go
// command cannot see that it changed, so run these tests with -count=1.
package world

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/pontoon-dev/pontoon/internal/sandbox"
	"github.com/pontoon-dev/pontoon/internal/tools"
	"github.com/pontoon-dev/pontoon/test/compat"
)

// Options describe a sandbox and its controller.
type Options struct {
	// Services, Mappings and PluginDirs become the flags of those names.
	Services, Mappings, PluginDirs []string
	// Flags and Env (NAME=value) are added to `pontoon run`.
	Flags, Env []string
	// Latency delays every answer of the cloud.
	Latency time.Duration
	// OperationTime is how long the cloud's long-running operations take.
	OperationTime time.Duration
	// NoController leaves it to the test to call Controller.Start.
	NoController bool
	// Direct connects the controller to the API server without the proxy, whose
	// cost would spoil a benchmark. World.API then sees nothing.
	Direct bool
	// Release is a checkout of another release, whose bin/pontoon runs in place of this one.
	Release string
}

func (o Options) kindArgs() []string {
	var args []string
	if len(o.Services) > 0 {
		args = append(args, "--services="+strings.Join(o.Services, ","))
	}
	for _, dir := range o.Mappings {
		args = append(args, "--mappings="+dir)
	}
	for _, dir := range o.PluginDirs {
		args = append(args, "--plugin-dir="+dir)
	}
	return args
}

// A Suite is what the tests of one package share: the binary, and one sandbox,
// which is started when a test first needs it.
type Suite struct {
	// Options describe the shared sandbox.
	Options Options

	binary func() (string, error)
	shared func() (*site, error)
}

// Main runs the tests and cleans up. Call it from TestMain.
func (s *Suite) Main(m *testing.M) {
	log.SetLogger(log.Log.WithSink(log.NullLogSink{}))
	// The manual's examples are written for a shell that has these.
	if err := tools.UserCache(os.Stderr).Supply(context.Background(), "bash", "cmp", "curl", "git", "grep", "sed", "xargs"); err != nil {
		panic(err)
	}
	dir, err := os.MkdirTemp("", "pontoon-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	var shared *site
	s.binary = sync.OnceValues(func() (string, error) { return build(dir) })
	s.shared = sync.OnceValues(func() (_ *site, err error) {
		shared, err = s.startSite(filepath.Join(dir, "shared"), s.Options)
		return shared, err
	})
	m.Run()
	if shared != nil {
		shared.close()
	}
}

// Binary returns the path of the pontoon program.
func (s *Suite) Binary(t testing.TB) string {
	t.Helper()
	path, err := s.binary()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// World returns a world in the shared sandbox. The test may be parallel, and so
// may not disturb the controller, the API server or other tests' objects.
func (s *Suite) World(t testing.TB) *World {
	t.Helper()
	shared, err := s.shared()
	if err != nil {
		t.Fatal(err)
	}
	return newWorld(t, shared, false)
}

// Parallel marks a test as parallel and returns its World.
func (s *Suite) Parallel(t *testing.T) *World {
	t.Helper()
	t.Parallel()
	return s.World(t)
}

// Exclusive returns a world in the shared sandbox for a test that is not
// parallel, and so has the controller to itself: it may stop, kill or restart
// it, with any flags. That costs less than Private, but runs one at a time.
func (s *Suite) Exclusive(t testing.TB) *World {
	t.Helper()
	t.Setenv("PONTOON_TEST", t.Name()) // Setenv panics in a parallel test.
	shared, err := s.shared()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := shared.controller.restore(); err != nil {
			t.Errorf("restore the shared controller: %v", err)
		}
	})
	return newWorld(t, shared, true)
}

// Private returns a world in a new sandbox, where the test may do anything. It
// costs some seconds of CPU, and more with every service.
func (s *Suite) Private(t testing.TB, opts Options) *World {
	t.Helper()
	private, err := s.startSite(t.TempDir(), opts)
	if err != nil {
		t.Fatal(err)
	}
	private.private = true
	t.Cleanup(private.close)
	return newWorld(t, private, true)
}

func build(dir string) (string, error) {
	if path := os.Getenv("PONTOON_BIN"); path != "" {
		return filepath.Abs(path)
	}
	path := filepath.Join(dir, "pontoon")
	out, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", path, "github.com/pontoon-dev/pontoon/cmd/pontoon").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("build pontoon: %w\n%s", err, out)
	}
	return path, nil
}

// Corpus returns the folder of Config Connector's published samples and API
// tables: $CORPUS, or shared/compat beside the checkout. Without it the test is skipped.
func Corpus(t testing.TB) string {
	t.Helper()
	dir, ok := compat.Find()
	if !ok {
		t.Skipf("no corpus in %s; set CORPUS", dir)
	}
	return dir
}

// Root returns the top of the checkout.
func Root(t testing.TB) string {
	t.Helper()
	out, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		t.Fatalf("find the checkout: %v", err)
	}
	return filepath.Dir(strings.TrimSpace(string(out)))
}

// A site is one sandbox, with the proxy and the controller in front of it.
type site struct {
	*sandbox.Sandbox
	client     client.Client
	proxy      *proxy
	controller *controller
	private    bool
}

func (s *Suite) startSite(dir string, opts Options) (*site, error) {
	ctx := context.Background()
	binary, err := s.binary()
	if err != nil {
		return nil, err
	}
	if opts.Release != "" {
		binary = filepath.Join(opts.Release, "bin", "pontoon")
	}
	if out, err := exec.Command(binary, append([]string{"sandbox", "--fetch-only"}, opts.kindArgs()...)...).CombinedOutput(); err != nil {
		return nil, fmt.Errorf("fetch the sandbox's programs: %w\n%s", err, out)
	}
	box, err := sandbox.Start(ctx, sandbox.Options{
		Dir: dir, Binary: binary, KindArgs: opts.kindArgs(), Progress: io.Discard,
		Latency: opts.Latency, OperationTime: opts.OperationTime,
	})
	if err != nil {
		return nil, err
	}
	st := &site{Sandbox: box, controller: &controller{box: box, opts: opts}}
	if err := st.connect(dir, opts); err != nil {
		st.close()
		return nil, err
	}
	return st, nil
}

func (s *site) connect(dir string, opts Options) (err error) {
	scheme := runtime.NewScheme()
	if err := clientgoscheme.AddToScheme(scheme); err != nil {
		return err
	}
	config := rest.CopyConfig(s.Cluster.Config)
	config.WarningHandler = rest.NoWarnings{}
	options := client.Options{Scheme: scheme, FieldOwner: "test", FieldValidation: "Strict"}
	if s.client, err = client.New(config, options); err != nil {
		return err
	}
	if s.proxy, err = startProxy(config); err != nil {
		return err
	}
	if !opts.Direct {
		kubeconfig := filepath.Join(dir, "controller.kubeconfig")
		s.controller.env = []string{"KUBECONFIG=" + kubeconfig}
		err = sandbox.WriteKubeconfig(kubeconfig, s.proxy.config(config.BearerToken))
	}
	return errors.Join(err, s.controller.restore())
}

func (s *site) close() {
	s.controller.close()
	if s.proxy != nil {
		s.proxy.close()
	}
	_ = s.Close() // Its folder is about to go.
}
