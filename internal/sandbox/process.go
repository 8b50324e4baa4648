package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// A Process is a running program that cannot outlive this one, and neither can
// its children.
type Process struct {
	cmd   *exec.Cmd
	log   string
	sweep func()
	done  chan struct{}
	err   error
}

// StartProcess starts cmd and appends its output to the file log. Call Close
// when done with it, even after it has ended.
func StartProcess(cmd *exec.Cmd, log string) (*Process, error) {
	out, err := os.OpenFile(log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer out.Close()
	sweep, err := tether(cmd)
	if err != nil {
		return nil, err
	}
	cmd.Stdout, cmd.Stderr = out, out
	if err := cmd.Start(); err != nil {
		sweep()
		return nil, err
	}
	p := &Process{cmd: cmd, log: log, sweep: sweep, done: make(chan struct{})}
	go func() {
		p.err = cmd.Wait()
		close(p.done)
	}()
	return p, nil
}

// PID returns the process ID.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Done is closed when the program has ended.
func (p *Process) Done() <-chan struct{} { return p.done }

// Wait waits for the program to end, and returns nil if its exit status was 0.
func (p *Process) Wait() error {
	<-p.done
	return p.err
}

// Terminate sends SIGTERM and does not wait.
func (p *Process) Terminate() {
	_ = p.cmd.Process.Signal(syscall.SIGTERM) // It fails only when the program has ended.
}

// Kill ends the program, but not its children, with SIGKILL.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill()
	<-p.done
}

// Close kills the program and all that it started.
func (p *Process) Close() {
	if p != nil {
		p.sweep()
		p.Kill()
	}
}

// Failure describes an end that nobody asked for, with the last of the log.
func (p *Process) Failure() error {
	cause := p.Wait()
	if cause == nil {
		cause = errors.New("exit status 0")
	}
	return fmt.Errorf("%s stopped (%w); %s ends:\n%s", filepath.Base(p.cmd.Path), cause, p.log, p.tail())
}

func (p *Process) tail() []byte {
	const keep = 10
	content, _ := os.ReadFile(p.log)
	lines := bytes.SplitAfter(bytes.TrimSpace(content), []byte("\n"))
	return bytes.Join(lines[max(0, len(lines)-keep):], nil)
}
