package world

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/pontoon-dev/pontoon/internal/sandbox"
)

// controller is a site's `pontoon run`.
type controller struct {
	box  *sandbox.Sandbox
	opts Options
	env  []string

	mu       sync.Mutex
	process  *sandbox.Process
	metrics  string // Its address.
	expected bool   // Nobody has asked the process to end.
	standard bool   // It has no flags or settings but the site's.
}

func (c *controller) start(flags, env []string) error {
	c.close()
	port, err := sandbox.FreePort()
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.metrics = "127.0.0.1:" + strconv.Itoa(port)
	c.process, err = c.box.StartController(
		slices.Concat([]string{"--metrics-bind-address=" + c.metrics}, c.opts.Flags, flags),
		slices.Concat(c.env, c.opts.Env, env))
	c.expected, c.standard = err == nil, len(flags)+len(env) == 0
	return err
}

// release returns the process, if any, whose end is from now on no surprise.
func (c *controller) release() *sandbox.Process {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.expected = false
	return c.process
}

func (c *controller) close() { c.release().Close() }

// restore puts the controller in the state that the site's options ask for.
func (c *controller) restore() error {
	switch {
	case c.opts.NoController:
		c.close()
	case !c.expected || !c.standard || c.crashed() != nil:
		return c.start(nil, nil)
	}
	return nil
}

func (c *controller) crashed() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.expected {
		return nil
	}
	select {
	case <-c.process.Done():
		return c.process.Failure()
	default:
		return nil
	}
}

// Controller is the running `pontoon run`. Only a test that is alone in its
// sandbox may start or end it. If it ends unasked, every wait fails at once.
type Controller struct {
	// Env holds more NAME=value settings for the next Start.
	Env []string

	w        *World
	logStart int
}

// Start starts the controller with more flags, after killing any that is
// running. It does not wait for it to be ready.
func (c *Controller) Start(flags ...string) {
	c.w.t.Helper()
	c.w.mustBeAlone()
	c.w.check(c.w.site.controller.start(flags, c.Env))
}

// Terminate sends SIGTERM. Calling wait waits for the controller to exit, which
// it must do with status 0.
func (c *Controller) Terminate() (wait func()) {
	c.w.t.Helper()
	process := c.release()
	process.Terminate()
	return func() {
		c.w.t.Helper()
		select {
		case <-process.Done():
		case <-time.After(c.w.Timeout):
			c.w.t.Fatalf("the controller is still running %s after SIGTERM", c.w.Timeout)
		}
		if process.Wait() != nil {
			c.w.t.Fatal(process.Failure())
		}
	}
}

// Stop is Terminate and its wait.
func (c *Controller) Stop() {
	c.w.t.Helper()
	c.Terminate()()
}

// Kill sends SIGKILL to the controller alone. Any plugin that outlives it is
// killed by the next Start.
func (c *Controller) Kill() {
	c.w.t.Helper()
	c.release().Kill()
}

func (c *Controller) release() *sandbox.Process {
	c.w.t.Helper()
	c.w.mustBeAlone()
	c.w.check(c.w.site.controller.crashed())
	process := c.w.site.controller.release()
	if process == nil {
		c.w.t.Fatal("the controller was never started")
	}
	return process
}

// Restart is Stop and then Start.
func (c *Controller) Restart(flags ...string) {
	c.w.t.Helper()
	c.AwaitUp() // Until then it may not be handling SIGTERM.
	c.Stop()
	c.Start(flags...)
}

// AwaitUp waits until the controller serves its metrics.
func (c *Controller) AwaitUp() { c.w.t.Helper(); c.Metrics() }

// Metrics returns the controller's metrics page.
func (c *Controller) Metrics() (page string) {
	c.w.t.Helper()
	c.w.Eventually(func() error {
		resp, err := http.Get("http://" + c.w.site.controller.metrics + "/metrics")
		if err != nil {
			return err
		}
		defer resp.Body.Close()
		body, err := io.ReadAll(resp.Body)
		if page = string(body); resp.StatusCode != http.StatusOK {
			return errors.New("metrics: " + resp.Status)
		}
		return err
	})
	return page
}

// PID returns the controller's process ID.
func (c *Controller) PID() int { return c.w.site.controller.process.PID() }

// Plugins returns the process IDs of the controller's live children.
func (c *Controller) Plugins() []int { return Children(c.PID()) }

// Log returns all that controllers have logged since the world began, for any test.
func (c *Controller) Log() string {
	content, _ := os.ReadFile(c.w.site.ControllerLog()) // There is none before the first start.
	return string(content[c.logStart:])
}

// Children returns the IDs of a process's live children. It needs Linux.
func Children(pid int) []int {
	var children []int
	dirs, _ := filepath.Glob("/proc/[0-9]*")
	for _, dir := range dirs {
		child, _ := strconv.Atoi(filepath.Base(dir))
		if parent, alive := parentOf(child); alive && parent == pid {
			children = append(children, child)
		}
	}
	return children
}

// Alive reports whether a process is running. It needs Linux.
func Alive(pid int) bool {
	_, alive := parentOf(pid)
	return alive
}

func parentOf(pid int) (parent int, alive bool) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return 0, false
	}
	var state string
	afterName := string(stat)[strings.LastIndexByte(string(stat), ')')+1:]
	_, err = fmt.Sscan(afterName, &state, &parent)
	return parent, err == nil && state != "Z"
}
