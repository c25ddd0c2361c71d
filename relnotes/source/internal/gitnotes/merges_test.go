package gitnotes

import (
	"slices"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/git"
)

func TestAMergeHidesNoWarning(t *testing.T) {
	const bare, titled = "Merge branch 'lid'", "Merge pull request #9 from team/lid\n\n"
	tests := []struct {
		merge, commit string
		want          []string
	}{
		{bare, "Oak", []string{"commit"}},
		{bare + "\n\nCloses CVE-2024-1234", "Oak", []string{"commit", "merge"}},
		{bare + "\n\nCloses CVE-2024-1234", "Oak for CVE-2024-1234", []string{"commit"}},
		{titled + "Oak", "wip", []string{"merge"}},
		{titled + "Oak", "feat!: no pine", []string{"commit", "merge"}},
		{titled + "Oak", "Oak\n\nFixes CVE-2024-1234", []string{"commit", "merge"}},
		{titled + "feat!: no pine", "feat!: no pine", []string{"merge"}},
	}
	for _, test := range tests {
		var got []string
		merge := git.Commit{ID: "merge", Merge: true, Message: test.merge}
		for _, c := range tellMerge(merge, []git.Commit{{ID: "commit", Message: test.commit}}) {
			got = append(got, c.ID)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%q over %q: got %v, want %v", test.merge, test.commit, got, test.want)
		}
	}
}
