//go:build !unix

package git

import "os/exec"

// silentSSH has ssh put its questions to a program that gives no answer, and not to the console.
var silentSSH = []string{"SSH_ASKPASS_REQUIRE=force", "SSH_ASKPASS=false"}

// control has nothing to add: the process is killed when it is stopped.
func control(*exec.Cmd, bool) {}
