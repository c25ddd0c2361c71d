package relnotes_test

import (
	"errors"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func impactsOf(c *relnotes.Changelog) (all []relnotes.Impact) {
	for _, e := range c.Entries() {
		all = append(all, e.Impact)
	}
	return all
}

const pressNotes = `## 2.0.0

### Added

- [press] Remove Oak provider
- Deprecate the lid
- Merge v1.9 into v2.0
`

func TestImpactIgnoresTheHeading(t *testing.T) {
	c := parse(t, pressNotes)
	equal(t, impactsOf(c), []relnotes.Impact{"breaks", "deprecates", ""})
	equal(t, c.Releases[0].Entries[2].Kind, relnotes.KindInternal)
}

func TestImpactOfExactLayout(t *testing.T) {
	c := parse(t, "<!-- relnotes layout 1 -->\n# Changelog\n\n## 2.0.0\n\n### Removed\n\n- The oak lid\n")
	equal(t, impactsOf(c), []relnotes.Impact{"breaks"})
}

func TestFilterByImpact(t *testing.T) {
	c := parse(t, pressNotes)
	got := must(relnotes.Filter{Impacts: []relnotes.Impact{"Deprecates"}}.Apply(c))(t)
	equal(t, impactsOf(got), []relnotes.Impact{"deprecates"})

	_, err := relnotes.Filter{Impacts: []relnotes.Impact{"mends"}}.Apply(c)
	if !errors.Is(err, relnotes.ErrInvalid) {
		t.Errorf("an unknown impact gave %v", err)
	}
}

func TestImpactAmongCopies(t *testing.T) {
	const note = "Oil the wheel of the mill every day, before the miller opens the sluice and the water comes in."
	const pull = " ([#7](https://github.com/mill/mill/pull/7))\n"
	for copied, want := range map[string]relnotes.Impact{
		note + " The dry flag has been removed.": "breaks",
		"The dry flag has been removed. " + note: "", // garbled: another note's sentence comes first
	} {
		c := parse(t, "## 2.0.0\n\n- "+note+pull+"\n## 2.0.0-rc.1\n\n- "+copied+pull)
		linked := must(relnotes.Link(t.Context(), c, nil))(t)
		equal(t, impactsOf(linked), []relnotes.Impact{want, "breaks"})
	}
}

func TestMergeKeepsTheStrongerImpact(t *testing.T) {
	const note = "- The oak lid of the cider press (#7)\n"
	first := parseAs(t, "a.md", "## 2.0.0\n\n### Deprecated\n\n"+note)
	second := parseAs(t, "b.md", "## 2.0.0\n\n### Removed\n\n"+note)
	equal(t, impactsOf(relnotes.Merge(first, second)), []relnotes.Impact{"breaks"})
}
