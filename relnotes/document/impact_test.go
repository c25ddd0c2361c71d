package document

import (
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func TestImpactsAreJudgedOnlyIfNoneIsStated(t *testing.T) {
	for stated, want := range map[relnotes.Impact]relnotes.Impact{"": "breaks", "deprecates": ""} {
		entries := []relnotes.Entry{{Text: "Remove the --lid flag"}, {Text: "Oak is going", Impact: stated}}
		judgeImpacts(&relnotes.Changelog{Releases: []relnotes.Release{{Entries: entries}}})
		if entries[0].Impact != want {
			t.Errorf("beside an impact of %q the removal has %q, want %q", stated, entries[0].Impact, want)
		}
	}
}
