//go:build !linux

package plugin

import (
	"os/exec"
	"strconv"
	"strings"
	"syscall"
)

func processAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// tieToParent stands in for Linux's parent-death signal: a shell waits on a pipe
// that closes when this process dies, and then kills pid.
func tieToParent(pid int) (release func(), err error) {
	watcher := exec.Command("/bin/sh", "-c", `read -r line; kill -9 "$0"`, strconv.Itoa(pid))
	watcher.Env, watcher.SysProcAttr = []string{}, processAttributes()
	if _, err := watcher.StdinPipe(); err != nil {
		return nil, err
	}
	if err := watcher.Start(); err != nil {
		return nil, err
	}
	return func() {
		_ = watcher.Process.Kill()
		_ = watcher.Wait()
	}, nil
}

func resident(pid int) int64 {
	out, err := exec.Command("/bin/ps", "-o", "rss=", "-p", strconv.Itoa(pid)).Output()
	if err != nil {
		return 0
	}
	kib, _ := strconv.ParseInt(strings.TrimSpace(string(out)), 10, 64)
	return kib << 10
}
