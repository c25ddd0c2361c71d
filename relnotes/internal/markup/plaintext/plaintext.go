// Package plaintext rewrites the notes of one release, written as indented
// plain text, as Markdown. The front ends for Debian and GNU share it.
//
// It works in two passes. The first gives each line a role: an item (after a
// sign such as "*", "*)" or "o", or an issue's number), a title (underlined, a
// short "Bug fixes:", or "** Bug fixes" in an outline), or text. The second follows the indents: an
// item nests in the open items that start further left, and text continues the
// item above it unless a blank line and a lesser indent part them.
//
// Any other paragraph is a change of its own, except where it introduces a
// release whose changes are listed after it.
package plaintext

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
)

type role int

const (
	blank role = iota
	text
	item
	title
	code
)

// line is a line without its indent and its marker.
type line struct {
	role   role
	indent int
	text   string
	// stars counts the signs of an outline's heading, from two on.
	stars int
}

// outlineIndent puts an outline's headings left of the margin, so that all text under one belongs to it.
const outlineIndent = -10

// Rewrite turns the notes of one release into Markdown, in place.
func Rewrite(lines []string) { rewrite(lines, true) }

// RewriteIntroduction is Rewrite for what stands before the first release, where no paragraph is a change.
func RewriteIntroduction(lines []string) { rewrite(lines, false) }

func rewrite(lines []string, inRelease bool) {
	read := readLines(lines)
	markTitles(read)
	w := writer{paragraphsAreChanges: inRelease && isMostlyParagraphs(read)}
	for i, l := range read {
		lines[i] = w.write(read, i)
		if l.role == title {
			w.paragraphsAreChanges = inRelease
		}
	}
}

func readLines(lines []string) []line {
	read := make([]line, len(lines))
	for i, written := range lines {
		indent, words := Split(written)
		l := line{role: text, indent: indent, text: words}
		marker, afterMarker := CutMarker(words)
		afterNumber, numbered := cutNumber(words)
		afterStars := strings.TrimLeft(words, "*")
		stars := len(words) - len(afterStars)
		afterBlank := i == 0 || read[i-1].role == blank
		switch {
		case words == "":
			l.role = blank
		case words == "-" && afterBlank:
			l.role = blank // it keeps the place of notes to come
		case IsRule(words):
			l.role = blank
			if isUnderlined(read[:i], words) {
				read[i-1].role = title
			}
		case marker != "":
			l.role, l.text = item, afterMarker
		case numbered && afterBlank:
			l.role, l.text = item, afterNumber
		case indent <= 1 && stars > 1 && strings.HasPrefix(afterStars, " "):
			l = line{role: item, indent: min(outlineIndent+stars, -1), text: strings.TrimSpace(afterStars), stars: stars}
		}
		read[i] = l
	}
	markCode(read, lines)
	markTickets(read, lines)
	return read
}

// markCode keeps the lines of each fenced block as they are, but for the fence's indent.
func markCode(read []line, lines []string) {
	start := -1
	for i, l := range read {
		if l.role != text || !strings.HasPrefix(l.text, "```") || strings.Count(l.text, "`") > len("```") {
			continue
		}
		if start < 0 {
			start = i
			continue
		}
		margin := read[start].indent
		for j := start; j <= i; j++ {
			indent, words := Split(lines[j])
			read[j] = line{role: code, indent: margin, text: strings.Repeat(" ", max(indent-margin, 0)) + words}
		}
		start = -1
	}
}

// isUnderlined reports whether the last line stands alone, and rule is too short to be a divider.
func isUnderlined(above []line, rule string) bool {
	const slack = 10
	last := len(above) - 1
	if last < 0 || above[last].role != text {
		return false
	}
	alone := last == 0 || above[last-1].role == blank
	return alone && len(rule) <= len(above[last].text)+slack
}

// markTitles finds the lines that head others.
func markTitles(read []line) {
	var outer *line // the outermost item that is open
	for i := range read {
		l := &read[i]
		if l.role == blank {
			continue
		}
		next, parted := following(read, i)
		afterBlank := i == 0 || read[i-1].role == blank
		inItem := outer != nil && l.indent > outer.indent
		if !inItem {
			outer = nil
		}
		if !inItem && l.role == item && l.stars == 0 {
			outer = l
		}
		switch {
		case next.role == blank:
		case inItem && l.role == text && !namesSection(l.text):
			// "There are two ways:" in a note leads on to a list of that note's own.
		case l.stars > 0 && isOutlineTitle(*l, next, parted):
			l.role = title
		case l.role == text && afterBlank && isLabel(*l, next, parted):
			l.role = title
		case l.role == text && i > 0 && l.indent < read[i-1].indent && isLabel(*l, next, parted):
			l.role = title
		}
	}
}

// following returns the next line with text, and whether a blank line comes before it.
func following(read []line, i int) (next line, parted bool) {
	for distance, l := range read[i+1:] {
		if l.role != blank {
			return l, distance > 0
		}
	}
	return line{}, true
}

// isOutlineTitle tells "** Bug fixes" from "** Fix the lid", which is a change itself.
func isOutlineTitle(l, next line, parted bool) bool {
	const mostWords = 6
	empty := next.stars > 0 && next.stars <= l.stars
	if empty || countWords(l.text) > mostWords || strings.HasSuffix(l.text, ".") {
		return false
	}
	return parted || next.role == item || strings.HasSuffix(l.text, ":") || namesSection(l.text)
}

// isLabel recognises "Bug fixes:" and "NEW FEATURES" above what they head.
func isLabel(l, next line, parted bool) bool {
	const mostWords = 5
	if countWords(l.text) > mostWords || strings.HasSuffix(l.text, ".") {
		return false
	}
	headsList := next.role == item && next.stars == 0
	if headsList && strings.HasSuffix(l.text, ":") {
		return true
	}
	standsAlone := parted || headsList || next.indent > l.indent
	return standsAlone && namesSection(l.text)
}

func namesSection(words string) bool {
	const mostWords = 3 // "Fixed the parallel build" is a change
	name := strings.TrimSuffix(words, ":")
	if name == words && countWords(words) > mostWords {
		return false
	}
	return heading.ReadSection(heading.Clean(name)).Known
}

func countWords(words string) int { return strings.Count(words, " ") + 1 }

// isMostlyParagraphs reports whether a release tells its changes in paragraphs, with no titles and few items.
func isMostlyParagraphs(read []line) bool {
	paragraphs, items := 0, 0
	for i, l := range read {
		switch {
		case l.role == title:
			return false
		case l.role == item:
			items++
		case l.role == text && (i == 0 || read[i-1].role == blank):
			paragraphs++
		}
	}
	return paragraphs > 2*items
}
