package feed

import (
	"slices"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func TestAnItemSaysThatItsReleaseIsNotFinal(t *testing.T) {
	itemFor := func(r relnotes.Release) item {
		var s slot
		s.shown = &moment{release: &r}
		return Renderer{PerRelease: true}.itemOf(s, "")
	}
	final := itemFor(relnotes.Release{Version: "1.0.0"})
	if final.title != "1.0.0: 0 changes" || len(final.categories) > 0 {
		t.Errorf("a final release gives %+v", final)
	}
	for stage, r := range map[string]relnotes.Release{
		"pre-release": {Version: "1.0.0", Prerelease: true},
		"draft":       {Version: "1.0.0", Unreleased: true},
	} {
		got := itemFor(r)
		if got.title != "1.0.0 ("+stage+"): 0 changes" || !slices.Contains(got.categories, stage) || got.id != final.id {
			t.Errorf("a %s gives %+v", stage, got)
		}
	}
}
