//go:build linux

// Command bench times whole processes side by side: relnotes, a bare goldmark
// parse, and two peers. It then times relnotes on inputs ten times as large.
// It needs Go, Node.js and npm, and is a module of its own so that importers
// never see the peers.
//
//	go run . [-rounds N] FOLDER-OF-KUBERNETES-CHANGELOGS
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

// contender is a command and what its runs took.
type contender struct {
	name    string
	command []string
	times   []time.Duration
	peakKiB int64
}

func main() {
	rounds := flag.Int("rounds", 21, "runs of each command")
	flag.Parse()
	if flag.NArg() != 1 || *rounds < 1 {
		log.Fatal("usage: go run . [-rounds N] FOLDER")
	}
	scratch, err := os.MkdirTemp("", "relnotes-bench")
	if err == nil {
		err = run(flag.Arg(0), scratch, *rounds)
		_ = os.RemoveAll(scratch) // the system clears it otherwise
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(folder, scratch string, rounds int) error {
	files, err := filepath.Glob(filepath.Join(folder, "*.md"))
	if err != nil || len(files) == 0 {
		return fmt.Errorf("%s holds no Markdown files", folder)
	}
	for _, command := range [][]string{
		{"go", "build", "-o", scratch, "./goldmark", "./gitpkgs"},
		{"go", "build", "-C", "..", "-o", scratch, "."},
		{"npm", "install", "--silent", "--prefix", scratch, "changelog-parser@3.0.1"},
		{"cp", "npm/split.js", scratch},
	} {
		if output, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("%v: %w\n%s", command, err, output)
		}
	}
	in := func(name string) string { return filepath.Join(scratch, name) }
	relnotes := in("relnotes")
	all := []*contender{
		{name: "goldmark, parse only", command: append([]string{in("goldmark")}, files...)},
		{name: "`upgrade v1.24.3 v1.27.4`", command: []string{relnotes, "upgrade", "v1.24.3", "v1.27.4", folder}},
		{name: "`find 70353`", command: []string{relnotes, "find", "70353", folder}},
		{name: "`export -f json`", command: []string{relnotes, "export", "-f", "json", folder}},
		{name: "`export -f xlsx`", command: []string{relnotes, "export", "-f", "xlsx", folder}},
		{name: "changelog-parser 3.0.1", command: append([]string{"node", in("split.js")}, files...)},
		{name: "git-pkgs/changelog v0.3.0", command: append([]string{in("gitpkgs")}, files...)},
	}
	if err := race(all, rounds); err != nil {
		return err
	}
	fmt.Println("| Command | Time | Ratio | Peak memory |\n|---|---|---|---|")
	for _, c := range all {
		fmt.Printf("| %s | %d ms | %.2f× | %d MB |\n", c.name, median(c.times).Milliseconds(), c.ratioTo(all[0]), c.peakKiB*1024/1e6)
	}
	return growth(relnotes, files, scratch, max(1, rounds/4))
}

// race runs the commands in turn, so that a busy moment of the machine slows them all.
func race(all []*contender, rounds int) error {
	for range rounds {
		for _, c := range all {
			cmd := exec.Command(c.command[0], c.command[1:]...)
			start := time.Now()
			if err := cmd.Run(); err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
			c.times = append(c.times, time.Since(start))
			if usage, ok := cmd.ProcessState.SysUsage().(*syscall.Rusage); ok {
				c.peakKiB = max(c.peakKiB, usage.Maxrss)
			}
		}
	}
	return nil
}

// ratioTo is the median, over the rounds, of c's time divided by base's.
func (c *contender) ratioTo(base *contender) float64 {
	ratios := make([]float64, len(c.times))
	for i := range ratios {
		ratios[i] = float64(c.times[i]) / float64(base.times[i])
	}
	return median(ratios)
}

func median[T time.Duration | float64](values []T) T {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}
