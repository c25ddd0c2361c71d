package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// blocks returns a page's fenced blocks of one language.
func blocks(t *testing.T, page, language string) (all []string) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, page))
	check(t, err)
	for _, rest := range strings.Split(string(text), "```"+language+"\n")[1:] {
		block, _, _ := strings.Cut(rest, "```")
		all = append(all, block)
	}
	return all
}

func output(t *testing.T, dir, stdin string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stdin, cmd.Stderr = dir, strings.NewReader(stdin), &stderr
	out, err := cmd.Output()
	if err != nil || stderr.Len() > 0 {
		t.Fatalf("%v: %v\n%s", args, err, &stderr)
	}
	return string(out)
}

func TestTheREADMEShowsItsRealOutput(t *testing.T) {
	first, _, _ := strings.Cut(blocks(t, "README.md", "sh")[0], "\n")
	shown := strings.TrimSuffix(blocks(t, "README.md", "text")[0], "…\n")
	if got := output(t, root, "", strings.Fields(first)...); !strings.HasPrefix(got, shown) {
		t.Errorf("the README shows\n%s\nbut the output is\n%s", shown, got)
	}
}

func TestTheManualsCommandsRun(t *testing.T) {
	ran := 0
	for _, page := range []string{"README.md", "docs/feeds.md", "docs/workbook.md"} {
		dir := t.TempDir()
		for _, folder := range []string{"testdata", "examples"} {
			check(t, os.CopyFS(filepath.Join(dir, folder), os.DirFS(filepath.Join(root, folder))))
		}
		for line := range strings.Lines(strings.Join(blocks(t, page, "sh"), "")) {
			if strings.HasPrefix(line, "relnotes ") {
				output(t, dir, "", strings.Fields(line)...)
				ran++
			}
		}
	}
	if ran == 0 {
		t.Error("found no command")
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	check(t, err)
	for _, page := range append(pages, filepath.Join(root, "README.md")) {
		text, err := os.ReadFile(page)
		check(t, err)
		for _, link := range regexp.MustCompile(`\]\(([\w./-]+)[#)]`).FindAllStringSubmatch(string(text), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}

func TestTheExamplesRun(t *testing.T) {
	dir := t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	check(t, os.WriteFile(in("readme.go"), []byte(blocks(t, "README.md", "go")[0]), 0o600))
	output(t, root, "", "go", "build", "-o", dir, "./examples/...")
	batches, err := os.ReadFile(filepath.Join(root, "examples", "plugin", "batches.md"))
	check(t, err)
	annotated, err := os.ReadFile(filepath.Join(root, "testdata", "format-1", "annotated.xlsx"))
	check(t, err)
	check(t, os.WriteFile(in("plan.xlsx"), annotated, 0o600))
	const sample = "testdata/orchard"
	for _, step := range []struct {
		want string
		args []string
	}{
		{"2.3.2 lost fix [#512]", []string{"go", "run", in("readme.go")}},
		{"first fixed in [2.3.2 2.4.1 2.5.1]", []string{in("query"), sample, "512"}},
		{`[ ] 12 (2024-03-05) "The hatch closes again; empty the hopper first." (fix, urgent)`, []string{in("plugin"), "checklist"}},
		{"[Security] CVE-2099-1001", []string{in("feed"), sample, in("state.json")}},
		{"", []string{in("export"), sample, dir}},
		{"valid; releases: 8", []string{"relnotes", "validate", in("all.json")}},
		{"", []string{in("upgrade"), sample, "2.3.2", "2.5.0", in("plan.xlsx")}},
	} {
		if got := output(t, root, string(batches), step.args...); !strings.Contains(got, step.want) {
			t.Errorf("%v printed\n%s", step.args, got)
		}
	}
	kept, err := new(outputs).readCarry(t.Context(), in("plan.xlsx"))
	if check(t, err); kept.Len() != 2 {
		t.Errorf("the workbook kept %d annotated rows", kept.Len())
	}
}
