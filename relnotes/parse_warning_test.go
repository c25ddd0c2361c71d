package relnotes_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// warned writes each entry of a release with its line, its impact and whether it is urgent.
func warned(r *relnotes.Release) (all []string) {
	for _, e := range r.Entries {
		marks := string(e.Impact)
		if e.ActionRequired {
			marks = "urgent"
		}
		all = append(all, fmt.Sprintf("%d %s: %s", e.Source.Line, marks, strings.Join(strings.Fields(e.Markdown), " ")))
	}
	return all
}

func TestWarningsInProse(t *testing.T) {
	tests := []struct {
		name, body string
		entries    []string
		notes      string
	}{
		{
			"paragraph", "A fine harvest.\n\nThe crank has been removed.\n\n- Add a gate",
			[]string{"5 breaks: The crank has been removed.", "7 : Add a gate"}, "A fine harvest.",
		},
		{"vulnerability", "This closes CVE-2099-1001.", []string{"3 : This closes CVE-2099-1001."}, ""},
		{
			"alert", "> [!WARNING]\n> You must oil the press.",
			[]string{"3 urgent: You must oil the press."}, "",
		},
		{"harmless alert", "> [!TIP]\n> Try the cider.", nil, "> [!TIP]\n> Try the cider."},
		{"quote", "> The crank has been removed.", []string{"3 breaks: The crank has been removed."}, ""},
		{"sign", ":warning: You must oil the press.", []string{"3 urgent: You must oil the press."}, ""},
		{
			"fenced", ":::danger\n\nYou must oil:\n\n- the press\n\n:::\n\nEnjoy.",
			[]string{"3 urgent: You must oil: - the press"}, "Enjoy.",
		},
		{
			"indented", "!!! warning\n\n    It is dry.\n\n    You must oil it.\n\nEnjoy.",
			[]string{"3 urgent: It is dry. You must oil it."}, "Enjoy.",
		},
		{
			"callout around notes", ":::note\n\n- Add a gate (#1)\n- Add a lid (#2)\n\n:::",
			[]string{"5 : Add a gate", "6 : Add a lid"}, "",
		},
		{"stray end of a fold", "Enjoy.\n\n</details>\nTruly.", nil, "Enjoy.\n\nTruly."},
		{
			"code", "The crank has been removed. Use this:\n\n```\nmill --steam\n```",
			[]string{"3 breaks: The crank has been removed. Use this: ``` mill --steam ```"}, "",
		},
		{
			"list of names", "These flags have been removed:\n\n- `--crank`\n- `--ox`",
			[]string{"3 breaks: These flags have been removed: - `--crank` - `--ox`"}, "",
		},
		{
			"list of breaks", "This release has the following breaking changes:\n\n- The lid is round\n- The gate is red",
			[]string{"5 urgent: The lid is round", "6 urgent: The gate is red"}, "This release has the following breaking changes:",
		},
		{
			"theme", "### Themes\n\n#### Farewell to the old crank\n\nThe crank has been removed.\n\nUse steam.\n\n" +
				"#### A word on the harvest\n\nIt was fine.",
			[]string{"5 breaks: **Farewell to the old crank** The crank has been removed. Use steam."},
			"#### A word on the harvest\n\nIt was fine.",
		},
		{
			"component", "### press\n\nThe crank has been removed.\n\nIt is faster.",
			[]string{"5 breaks: The crank has been removed."}, "#### press\n\nIt is faster.",
		},
		{
			"titles", "### Deprecations\n\n#### Crank\n\nUse steam.\n\n#### Ox\n\nUse a horse.",
			[]string{"5 deprecates: **Crank** Use steam.", "9 deprecates: **Ox** Use a horse."}, "",
		},
		{
			"prose and a list", "### Breaking changes\n\nThe wheel turns left.\n\nThe rest:\n\n- The lid is round",
			[]string{"5 urgent: The wheel turns left.", "9 urgent: The lid is round"}, "#### Breaking changes\n\nThe rest:",
		},
		{
			"examples under an urgent heading",
			"### Breaking changes\n\n- The lid is round\n\nThe wheel turns left.\n\nIt looks odd.\n\nSo be it.",
			[]string{"5 urgent: The lid is round", "7 urgent: The wheel turns left. It looks odd. So be it."}, "",
		},
		{
			"after the removals", "### Removed\n\n- The crank\n\nEnjoy the harvest.",
			[]string{"5 breaks: The crank"}, "#### Removed\n\nEnjoy the harvest.",
		},
		{"thanks", "### Contributors\n\nOne found CVE-2099-1001.", nil, "#### Contributors\n\nOne found CVE-2099-1001."},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			r := &parse(t, "## 2.0.0\n\n"+tt.body+"\n\n## 1.0.0\n\n- Plant trees\n").Releases[0]
			equal(t, warned(r), tt.entries)
			equal(t, r.Notes, tt.notes)
		})
	}
}

func TestStockWarningIsLiftedOnce(t *testing.T) {
	var file strings.Builder
	file.WriteString("# Changelog\n\nThe old log has been removed.\n\n")
	const stock, backported = "The crank is deprecated.", "This closes CVE-2099-1001."
	for _, release := range [][2]string{
		{"3.0.1", backported}, {"2.0.1", backported}, {"1.3.1", backported}, {"3.0.0", "Steam."}, {"2.0.0", "Oxen."},
		{"1.3.0", stock}, {"1.2.0", stock}, {"1.1.0", stock},
	} {
		fmt.Fprintf(&file, "## %s\n\n%s\n\n", release[0], release[1])
	}
	var lifted []relnotes.Version
	for r := range parse(t, file.String()).Entries() {
		lifted = append(lifted, r.Version)
	}
	equal(t, lifted, []relnotes.Version{"3.0.1", "2.0.1", "1.3.1", "1.1.0"})
}

func TestGuidesOnPath(t *testing.T) {
	const file = `## 3.0.0

See the [upgrade guide](https://mill.example/later).

## 2.0.0

- Use steam; see [the steps](UPGRADING.md) ([#2](https://github.com/orchard/mill/pull/2))

## 2.0.0-rc.1

Read [Migrating to 2.0](https://mill.example/migration/2).

## 1.0.0

See the [upgrade guide](https://mill.example/earlier).
`
	report := must(relnotes.Upgrade(t.Context(), parse(t, file), "1.0.0", "2.0.0", nil))(t)
	equal(t, report.Upgrade.Guides, []relnotes.Guide{
		{Version: "2.0.0-rc.1", Title: "Migrating to 2.0", URL: "https://mill.example/migration/2"},
		{Version: "2.0.0", Title: "the steps", URL: "https://github.com/orchard/mill/blob/HEAD/UPGRADING.md"},
	})
}

func TestReleaseStaysProseWhenItsWarningIsLifted(t *testing.T) {
	c := parse(t, "## 2.0.0\n\nThe crank has been removed.\n\nThe wheel is blue.\n\n## 1.0.0\n\n- Plant trees\n")
	report := must(relnotes.Upgrade(t.Context(), c, "1.0.0", "2.0.0", nil))(t)
	equal(t, report.Upgrade.ProseOnly, []relnotes.Version{"2.0.0"})
	equal(t, warned(&report.Releases[0]), []string{"3 breaks: The crank has been removed."})
}

func TestTitledProseUnderAKindIsAChange(t *testing.T) {
	const story = "#### A wider lid\n\nIt fits every sack.\n\nTry it."
	const entry = "5 : **A wider lid** It fits every sack. Try it."
	for _, test := range []struct {
		name, body string
		want       []string
	}{
		{"other changes", "### Other changes\n\n" + story, []string{entry}},
		{"features", "### New features\n\n" + story, []string{entry}},
		{"a title of one word", "### Fixed\n\n#### Lid\n\nIt fits now.", []string{"5 : **Lid** It fits now."}},
		{"highlights repeat the notes", "### Highlights\n\n" + story, nil},
		{"documentation", "### Documentation\n\n" + story, nil},
		{"above a list", "### Features\n\n" + story + "\n\n- Add a gate", []string{"11 : Add a gate"}},
		{"below a list", "### Features\n\n- Add a gate\n\n" + story, []string{"5 : Add a gate"}},
		{"a placeholder", "### Features\n\n#### Lid\n\nNone.", nil},
		{
			"a warning stays a note of its own", "### Features\n\n" + story + "\n\nThe crank has been removed.",
			[]string{"11 breaks: The crank has been removed."},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			equal(t, warned(&parse(t, "## 2.0.0\n\n"+test.body+"\n").Releases[0]), test.want)
		})
	}
}
