// Command relnotes answers "what changes for me?" from changelogs, and
// writes them as JSON, a workbook, feeds, a page, Markdown, CSV or text.
// Run "relnotes help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// The exit codes.
const (
	exitFailure     = 1
	exitUsage       = 2
	exitTripped     = 3
	exitInterrupted = 130
)

func main() {
	// A closed pipe must come back as an error, so that temporary files are removed.
	signal.Ignore(syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal kills
	deferCollection()
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// app is one run of the command.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	// started is set once the arguments have been accepted.
	started bool
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: &lockedWriter{w: stderr}}
	root := a.rootCommand()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	cmd, err := root.ExecuteContextC(ctx)
	_, tripped := errors.AsType[trippedError](err)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		a.say("interrupted")
		return exitInterrupted
	case errors.Is(err, syscall.EPIPE):
		return exitFailure // the reader has left, as head does
	case tripped:
		a.say(err.Error())
		return exitTripped
	case !a.started:
		a.say(fmt.Sprintf("%v; see '%s --help'", err, cmd.CommandPath()))
		return exitUsage
	case errors.Is(err, relnotes.ErrInvalid):
		a.say(withRemedy(err))
		return exitUsage
	}
	a.say(withRemedy(err))
	return exitFailure
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "relnotes",
		Short: "Answer \"what changes for me?\" from changelogs",
		Long: `relnotes reads changelogs, recognises one change across backports,
pre-releases and rewordings, and writes reports, workbooks, feeds and pages.

` + inputHelp + `

The exit code is 0 on success, 1 on failure, 2 on wrong usage, and 3 when
--strict or --fail-on trips.`,
		Example: `  relnotes upgrade 2.2.8 latest https://github.com/rack/rack
  relnotes upgrade v1.24.3 v1.27.4 CHANGELOG/ --uses cluster/
  relnotes plan stack.csv -o plan.xlsx
  relnotes find CVE-2023-2728 CHANGELOG/
  relnotes export CHANGELOG.md --kind fix,security -o fixes.atom`,
		Version: buildVersion(), SilenceErrors: true, SilenceUsage: true,
		PersistentPreRun: func(*cobra.Command, []string) { a.started = true },
	}
	root.AddCommand(a.exportCommand(), a.upgradeCommand(), a.planCommand(), a.depsCommand(), a.findCommand(),
		a.serveCommand(), a.cacheCommand(), a.schemaCommand(), a.validateCommand(), a.formatsCommand())
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Example = "  source <(relnotes completion bash)"
		completion.RunE = func(*cobra.Command, []string) error {
			return usageError("name a shell: bash, zsh, fish or powershell")
		}
	}
	return root
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
