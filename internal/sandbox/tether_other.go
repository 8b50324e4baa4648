//go:build !unix

package sandbox

import (
	"errors"
	"os/exec"
)

func tether(*exec.Cmd) (sweep func(), err error) {
	return nil, errors.New("the sandbox needs a Unix system; on Windows, run it in WSL")
}
