package source_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// makeRepository builds a bare repository named orchard from a script, and returns its path. A line is one of:
//
//	on BRANCH [FROM]      later commits go to this branch, which starts at the branch or tag FROM
//	file PATH TEXT        the next commit writes a file, in which | ends a line
//	link PATH TARGET      … or a symbolic link
//	remove PATH           … or removes one
//	commit MESSAGE        in which | ends a line
//	merge BRANCH MESSAGE
//	tag NAME...           lightweight tags; a commit is made first if files are waiting
//	annotate NAME DAYS    an annotated tag, made so many days later
//	day YYYY-MM-DD        the day of the next commit; each commit takes one day
func makeRepository(t testing.TB, script string) string {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	for _, name := range []string{"GH_TOKEN", "GITHUB_TOKEN"} {
		t.Setenv(name, "") // with a token, a repository without notes would ask GitHub
	}
	s := &importStream{branch: "main", tips: map[string]int{}, day: time.Date(2024, 1, 1, 12, 0, 0, 0, time.UTC)}
	for line := range strings.Lines(script) {
		if verb, rest, _ := strings.Cut(strings.TrimSpace(line), " "); verb != "" {
			s.add(t, verb, rest)
		}
	}
	if s.files != "" {
		s.commit("Write notes", "")
	}
	dir := filepath.Join(t.TempDir(), "orchard")
	runGit(t, "", "init", "-q", "--bare", "-b", "main", dir)
	runGit(t, s.text.String(), "-C", dir, "fast-import", "--quiet")
	return dir
}

func runGit(t testing.TB, stdin string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "git", args...)
	cmd.Stdin = strings.NewReader(stdin)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// importStream is the input of git fast-import.
type importStream struct {
	text          strings.Builder
	branch, files string
	// tips holds the mark of each branch and tag.
	tips  map[string]int
	marks int
	day   time.Time
}

const tester = "team-cellar <cellar@example.com>"

func data(text string) string {
	text = strings.ReplaceAll(text, "|", "\n")
	return fmt.Sprintf("data %d\n%s\n", len(text), text)
}

func (s *importStream) add(t testing.TB, verb, rest string) {
	first, more, _ := strings.Cut(rest, " ")
	if s.files != "" && (verb == "tag" || verb == "annotate" || verb == "on") {
		s.commit("Write notes", "")
	}
	switch verb {
	case "on":
		s.branch = first
		if more != "" {
			s.tips[first] = s.tips[more]
		}
	case "file":
		s.files += "M 100644 inline " + first + "\n" + data(more+"|")
	case "link":
		s.files += "M 120000 inline " + first + "\n" + data(more)
	case "remove":
		s.files += "D " + first + "\n"
	case "commit":
		s.commit(rest, "")
	case "merge":
		s.commit(more, first)
	case "tag":
		for _, name := range strings.Fields(rest) {
			s.tips[name] = s.tips[s.branch]
			fmt.Fprintf(&s.text, "reset refs/tags/%s\nfrom :%d\n\n", name, s.tips[name])
		}
	case "annotate":
		var days int
		_, _ = fmt.Sscan(more, &days)
		s.tips[first] = s.tips[s.branch]
		fmt.Fprintf(&s.text, "tag %s\nfrom :%d\ntagger %s %d +0000\n%s",
			first, s.tips[first], tester, s.day.AddDate(0, 0, days-1).Unix(), data(first))
	case "day":
		s.day, _ = time.Parse(time.DateTime, first+" 12:00:00")
	default:
		t.Fatalf("unknown line %q", verb)
	}
}

func (s *importStream) commit(message, merged string) {
	s.marks++
	fmt.Fprintf(&s.text, "commit refs/heads/%s\nmark :%d\ncommitter %s %d +0000\n%s",
		s.branch, s.marks, tester, s.day.Unix(), data(message))
	if parent := s.tips[s.branch]; parent > 0 {
		fmt.Fprintf(&s.text, "from :%d\n", parent)
	}
	if merged != "" {
		fmt.Fprintf(&s.text, "merge :%d\n", s.tips[merged])
	}
	s.text.WriteString(s.files + "\n")
	s.files, s.tips[s.branch], s.day = "", s.marks, s.day.AddDate(0, 0, 1)
}
