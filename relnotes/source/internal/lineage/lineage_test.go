package lineage

import (
	"slices"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// A commit is a letter, and a capital is a chore. Each word of a graph is a commit and its parents, oldest first.
// A mark is VERSION@COMMIT, and its commit's place in the alphabet is its date.
func TestBuiltOn(t *testing.T) {
	for _, test := range []struct{ name, graph, marks, want string }{
		{"only the newest of a chain", "a ba cb", "1.0.0@a 1.0.1@b 1.1.0@c", "1.0.1"},
		{"both sides of a merge", "a ba ca dcb", "1.0.0@a 1.0.1@b 1.1.0@c 1.1.1@d", "1.1.0 1.0.1"},
		{"no pre-release that has a final", "a ba cb", "1.0.0-rc.1@a 1.0.0@c 2.0.0@b", ""},
		{"a pre-release that has none", "a ba", "1.0.0-rc.1@a 1.1.0@b", "1.0.0-rc.1"},
		{"a patch less its chores", "a ba Cb DC eb", "1.0.0@a 1.0.1@D 1.1.0@e", "1.0.1"},
		{"a patch of nothing but chores", "a Ba ca", "1.0.0@a 1.0.1@B 1.1.0@c", "1.0.0"},
		{"a first release off the branch", "a ba ca", "1.0.0@b 1.1.0@c", "1.0.0"},
		{"not one that came later", "a ba ca", "1.0.0@c 1.1.0@b", ""},
		{"not a patch that is the first with a tag", "a ba ca", "1.0.1@b 1.1.0@c", ""},
		{"not into a patch", "a ba ca db", "1.0.0@c 1.1.0@b 1.1.1@d", "1.1.0"},
		{"not another major version that shares little", "a ba cb dc ea", "1.0.0@d 2.0.0@e", ""},
	} {
		var commits [][]string
		for _, word := range slices.Backward(strings.Fields(test.graph)) {
			commits = append(commits, strings.Split(word, ""))
		}
		var marks []Mark
		for field := range strings.FieldsSeq(test.marks) {
			name, commit, _ := strings.Cut(field, "@")
			v, _ := version.Parse(name)
			marks = append(marks, Mark{Version: v, Commit: commit, Date: strings.ToLower(commit)})
		}
		g := New(marks, commits)
		g.Settle(func(commit string) bool { return commit != strings.ToLower(commit) })
		var got []string
		for _, base := range g.BuiltOn(len(marks) - 1) {
			name, _, _ := strings.Cut(strings.Fields(test.marks)[base], "@")
			got = append(got, name)
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: got %v, want %q", test.name, got, test.want)
		}
	}
}
