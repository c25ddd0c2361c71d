package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

var errNoProgram = errors.New("reading a repository needs the git program, which is not installed or not on the PATH")

// command is one run of git.
type command struct {
	dir string
	// options stand before the subcommand, which is the first of args.
	options, args []string
	// lines are the standard input.
	lines []string
	// env is added to the environment.
	env []string
	// dials allows the use of the network.
	dials bool
	// location is the address whose credentials must stay out of an error.
	location string
}

// fixedSettings override those of the user that would run a program or change what git prints.
var fixedSettings = settings(
	"core.hooksPath="+os.DevNull, "core.fsmonitor=", "protocol.ext.allow=never", "protocol.fd.allow=never",
	"color.ui=false", "color.diff=false", "core.quotePath=false", "core.warnAmbiguousRefs=false",
	"i18n.logOutputEncoding=UTF-8", "log.showSignature=false", "log.decorate=false", "log.follow=false",
	"log.mailmap=false", "mailmap.blob=", "advice.graftFileDeprecated=false",
)

// settings turns each NAME=VALUE into git's option.
func settings(pairs ...string) []string {
	var options []string
	for _, pair := range pairs {
		options = append(options, "-c", pair)
	}
	return options
}

// output runs the command to its end, or to the end of ctx.
func (c command) output(ctx context.Context) ([]byte, error) {
	// This is how long git has to remove its lock files when it is told to stop.
	const grace = 2 * time.Second
	args := slices.Concat([]string{"-C", c.dir, "--no-pager"}, fixedSettings, c.options, c.args)
	cmd := exec.CommandContext(ctx, "git", args...)
	mayAsk := c.dials && hasTerminal()
	cmd.Env = append(environment(c.dials, mayAsk), c.env...)
	cmd.WaitDelay = grace
	control(cmd, c.dials && !mayAsk)
	if len(c.lines) > 0 {
		cmd.Stdin = strings.NewReader(strings.Join(c.lines, "\n") + "\n")
	}
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	switch {
	case err == nil:
		return out, nil
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case errors.Is(err, exec.ErrWaitDelay):
		// Git is done, and a shared ssh connection or a credential cache has kept its pipes.
		return out, nil
	case errors.Is(err, exec.ErrNotFound):
		return nil, errNoProgram
	}
	return nil, &failure{subcommand: c.args[0], complaint: scrub(complaint.String(), c.location), cause: err}
}

// failure is a run of git that ended badly.
type failure struct {
	subcommand, complaint string
	cause                 error
}

func (f *failure) Unwrap() error { return f.cause }

// Error gives git's complaint on one line, without its stock advice.
func (f *failure) Error() string {
	const mostLines = 4
	advice := []string{"hint:", "warning:", "From ", "Please make sure you have", "and the repository exists"}
	var kept []string
	for line := range strings.Lines(f.complaint) {
		line = strings.TrimSpace(line)
		isAdvice := slices.ContainsFunc(advice, func(start string) bool { return strings.HasPrefix(line, start) })
		if line != "" && !isAdvice {
			line = strings.TrimPrefix(strings.TrimPrefix(line, "fatal: "), "error: ")
			kept = append(kept, strings.TrimSuffix(line, "."))
		}
	}
	if len(kept) == 0 {
		return fmt.Sprintf("git %s: %v", f.subcommand, f.cause)
	}
	return fmt.Sprintf("git %s: %s", f.subcommand, strings.Join(kept[:min(len(kept), mostLines)], "; "))
}

// complains reports whether git failed with these words.
func complains(err error, words string) bool {
	f, failed := errors.AsType[*failure](err)
	return failed && strings.Contains(f.complaint, words)
}

// saysNo reports whether git exited with 1, which is how its queries answer "no" or "none".
func saysNo(err error) bool {
	exit, ended := errors.AsType[*exec.ExitError](err)
	return ended && exit.ExitCode() == 1
}
