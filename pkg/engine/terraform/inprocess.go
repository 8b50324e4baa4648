package terraform

import (
	"context"
	"fmt"
	"runtime"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform/internal/pool"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform/internal/wire"
)

// NewLinked returns the backend of a provider that is linked into the program.
// newServer is called for each credential set and must return servers that share
// nothing. Package linked does this for SDK v2, and says what linking gives up.
func NewLinked(newServer func() tfprotov5.ProviderServer, opts Options) *Backend {
	b := newBackend(opts)
	b.transport = serverFactory(newServer)
	return b
}

type serverFactory func() tfprotov5.ProviderServer

func (f serverFactory) catalog(ctx context.Context) (c *wire.Catalog, err error) {
	defer contain(&err)
	return wire.Linked{Server: f()}.Catalog(ctx)
}

func (f serverFactory) start(ctx context.Context, c *wire.Catalog, _ bool) (_ pool.Instance, err error) {
	defer contain(&err)
	s := &server{Linked: wire.Linked{Server: f()}}
	s.life, s.end = context.WithCancel(context.Background())
	if !c.SchemaOptional {
		_, err = s.Catalog(ctx)
	}
	return s, err
}

func (serverFactory) close() error { return nil }

// A server is a linked provider as a pool.Instance.
type server struct {
	wire.Linked
	life context.Context
	end  context.CancelFunc
}

// Call runs the provider on a goroutine of its own, as many ignore their context.
func (s *server) Call(ctx context.Context, req *wire.Request) (wire.Response, error) {
	if ctx.Err() != nil {
		return wire.Response{}, engine.Mark(context.Cause(ctx), wire.ErrNotSent)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var resp wire.Response
	done := make(chan error, 1)
	go func(req wire.Request) {
		var err error
		defer func() { done <- err }()
		defer contain(&err)
		resp, err = s.Linked.Call(ctx, &req)
	}(*req)
	select {
	case err := <-done:
		return resp, err
	case <-ctx.Done():
		return wire.Response{}, context.Cause(ctx)
	case <-s.life.Done():
		return wire.Response{}, s.life.Err()
	}
}

func (s *server) Exited() <-chan struct{} { return s.life.Done() }
func (s *server) Trace() string           { return "" }
func (s *server) Resident() int64         { return 0 }
func (s *server) Stop()                   { s.end() }

// contain, when deferred, turns a panic into *err.
func contain(err *error) {
	value := recover()
	if value == nil {
		return
	}
	*err = fmt.Errorf("%w: %s", engine.ErrCrashed, wire.DescribePanic(fmt.Sprint(value)))
	callers := make([]uintptr, 8)
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers)])
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); !strings.HasPrefix(frame.Function, "runtime.") {
			*err = fmt.Errorf("%w at %s:%d", *err, frame.File, frame.Line)
			return
		}
	}
}
