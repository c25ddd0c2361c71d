//go:build unix

package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// start runs the command as a process in an empty folder, and returns its standard error.
func start(t *testing.T, prepare func(*exec.Cmd), args ...string) (*exec.Cmd, *bufio.Reader) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "relnotes", args...)
	cmd.Dir = t.TempDir()
	prepare(cmd)
	stderr, err := cmd.StderrPipe()
	check(t, err)
	check(t, cmd.Start())
	return cmd, bufio.NewReader(stderr)
}

// finish requires the exit code and the rest of standard error, and an empty folder.
func finish(t *testing.T, cmd *exec.Cmd, stderr io.Reader, code int, message string) {
	t.Helper()
	said, err := io.ReadAll(stderr)
	check(t, err)
	_ = cmd.Wait() // the exit code is checked below
	left, err := os.ReadDir(cmd.Dir)
	if check(t, err); cmd.ProcessState.ExitCode() != code || !strings.HasSuffix(string(said), message) || message == "" && len(said) > 0 || len(left) > 0 {
		t.Errorf("exit code %d, left %v, said %q", cmd.ProcessState.ExitCode(), left, said)
	}
}

func sample() string { return filepath.Join(root, "testdata", "orchard") }

func TestCtrlCWhileReading(t *testing.T) {
	var stdin io.WriteCloser
	cmd, stderr := start(t, func(cmd *exec.Cmd) { stdin, _ = cmd.StdinPipe() }, "export", "-", "-q", "-o", "out.json")
	// More than a pipe holds, so the command is reading by the time this returns.
	_, err := io.WriteString(stdin, strings.Repeat(millLog, 20_000))
	check(t, err)
	check(t, cmd.Process.Signal(os.Interrupt))
	finish(t, cmd, stderr, exitInterrupted, "relnotes: interrupted\n")
}

func TestAClosedPipeEndsQuietly(t *testing.T) {
	reader, writer, err := os.Pipe()
	check(t, err)
	check(t, reader.Close())
	cmd, stderr := start(t, func(cmd *exec.Cmd) { cmd.Stdout = writer }, "export", sample(), "-f", "xlsx")
	finish(t, cmd, stderr, exitFailure, "")
	check(t, writer.Close())
}

func TestAFullDiskLeavesNoFile(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("this system has no /dev/full")
	}
	cmd, stderr := start(t, func(*exec.Cmd) {}, "export", sample(), "-o", "out.json", "-o", "/dev/full")
	finish(t, cmd, stderr, exitFailure, "relnotes: cannot write /dev/full: no space left on device\n")
}

func TestServeRefreshesAndShutsDown(t *testing.T) {
	dir := t.TempDir()
	log := filepath.Join(dir, "log.md")
	check(t, os.WriteFile(log, []byte(millLog), 0o600))
	cmd, stderr := start(t, func(*exec.Cmd) {}, "serve", log, "--addr", "127.0.0.1:0", "--refresh", "20ms", "--settle", "0", "--state", filepath.Join(dir, "state.json"))
	logged := func(words string) string {
		for {
			line, err := stderr.ReadString('\n')
			if _, rest, found := strings.Cut(line, words); found {
				return strings.TrimSpace(rest)
			}
			check(t, err)
		}
	}
	base := logged("msg=listening url=")
	expect := func(path, words string) {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, base+path, nil)
		check(t, err)
		response, err := http.DefaultClient.Do(request)
		check(t, err)
		body, err := io.ReadAll(response.Body)
		if check(t, response.Body.Close()); err != nil || !strings.Contains(string(body), words) {
			t.Errorf("%s lacks %q: %s (%v)", path, words, body, err)
		}
	}
	check(t, os.Remove(log))
	logged("stale input")
	logged("stale input") // the first refresh that failed is over
	expect("feed.atom", "Oil the wheel")
	expect("healthz", "stale")
	check(t, os.WriteFile(log+".new", []byte("## 1.1.0\n- Sand the axle\n"+millLog), 0o600))
	check(t, os.Rename(log+".new", log))
	logged("msg=loaded releases=2")
	expect("feed.rss", "Sand the axle")
	check(t, cmd.Process.Signal(os.Interrupt))
	finish(t, cmd, stderr, 0, "msg=\"shutting down\"\n")
}
