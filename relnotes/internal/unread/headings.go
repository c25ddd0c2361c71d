package unread

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
)

// strangeHeadings returns the headings that stand among the releases, at their
// level, with notes below them, and are no section: "Spring release", or a date alone.
func strangeHeadings(f File) []Place {
	const fewestReleases = 2
	isRelease := map[int]bool{}
	for _, r := range f.Releases {
		isRelease[r.Line] = true
	}
	var headings []*block.Block
	var atLevel, releasesAtLevel [block.LabelLevel + 1]int
	for i := range f.Blocks {
		b := &f.Blocks[i]
		if b.Kind != block.Heading {
			continue
		}
		headings = append(headings, b)
		atLevel[b.Level]++
		if isRelease[b.Start] {
			releasesAtLevel[b.Level]++
		}
	}
	var places []Place
	for i, b := range headings {
		// A file that has its sections at this level too shows nothing by it.
		releases := releasesAtLevel[b.Level]
		reserved := b.Level < block.LabelLevel && releases >= fewestReleases && 3*releases >= 2*atLevel[b.Level]
		if !reserved || isRelease[b.Start] || b.Start < f.Releases[0].Line || isTopic(b.Title) {
			continue
		}
		endsIt := func(h *block.Block) bool { return h.Level <= b.Level || isRelease[h.Start] }
		end := slices.IndexFunc(headings[i+1:], endsIt)
		// Below the last release stand appendices, such as a list of older changelogs.
		if end >= 0 && b.Start < f.Releases[len(f.Releases)-1].Line && f.hasNotes(b.Start, headings[i+1+end].Start) {
			const message = "this heading stands among the releases but names no version; " +
				"its notes were credited to the release above it"
			places = append(places, Place{Line: b.Start, Message: message})
		}
	}
	return places
}

// isTopic reports whether a heading is a section's, or is about a version; missedReleases judges the latter.
func isTopic(title string) bool {
	text := heading.Clean(inline.Text(title))
	if _, dated := heading.DateOnly(text); dated {
		return false
	}
	if hasDottedNumber(text) || heading.ReadSection(strings.TrimRight(text, ":")).Known {
		return true
	}
	// A title that tells of a change is a topic. That of a release has a number, or says so.
	all := words(text)
	return !hasAny(all, "release version build update edition sprint hotfix") && !strings.ContainsAny(text, "0123456789")
}

func (f File) hasNotes(start, end int) bool {
	at, _ := slices.BinarySearch(f.Notes, start)
	return at < len(f.Notes) && f.Notes[at] < end
}

// missedDates returns the releases whose heading, or a short line below it, seems to have a date that was not read.
func missedDates(f File) []Place {
	const longestDateLine = 60
	var places []Place
	for _, r := range f.Releases {
		if !r.NeedsDate {
			continue
		}
		own := strings.Replace(firstBytes(f.Lines[r.Line], longestHeading), r.Version, " ", 1)
		below := nextText(f.Lines, r.Line)
		if strings.Trim(below, "=-") == "" && r.Line+1 < len(f.Lines) {
			below = nextText(f.Lines, r.Line+1) // past an underline
		}
		isDateLine := len(below) <= longestDateLine && !isBullet(strings.TrimLeft(below, " ")) && !hasVersion(below)
		if hasDate(own) || (isDateLine && hasDate(below)) {
			places = append(places, Place{Line: r.Line, Version: r.Version,
				Message: "the date of " + r.Version + " was not understood; write it as YYYY-MM-DD, or give it in a dates file"})
		}
	}
	return places
}

// hasDate wants a day too. A month alone is no date, so nothing was missed in it.
func hasDate(line string) bool {
	const fewestDigits = 4 // as in 2024 or 5/3/24
	text := withoutMarkup(line)
	return countDigits(text) >= fewestDigits && patterns().date.MatchString(text)
}

func countDigits(text string) int {
	count := 0
	for i := range len(text) {
		if isDigit(text[i]) {
			count++
		}
	}
	return count
}

// hasVersion recognises the heading of the next release, which may follow one without notes.
func hasVersion(line string) bool { return heading.Clear(strings.TrimLeft(line, "# ")) }
