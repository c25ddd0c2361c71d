package debian

import (
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/markuptest"
)

func TestDetect(t *testing.T) {
	markuptest.Detect(t, Detect, []markuptest.Detection{
		{Text: "\nmill (1.2-1) unstable; urgency=low", Want: true},
		{Text: "## 1.0\nmill (1.2-1) unstable; urgency=low", Want: false},
		{Text: "```\nmill (1.2-1) unstable; urgency=low", Want: false},
		{Text: "Set a; urgency=low", Want: false},
		{Text: "mill (1.2) is out", Want: false},
	})
}

var cases = []markuptest.Case{
	{
		Text:  "mill (1.2-1) unstable; urgency=low\n\n  [ Stone Team ]\n  * Oil it\n    [ twice ]\n  [ Wind Team ]\n  * Reef.\n    -- and furl\n\n -- A <a@example.org>  Tue,  5 Mar 2024 10:00:00 +0000\n# cut\nLocal variables:\nmode: x",
		Want:  "## 1.2-1\n\n\n- Oil it\n  [ twice ]\n\n- Reef.\n  - and furl\n\n\n\n\n",
		Facts: "mill; 1.2-1 2024-03-05 debian",
	},
	{
		Text:  "mill (1:2~rc1-1) UNRELEASED; urgency=low\n -- A <a@example.org>  Tue,  5 Mar 2024 10:00:00 +0000\nquern (1-1~exp1) sid\n --\nquern (0.9~deb12u1) sid",
		Want:  "## 1:2~rc1-1\n\n## 1-1~exp1\n\n## 0.9~deb12u1",
		Facts: "mill; 0.9~deb12u1 debian; 1-1~exp1 debian; 1:2~rc1-1 debian prerelease unreleased; problem 3",
	},
	{
		Text:  "mill (1.2-1) unstable; urgency=low\n  * a Closes: bug#1, #2\n  * b (LP: #3)\n  * LP: #4 c",
		Want:  "## 1.2-1\n- a Closes: [#1](https://bugs.debian.org/1), [#2](https://bugs.debian.org/2)\n- b (Closes: [#3](https://bugs.launchpad.net/bugs/3))\n- LP: [#4](https://bugs.launchpad.net/bugs/4) c",
		Facts: "mill; 1.2-1 debian",
	},
	{
		Text:  "mill (1.2-1) unstable; urgency=low\n  -- A <a@example.org>  Tue,  5 Mar 2024 10:00:00 +0000\nOld Changelog:\n  * a",
		Want:  "## 1.2-1\n\n\n",
		Facts: "mill; 1.2-1 2024-03-05 debian; problem 2",
	},
	{
		Text:  "mill (1.2-1) unstable; urgency=low\nmill 1.1 sid; urgency=low",
		Want:  "## 1.2-1\n- mill 1.1 sid; urgency=low",
		Facts: "mill; 1.2-1 debian; problem 1",
	},
	{
		Text:  "mill (1.2-1) unstable; urgency=low\n  * Use\n    oak (2.5) now",
		Want:  "## 1.2-1\n- Use\n  oak (2.5) now",
		Facts: "mill; 1.2-1 debian",
	},
}

func TestConvert(t *testing.T) { markuptest.Run(t, Convert, cases) }

func FuzzConvert(f *testing.F) { markuptest.Fuzz(f, Detect, Convert, cases) }
