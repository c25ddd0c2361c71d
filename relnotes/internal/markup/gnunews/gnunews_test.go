package gnunews

import (
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/markuptest"
)

func TestDetect(t *testing.T) {
	markuptest.Detect(t, Detect, []markuptest.Detection{
		{File: "a.md", Text: "Mill -*- outline -*-", Want: true},
		{File: "NEWS", Text: "1.2\n\n- a", Want: true},
		{File: "CHANGES", Text: "1.2\n\n- a", Want: false},
		{File: "CHANGES", Text: "1.2\n\n o a", Want: true},
		{Text: "Changes in 1.2\n- a", Want: true},
		{Text: "* Version 1.2 (2024-03-05)", Want: true},
		{File: "NEWS.md", Text: "Changes in 1.2", Want: false},
		{File: "NEWS", Text: "Changes in 1.2\n## 1.1", Want: false},
		{File: "NEWS", Text: "# News\n\nChanges in 1.2", Want: false},
		{File: "NEWS", Text: "Changes in 1.2\n\n# 1.1", Want: false},
		{File: "NEWS", Text: "Changes in 1.2\n\n# a comment", Want: true},
		{File: "NEWS", Text: "Version 1.2 had a bug", Want: false},
		{File: "NEWS", Text: "1.2\n===\n- a :pr:`1`", Want: false},
		{File: "NEWS", Text: "1.2\n===\n.. note::", Want: false},
		{File: "NEWS", Text: "Changes since 1.2", Want: false},
		{File: "NEWS", Text: "Changes from 1.2", Want: false},
		{File: "CHANGES", Text: "1.2\n\n#1: a\n#2: b\n#3: c", Want: true},
		{File: "CHANGES", Text: "1.2\n\n#1: a\n#2: b", Want: false},
		{File: "NEWS", Text: "Changes in 1.2\n### Fixes", Want: false},
		{File: "NEWS", Text: "Changes in 1.2.x", Want: false},
		{File: "NEWS", Text: "Changes in 1.2 --------------------------------------------------------------------------------------------------------------", Want: false},
	})
}

var cases = []markuptest.Case{
	{
		Text:  "* Noteworthy changes in release ?.? (????-??-??) [?]\n\n* Noteworthy changes in release 9.0 (2021-09-24) [beta]\n\n** Bug fixes\n\n  Oil it.\n\n* Solaris 2.5\n\nCopyright (C) 2024 Mill\nAll may copy.",
		Want:  "## Unreleased\n\n## 9.0 (2021-09-24) beta\n\n### Bug fixes\n\n- Oil it.\n\n- Solaris 2.5\n\n\n",
		Facts: "9.0 prerelease; unreleased",
	},
	{
		Text:  "Major changes between 1.0 and 1.1\n\nChanges from versions 0.9.* to version 1.0:",
		Want:  "## 1.1\n\n## 1.0 :",
		Facts: "1.0; 1.1 after 1.0",
	},
	{
		Text:  "CHANGES WITH 255:\n\n\t* a\n\n CHANGES WITH 254:",
		Want:  "## 255 :\n\n- a\n\n## 254 :",
		Facts: "254; 255",
	},
	{
		Text:  "?? ??? ????, Mill 8.4\n\n14 Mar 2024, Mill 8.3RC1\n  . a",
		Want:  "## 8.4\n\n## 8.3RC1 14 Mar 2024\n- a",
		Facts: "8.3RC1; 8.4 unreleased",
	},
	{
		Text:  "Changes with mill 1.2    24 Oct 2023\n  *) a\nChanges with mill 1.1\n\nChanges with mill 1.0.x",
		Want:  "## 1.2 24 Oct 2023\n- a\n## 1.1\n\n- Changes with mill 1.0.x",
		Facts: "1.1; 1.2; problem 4",
	},
	{
		Text:  "Mill 0.8, the last\n===\n\nOak 3.12\n\nMill 0.7\nwas slow\n\nMill 0.6",
		Want:  "## 0.8 , the last\n\n\n- Oak 3.12\n\n- Mill 0.7\n  was slow\n\n## 0.6",
		Facts: "0.6; 0.8",
	},
	{
		Text:  "* Changes in Mill 2.1\n\n* Lisp changes in Mill 2.1",
		Want:  "## 2.1\n\n### lisp changes in mill 2.1",
		Facts: "2.1",
	},
	{
		Text:  "Version 1.2 (2024-03-05)\n\n* Version 3 of a\n\n    Version 1.1\n\nIt is as in\nversion 1.0",
		Want:  "## 1.2 (2024-03-05)\n\n- Version 3 of a\n\n  Version 1.1\n\nIt is as in\nversion 1.0",
		Facts: "1.2",
	},
	{
		Text:  "* 1.2\n** Add a\n\n* Mill 1.1 [YANKED]",
		Want:  "## 1.2\n- Add a\n\n## 1.1 YANKED",
		Facts: "1.1 yanked; 1.2",
	},
	{
		Text: "Changes in 1.2\n## 1.1",
		Want: "Changes in 1.2\n## 1.1",
	},
	{
		Text: "About the mill\n o a",
		Want: "About the mill\n- a",
	},
	{
		Text:  "Version 1.2(old)\n\nVersion 1.0: Oil",
		Want:  "## 1.2 (old)\n\n## 1.0 : Oil",
		Facts: "1.0; 1.2",
	},
	{
		Text:  "Version 1.2 5 March 2024\n\nVersion 1.1 beta 2",
		Want:  "## 1.2 5 March 2024\n\n## 1.1-beta.2 beta 2",
		Facts: "1.1-beta.2; 1.2",
	},
	{
		Text:  "Changes in 0.9 (3 Oct 95)",
		Want:  "## 0.9 (3 Oct 95)",
		Facts: "0.9",
	},
	{
		Text:  "Changes in 1.2\n\n* Version 1.1 (2024-03-05)\n\n* Version 7\n\n* 1.0",
		Want:  "## 1.2\n\n## 1.1 (2024-03-05)\n\n- Version 7\n\n- 1.0",
		Facts: "1.1; 1.2; problem 4",
	},
	{
		Text:  "Changes in 1.2\n\n* Oak 2.5\n\n** Add a.\n\n* Version 1.1",
		Want:  "## 1.2\n\n- Oak 2.5\n\n- Add a.\n\n## 1.1",
		Facts: "1.1; 1.2",
	},
	{
		Text:  "  Version 1.2 (2024-03-05)\n  * a\n  Version 1.1 (2024-01-16)",
		Want:  "## 1.2 (2024-03-05)\n- a\n  Version 1.1 (2024-01-16)",
		Facts: "1.2",
	},
	{
		Text:  "Changes in 3.2a\n\nChanges in ?.?\n\nChanges in 3.2\n\nChanges in 3.1",
		Want:  "## 3.2a\n\n## Unreleased\n\n## 3.2\n\n## 3.1",
		Facts: "3.1 letters; 3.2 letters; 3.2a letters; letters unreleased",
	},
	{
		Text:  "Changes in 3.2\n\nChanges in 3.2a\n\nChanges in 3.1",
		Want:  "## 3.2\n\n## 3.2a\n\n## 3.1",
		Facts: "3.1; 3.2; 3.2a",
	},
	{
		Text:  "Changes from 3.2 to 3.2a",
		Want:  "## 3.2a",
		Facts: "3.2a letters after 3.2",
	},
	{
		Text:  "Changes in 3.2a\n\nChanges in 3.2\n\nChanges in ?.?",
		Want:  "## 3.2a\n\n## 3.2\n\n## Unreleased",
		Facts: "3.2; 3.2a; unreleased",
	},
	{
		Text:  "Changes in 1.2\n\nRequires Oak 2.5 (2024-03-05)",
		Want:  "## 1.2\n\n- Requires Oak 2.5 (2024-03-05)",
		Facts: "1.2",
	},
	{
		Text:  "Version 1.2\n\nVersion 1.1/2 broke it",
		Want:  "## 1.2\n\n- Version 1.1/2 broke it",
		Facts: "1.2; problem 2",
	},
	{
		Text:  "Version 1.2 (2024-03-05)\n\nVersion 1.1\n\n* Oak 2.5 (2024-01-16)",
		Want:  "## 1.2 (2024-03-05)\n\n## 1.1\n\n- Oak 2.5 (2024-01-16)",
		Facts: "1.1; 1.2",
	},
	{
		Text:  "Changes in 3.1\n\nChanges in 3.2\n\nChanges in 3.2a",
		Want:  "## 3.1\n\n## 3.2\n\n## 3.2a",
		Facts: "3.1 letters; 3.2 letters; 3.2a letters",
	},
}

func TestConvert(t *testing.T) { markuptest.Run(t, Convert, cases) }

func FuzzConvert(f *testing.F) { markuptest.Fuzz(f, Detect, Convert, cases) }
