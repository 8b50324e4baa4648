//go:build unix

package sandbox

import (
	"os/exec"
	"sync"
	"syscall"
)

// tether puts cmd in a new process group led by a shell that kills the group
// when its input ends: when sweep is called, or when this process dies in any
// way. Unlike Linux's parent-death signal, that reaches grandchildren too. The
// separate group also keeps a terminal's Ctrl-C away, so that we choose the
// order in which things stop.
func tether(cmd *exec.Cmd) (sweep func(), err error) {
	keeper := exec.Command("/bin/sh", "-c", "trap '' HUP INT TERM; read _; kill -s KILL 0")
	keeper.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	line, err := keeper.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := keeper.Start(); err != nil {
		return nil, err
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: keeper.Process.Pid}
	return sync.OnceFunc(func() {
		line.Close()
		_ = keeper.Wait() // It kills itself with the rest.
	}), nil
}
