package relnotes_test

import (
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func TestImpactDependsOnTheRelease(t *testing.T) {
	const notes = "### Changed\n\n- Press() now returns litres\n- Pints will no longer be accepted in 3.0\n"
	for release, want := range map[string]string{"2.4.0": ",deprecates", "3.0.0": "breaks,breaks"} {
		c, err := relnotes.Parse(t.Context(), strings.NewReader("## "+release+"\n\n"+notes), nil)
		if err != nil {
			t.Fatal(err)
		}
		var impacts []string
		for _, e := range c.Entries() {
			impacts = append(impacts, string(e.Impact))
		}
		if got := strings.Join(impacts, ","); got != want {
			t.Errorf("the impacts in %s are %q, want %q", release, got, want)
		}
	}
}
