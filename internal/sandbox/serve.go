package sandbox

import (
	"context"
	"fmt"
	"io"
	"time"
)

// controllerGrace is short because the cloud that an apply would be drained
// into is about to vanish.
const controllerGrace = 3 * time.Second

// Serve starts the controller if asked to, writes the env file and tells out how
// to use it. It returns nil when ctx ends, and an error if a program stops first.
func (s *Sandbox) Serve(ctx context.Context, out io.Writer, withController bool) error {
	programs := []*Process{s.Cluster.etcd, s.Cluster.apiServer, s.Cluster.manager}
	if withController {
		controller, err := s.StartController(nil, nil)
		if err != nil {
			return fmt.Errorf("start the controller: %w", err)
		}
		defer func() {
			controller.Terminate()
			select {
			case <-controller.Done():
			case <-time.After(controllerGrace):
			}
			controller.Close()
		}()
		programs = append(programs, controller)
	}
	if err := writeEnv(s.opts.Dir, s.env); err != nil {
		return err
	}
	fmt.Fprintf(out, "The sandbox is ready. In another shell, run:\n\n  . %s\n\nLogs are in %s. Ctrl-C stops it.\n",
		shellQuote(s.path(envFile)), s.path(logFolder))

	failed := make(chan error, len(programs))
	for _, p := range programs {
		go func() { failed <- p.Failure() }()
	}
	select {
	case <-ctx.Done():
		return nil
	case err := <-failed:
		return err
	}
}
