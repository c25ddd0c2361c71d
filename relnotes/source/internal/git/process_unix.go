//go:build unix

package git

import (
	"os/exec"
	"syscall"
)

// silentSSH keeps ssh from asking in a window. Control keeps it from the terminal.
var silentSSH = []string{"SSH_ASKPASS_REQUIRE=never"}

// control lets git clean up when it is stopped. A detached git has no /dev/tty,
// on which ssh would ask for a password whatever its standard input is.
func control(cmd *exec.Cmd, detached bool) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: detached}
	cmd.Cancel = func() error {
		if detached {
			// The whole group is meant, so that ssh and the remote helper end too.
			return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM)
		}
		return cmd.Process.Signal(syscall.SIGTERM)
	}
}
