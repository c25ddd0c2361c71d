package block

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// repair rewrites, in place, the lines that people mean as Markdown but that
// are not, and reports whether goldmark must be given the new text.
func (r *run) repair() (changed bool) {
	lines := r.doc.Lines
	for i, line := range lines {
		line = strings.TrimRight(line, " \t") // goldmark need not know of this
		lines[i] = expandTabs(line)
		changed = changed || lines[i] != line
	}
	changed = removeCommonIndent(lines) || changed
	changed = blankOuterFence(lines) || changed
	r.doc.Front = takeFrontMatter(lines)
	changed = changed || r.doc.Front != nil
	m := mender{lines: lines, isRelease: r.opts.IsRelease, html: htmlMender{lines: lines}}
	for i, line := range lines {
		if line == "" || m.html.folds.inSummary(i) {
			continue
		}
		lines[i] = m.mend(i)
		if m.fence == "" && lines[i] != "" && m.html.concerns(lines[i]) {
			m.mendHTML(i)
		}
		changed = changed || lines[i] != line
	}
	r.doc.Details = m.html.folds.byLine
	r.closers = m.html.folds.closers
	return changed
}

// mender repairs markers and indents line by line, and leaves code alone.
type mender struct {
	lines     []string
	isRelease func(title string) bool
	// fence is the marker of the open code fence, if any.
	fence  string
	inList bool
	// shift is the extra indent of a list that would otherwise be code.
	shift int
	// listIndent is the indent of the open list's outermost bullets, once they are mended.
	listIndent int
	html       htmlMender
}

// mendHTML rewrites the line i if its HTML stands for a heading, a list or a fold.
func (m *mender) mendHTML(i int) {
	const codeIndent = 4
	indent := indentOf(m.lines[i])
	inNote := m.inList && indent >= m.listIndent+len("- ")
	inElement := m.html.lists > 0 || len(m.html.folds.open) > 0
	if !m.inList && !inElement && indent >= codeIndent {
		return
	}
	endsList := m.html.mend(i, inNote, m.inList)
	if endsList {
		m.inList = false
		m.shift = 0
	}
}

// mend returns the line i, which is not blank, as it was meant.
func (m *mender) mend(i int) string {
	line := m.lines[i]
	if m.fence == "" && i > 0 && isForeignUnderline(line, m.lines[i-1]) {
		m.inList = false
		return "---"
	}
	if line[0] == '=' && m.fence == "" && isOverline(m.lines, i) {
		return ""
	}
	m.followFences(line)
	if m.fence != "" {
		return dedent(line, m.shift)
	}
	indent := indentOf(line)
	body := repairMarker(line[indent:], indent, m.isRelease)
	wasInList := m.inList
	meant := m.meantIndent(i, indent, body)
	if !wasInList || (meant < m.listIndent && isBullet(body)) {
		m.listIndent = meant
	}
	if body == line[indent:] {
		return line[indent-meant:]
	}
	return line[:meant] + body
}

// followFences notes the fence that line opens or closes.
func (m *mender) followFences(line string) {
	marker, info := Fence(line)
	if m.fence == "" {
		m.fence = marker
		return
	}
	closes := info == "" && strings.HasPrefix(marker, m.fence)
	// An unclosed fence must not switch the repairs off for good.
	title, isHeading := atxTitle(line)
	if closes || (isHeading && m.isRelease(title)) {
		m.fence = ""
	}
}

// meantIndent returns the indent that line i should have, and notes where lists start and end.
func (m *mender) meantIndent(i, indent int, body string) int {
	const codeIndent = 4
	m.shift = min(m.shift, indent)
	switch {
	case isBullet(body) && !m.inList && indent >= codeIndent:
		m.inList = true
		m.shift = indent
	case isBullet(body) && indent == 1 && nextIndent(m.lines[i+1:]) == 2:
		m.inList = true
		return 0 // the lines that follow were written for a bullet at the margin
	case isBullet(body) || isOrdered(body):
		m.inList = true
	case indent == 0:
		// Text right under a bullet continues it.
		afterBlank := i == 0 || m.lines[i-1] == ""
		if afterBlank || body[0] == '#' || isUnderline(body) {
			m.inList = false
		}
	case strayRelease(m.lines, i, m.isRelease):
		m.inList = false
		m.shift = 0
		return 0
	}
	return indent - m.shift
}

// isForeignUnderline recognises reStructuredText's, whose tildes would open a fence.
func isForeignUnderline(line, above string) bool {
	const shortest = 4 // three tildes are a fence
	if above == "" || (line[0] != '~' && line[0] != '^') {
		return false
	}
	spansTitle := len(line) >= max(len(above)-1, shortest)
	return spansTitle && strings.Trim(line, line[:1]) == ""
}

// isOverline recognises a row of signs above a title that has the same row below it.
func isOverline(lines []string, i int) bool {
	if !isUnderline(lines[i]) || i+2 >= len(lines) {
		return false
	}
	// Right below text the row is that text's underline, unless the text is a bullet.
	standsFree := i == 0 || lines[i-1] == "" || isBullet(lines[i-1])
	return standsFree && lines[i+1] != "" && lines[i+2] == lines[i]
}

// nextIndent returns the indent of the first line with text, if one comes soon.
func nextIndent(lines []string) int {
	for _, line := range lines[:min(len(lines), 3)] {
		if line != "" {
			return indentOf(line)
		}
	}
	return 0
}

// typographicBullets are what word processors and web pages put before an item.
var typographicBullets = []string{"•", "◦", "▪", "‣", "●", "·", "\uF0B7", "– ", "— ", "− "}

// repairMarker mends the marker that starts a line: a typographic bullet, a
// tab after a bullet, or a heading with no space after its # signs.
func repairMarker(body string, indent int, isRelease func(string) bool) string {
	switch {
	case body[0] >= utf8.RuneSelf:
		for _, bullet := range typographicBullets {
			if rest, ok := strings.CutPrefix(body, bullet); ok {
				return "- " + strings.TrimLeft(rest, " \t")
			}
		}
	case isBulletMark(body[0]) && strings.HasPrefix(body[1:], "\t"):
		return body[:1] + " " + strings.TrimLeft(body[1:], " \t")
	case body[0] == '#' && indent == 0:
		return repairHeading(body, isRelease)
	}
	return body
}

// repairHeading puts the missing space in "##Fixed".
func repairHeading(line string, isRelease func(string) bool) string {
	title := strings.TrimLeft(line, "#")
	level := len(line) - len(title)
	if !touchesMarker(title) || level > deepestHeading {
		return line
	}
	// A single # before a number is a pull request, and before a small letter a comment.
	capital := 'A' <= title[0] && title[0] <= 'Z'
	if level > 1 || capital || isRelease(title) {
		return line[:level] + " " + title
	}
	return line
}

// strayRelease reports whether an indented line is a release heading that a
// formatter pulled into the list above it.
func strayRelease(lines []string, i int, isRelease func(string) bool) bool {
	body := strings.TrimLeft(lines[i], " ")
	for _, next := range lines[i+1 : min(i+3, len(lines))] {
		if next != "" {
			return isUnderline(next) && isRelease(body)
		}
	}
	return false
}

// expandTabs turns the tabs of a line's indent into spaces.
func expandTabs(line string) string {
	const tabStop = 4
	if !strings.HasPrefix(line[indentOf(line):], "\t") {
		return line
	}
	body := strings.TrimLeft(line, " \t")
	width := 0
	for _, c := range line[:len(line)-len(body)] {
		if c == '\t' {
			width += tabStop - width%tabStop
		} else {
			width++
		}
	}
	return strings.Repeat(" ", width) + body
}

// removeCommonIndent undoes a wholly indented paste. The first line may have
// lost its indent, as it does when a selection starts at its first letter.
func removeCommonIndent(lines []string) (changed bool) {
	first := slices.IndexFunc(lines, func(line string) bool { return line != "" })
	if first < 0 {
		return false
	}
	common := math.MaxInt
	hasHeadings := false
	for _, line := range lines[first+1:] {
		if line == "" {
			continue
		}
		indent := indentOf(line)
		if indent == 0 {
			return false
		}
		common = min(common, indent)
		hasHeadings = hasHeadings || strings.HasPrefix(line[indent:], "## ")
	}
	// Without indented headings, the rest may simply be nested under the first line.
	if !hasHeadings {
		common = min(common, indentOf(lines[first]))
	}
	for i, line := range lines {
		lines[i] = dedent(line, common)
	}
	return common > 0
}

// blankOuterFence unwraps a file that was copied together with the fence around it.
func blankOuterFence(lines []string) (changed bool) {
	last := len(lines) - 1
	for last > 0 && lines[last] == "" {
		last--
	}
	marker, language := Fence(lines[0])
	if last == 0 || marker == "" || lines[last] != marker {
		return false
	}
	// A file may also just start with one block of code and end with another.
	closedEarlier := slices.Contains(lines[1:last], marker)
	if closedEarlier && !isMarkdown(language) {
		return false
	}
	lines[0], lines[last] = "", ""
	return true
}
