package page

import (
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
)

func TestEveryDotHasALabel(t *testing.T) {
	for version, want := range map[relnotes.Version]string{
		"1.2.3": "3", "1.2": "0", "7.2.1.1": "1.1", "24.04.1": "1", "1.2.0-rc.1": "rc1", "1.2.0-alpha.2": "a2",
		"1.2b3": "b3", "1.2.20240301": "…", "": "…",
	} {
		fixture.Equal(t, labelOf(version, version.Line()), want)
	}
}

func TestALongNameOfALineIsClearOfItsDots(t *testing.T) {
	u := &relnotes.UpgradeInfo{From: "2023.12.1", To: "2024.10.1", Path: []relnotes.Version{"2024.10.1"}}
	for _, line := range newPicture(&relnotes.Changelog{Upgrade: u}, nil).Lines {
		if line.Dots[0].X < len(line.Name)*letterWidth+dotStep/2 {
			t.Errorf("the first dot of %s is at %d", line.Name, line.Dots[0].X)
		}
	}
}

func TestALineThatTellsSomethingIsNeverLeftOut(t *testing.T) {
	dots := map[relnotes.Version]*dot{"1.2.1": {Below: "from"}, "1.5.1": {lost: 1}, "1.4.0": {onPath: true}}
	lines := strings.Fields("1.0 1.1 1.2 1.3 1.4 1.5 1.6 1.7 1.8 1.9")
	fixture.Equal(t, strings.Join(fewerLines(lines, dots), ","), "1.0,1.1,1.2,,1.5,,1.7,1.8,1.9")
}
