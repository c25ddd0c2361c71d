package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/render/xlsx"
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
	first, _, _ := strings.Cut(blocks(t, "README.md", "sh")[1], "\n")
	shown := strings.TrimSuffix(blocks(t, "README.md", "text")[0], "…\n")
	if got := output(t, root, "", strings.Fields(first)...); !strings.HasPrefix(got, shown) {
		t.Errorf("the README shows\n%s\nbut the output is\n%s", shown, got)
	}
}

// standIns gives a folder what the README's first commands name: an invented repository under
// the address of a real one, a table, and a go.mod that differs from that of origin/main.
const standIns = `
git config --global user.name team-cellar
git config --global user.email cellar@example.com
git config --global "url.file://$PWD/forge/.insteadOf" https://github.com/
git init -q -b main forge/rack/rack
for version in 2.2.8 2.3.0; do
	printf '## %s\n- Stack the crates\n' $version >forge/rack/rack/CHANGELOG.md
	(cd forge/rack/rack && git add . && git commit -qm "Release $version" && git tag v$version)
done
printf 'name,from,to,input\norchard,2.3.2,,testdata/orchard\n' >stack.csv
printf 'module example.com/mill\ngo 1.25\n' >go.mod
git init -q && git add go.mod && git commit -qm Start && git update-ref refs/remotes/origin/main HEAD
printf 'module example.com/mill\ngo 1.26\n' >go.mod
`

func TestTheManualsCommandsRun(t *testing.T) {
	for _, program := range []string{"git", "sh"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is not installed", program)
		}
	}
	t.Setenv("GIT_ALLOW_PROTOCOL", "file") // so that no address in the manual is ever dialled
	ran := 0
	for _, page := range []string{"README.md", "docs/feeds.md", "docs/workbook.md"} {
		dir := t.TempDir()
		for _, folder := range []string{"testdata", "examples"} {
			check(t, os.CopyFS(filepath.Join(dir, folder), os.DirFS(filepath.Join(root, folder))))
		}
		t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(dir, "gitconfig"))
		output(t, dir, standIns, "sh", "-e")
		for line := range strings.Lines(strings.Join(blocks(t, page, "sh"), "")) {
			if strings.HasPrefix(line, "relnotes ") {
				args := strings.Fields(line)
				if strings.Contains(line, "https://github.com/") {
					args = append(args, "--quiet", "--cache-dir", "cache")
				}
				output(t, dir, "", args...)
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
	output(t, root, "", "go", "build", "-o", dir, in("readme.go"))
	const sample = "testdata/orchard"
	check(t, os.CopyFS(in(sample), os.DirFS(filepath.Join(root, sample))))
	batches, err := os.ReadFile(filepath.Join(root, "examples", "plugin", "batches.md"))
	check(t, err)
	annotated, err := os.ReadFile(filepath.Join(root, "testdata", "format-1", "annotated.xlsx"))
	check(t, err)
	check(t, os.WriteFile(in("plan.xlsx"), annotated, 0o600))
	for _, step := range []struct {
		args []string
		// want is in the file, or else in what is printed.
		file, want string
	}{
		{[]string{in("readme")}, "plan.html", "2.3.2 → 2.5.0"},
		{[]string{in("query"), "512", sample}, "", "first fixed in [2.3.2 2.4.1 2.5.1]"},
		{[]string{in("plugin"), "checklist"}, "", `[ ] 12 (2024-03-05) "The hatch closes again; empty the hopper first." (fix, urgent)`},
		{[]string{in("feed"), sample, "state.json", "fixes.atom"}, "fixes.atom", "[Security] CVE-2099-1001"},
		{[]string{in("export"), sample, "all.json", "all.md"}, "all.md", "## 2.5.1"},
		{[]string{"relnotes", "validate", "all.json"}, "", "valid; releases: 8"},
		{[]string{in("upgrade"), "2.3.2", "2.5.0", sample, "plan.xlsx"}, "plan.xlsx", "xl/workbook.xml"},
	} {
		got := output(t, dir, string(batches), step.args...)
		if step.file != "" {
			written, err := os.ReadFile(in(step.file))
			check(t, err)
			got = string(written)
		}
		if !strings.Contains(got, step.want) {
			t.Errorf("%v gave\n%.600s", step.args, got)
		}
	}
	exported, err := os.ReadFile(in("all.json"))
	check(t, err)
	if string(exported) != output(t, dir, "", "relnotes", "export", sample, "-f", "json") {
		t.Error("the export example differs from its command line")
	}
	plan, err := os.ReadFile(in("plan.xlsx"))
	check(t, err)
	kept, err := xlsx.ReadAnnotations(t.Context(), bytes.NewReader(plan), nil)
	if check(t, err); kept.Len() != 2 {
		t.Errorf("the workbook kept %d annotated rows", kept.Len())
	}
}
