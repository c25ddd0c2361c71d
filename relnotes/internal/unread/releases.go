package unread

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

const (
	// announcing words may stand around a release's version in any file.
	announcing = "h1 h2 h3 version release released rel tag changes changelog notes new what s in for of on the and"
	// mentioning words before a version make the line one about it.
	mentioning = "since from to with before after until upgrade upgrading migrating migration download downloads " +
		"requires required support affected fixed introduced deprecated removed update updated bump see"
	// ranging words stand between the ends of a range.
	ranging = "through thru to until"
	// staging words after a version make it another release than the final one.
	staging = "alpha beta rc candidate preview milestone"
)

// habits are what the releases that were found show of a file.
type habits struct {
	headings map[int]bool
	versions map[string]bool
	lines    map[version.Line]bool
	// names are the words that stand before the versions.
	names []string
	// level is that of the first release's heading.
	level int
	// lowest and highest are the major versions.
	lowest, highest int64
}

func habitsOf(f File) habits {
	h := habits{headings: map[int]bool{}, versions: map[string]bool{}, lines: map[version.Line]bool{}}
	const sampled = 20
	for i, r := range f.Releases {
		h.headings[r.Line] = true
		v, ok := version.Parse(r.Version)
		if !ok {
			continue
		}
		if len(h.versions) == 0 {
			h.lowest = v.Number(0)
		}
		h.lowest, h.highest = min(h.lowest, v.Number(0)), max(h.highest, v.Number(0))
		h.versions[v.Key()] = true
		h.lines[v.Line()] = true
		if i < sampled {
			s, _ := shapeOf(firstBytes(f.Lines[r.Line], longestHeading))
			h.names = append(h.names, s.before...)
		}
	}
	if at := slices.IndexFunc(f.Blocks, func(b block.Block) bool { return h.headings[b.Start] }); at >= 0 {
		h.level = f.Blocks[at].Level
	}
	return h
}

// missedReleases returns the lines that look like a release's heading and started none.
func missedReleases(f File) []Place {
	h := habitsOf(f)
	var places []Place
	for i, b := range f.Blocks {
		if b.Kind == block.Code || b.Kind == block.Comment || b.Kind == block.Ignored {
			continue
		}
		for at := b.Start; at < b.End; at++ {
			bearing := bearingOf(f.Lines, at, b)
			if bearing == none || h.headings[at] || opensWithMention(f.Lines[at]) {
				continue
			}
			if h.level > 0 && b.Level > h.level+2 && b.Level != block.LabelLevel {
				bearing = nested
			}
			s, ok := shapeOf(f.Lines[at])
			if !ok || !h.lacks(s) {
				continue
			}
			if h.namesLine(s) && !h.headsOwnNotes(f, i) {
				continue
			}
			if h.looksLikeRelease(s, bearing) {
				message := "this looks like the heading of " + s.written + ", but was not read as one; " +
					"the notes below it may be credited to another release"
				places = append(places, Place{Line: at, Version: s.written, Message: message})
			}
		}
	}
	// Where there is no release to compare with, one such line may be anything.
	if len(h.versions) == 0 && len(places) < 2 {
		return nil
	}
	return places
}

// opensWithMention recognises "Downloads for 1.2" before its shape is worked out.
func opensWithMention(line string) bool {
	end := strings.IndexAny(line, "0123456789"+markupSigns)
	return hasAny(words(line[:max(end, 0)]), mentioning)
}

// bearing says how much a line's markup and place make it stand out.
type bearing int

const (
	none bearing = iota
	// listed is a bullet or a table's row that opens with a number.
	listed
	// leading is a line that starts a paragraph, or that a list follows.
	leading
	// nested is a heading far below the level of the releases.
	nested
	// marked is a heading of any markup.
	marked
)

func bearingOf(lines []string, at int, in block.Block) bearing {
	line := lines[at]
	if line == "" || len(line) > longestHeading || strings.HasPrefix(line, "  ") {
		return none
	}
	var result bearing
	switch body := strings.TrimLeft(line, " "); {
	case in.Kind == block.Heading && at == in.Start, isWrapped(body):
		result = marked
	case isBullet(body) || body[0] == '|':
		if !opensWithNumber(body) {
			return none
		}
		result = listed
		next := nextText(lines, at)
		if isBullet(strings.TrimLeft(next, " ")) && strings.HasPrefix(next, "  ") {
			result = leading
		}
	case at == in.Start, isBullet(strings.TrimLeft(nextText(lines, at), " ")):
		result = leading
	}
	if result == none || !hasDottedNumber(line) {
		return none
	}
	return result
}

// isWrapped recognises the headings of other markups: <h2>…</h2>, == … ==, h2. …, **…**, [ … ].
func isWrapped(line string) bool {
	for _, mark := range wrappers {
		if line != "" && line[0] == mark[0] && strings.HasPrefix(line, mark) {
			return true
		}
	}
	return false
}

var wrappers = []string{"<h", "<summary", "<b>", "<strong", "=", "h1.", "h2.", "h3.", "**", "__", "---", "~~~", "!!"}

func isBullet(line string) bool {
	return len(line) > 2 && line[1] == ' ' && (line[0] == '-' || line[0] == '*' || line[0] == '+')
}

func opensWithNumber(line string) bool {
	line = strings.TrimLeft(line, "-*+|_[` ")
	for _, word := range []string{"Version ", "Release ", "v", "V"} {
		line = strings.TrimPrefix(line, word)
	}
	return line != "" && isDigit(line[0])
}

// nextText returns the next line that is not blank, if it comes soon.
func nextText(lines []string, at int) string {
	const farthest = 3
	for _, line := range lines[at+1 : min(at+1+farthest, len(lines))] {
		if line != "" {
			return line
		}
	}
	return ""
}

// lacks reports whether a line names a release that the file does not have.
func (h habits) lacks(s shape) bool {
	if s.isStaged() {
		return len(s.after) <= stageReach+1
	}
	return !h.versions[s.version.Key()]
}

// namesLine reports whether a line's "1.2" may stand for the releases 1.2.x that the file has.
func (h habits) namesLine(s shape) bool {
	return len(s.version.Numbers) == 2 && h.lines[s.version.Line()] && !s.isStaged()
}

// headsOwnNotes reports whether a block is a heading, no deeper than the releases, with notes
// before the next release. One that only groups releases has none, and a deeper one is a section.
func (h habits) headsOwnNotes(f File, index int) bool {
	b := f.Blocks[index]
	if b.Kind != block.Heading || b.Level > h.level {
		return false
	}
	end := len(f.Lines)
	next, _ := slices.BinarySearchFunc(f.Releases, b.Start, func(r Release, line int) int { return r.Line - line })
	if next < len(f.Releases) {
		end = f.Releases[next].Line
	}
	return f.hasNotes(b.Start, end)
}

func (h habits) looksLikeRelease(s shape, b bearing) bool {
	const mostBefore, mostAfter = 5, 12
	if len(s.before) > mostBefore || hasAny(s.before, mentioning) {
		return false
	}
	isStrange := func(w string) bool { return !hasAny([]string{w}, announcing) && !slices.Contains(h.names, w) }
	strangeName := slices.ContainsFunc(s.before, isStrange)
	// Another program's version, such as Python's, seldom lies among the project's own.
	fits := len(h.versions) == 0 || (h.lowest-1 <= s.version.Number(0) && s.version.Number(0) <= h.highest+1)
	switch {
	case b == listed && h.versions[s.version.Final().Key()]:
		return false // a release that lists its own pre-releases
	case b == leading && s.spansVersions:
		return false // a sentence that tells where other releases are found
	case s.isDated():
		return (fits || !strangeName) && (b != leading || len(s.after) <= mostAfter)
	case !fits || b == listed:
		return false
	case b == nested && !h.lines[s.version.Line()]:
		return false
	case strangeName:
		// Only a file without any release leaves open what the project is called.
		return len(h.versions) == 0 && len(s.after) == 0
	case b >= nested:
		return len(s.after) <= mostAfter && (s.setOff || len(s.version.Numbers) > 2 || hasAny(s.after, staging))
	}
	return len(s.after) == 0 || (s.setOff && len(s.after) <= mostAfter/2)
}

func firstBytes(s string, n int) string { return s[:min(len(s), n)] }
