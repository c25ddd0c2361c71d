package block

import (
	"slices"
	"strings"
)

// repair rewrites, in place, the lines that people mean as Markdown but that
// are not, and reports whether goldmark must be given the new text.
func repair(lines []string, isRelease func(string) bool) (changed bool) {
	for i, line := range lines {
		line = strings.TrimRight(line, " \t") // goldmark need not know of this
		lines[i] = expandTabs(line)
		changed = changed || lines[i] != line
	}
	changed = removeCommonIndent(lines) || changed
	changed = blankOuterFence(lines) || changed
	changed = blankFrontMatter(lines) || changed
	var (
		fence  string
		inList bool
		shift  int // the extra indent of a list that would otherwise be code
	)
	for i, line := range lines {
		if line == "" {
			continue
		}
		if fence == "" && i > 0 && isForeignUnderline(line, lines[i-1]) {
			lines[i], inList, changed = "---", false, true
			continue
		}
		indent := indentOf(line)
		body := line[indent:]
		if marker, info := Fence(body); marker != "" {
			if fence == "" {
				fence = marker
			} else if info == "" && strings.HasPrefix(marker, fence) {
				fence = ""
			}
		}
		// An unclosed fence must not switch the repairs off for good.
		if title, ok := atxTitle(line); ok && fence != "" && isRelease(title) {
			fence = ""
		}
		if fence == "" {
			body = repairMarker(body, indent, isRelease)
			shift = min(shift, indent)
			switch {
			case isBullet(body) && !inList && indent >= 4:
				shift, inList = indent, true
			case isBullet(body) && indent == 1 && nextIndent(lines[i+1:]) == 2:
				indent, inList = 0, true // the lines that follow were written for a bullet at the margin
			case isBullet(body) || isOrdered(body):
				inList = true
			case indent == 0 && (body[0] == '#' || i == 0 || lines[i-1] == "" || isUnderline(body)):
				inList = false
			case indent > 0 && strayRelease(lines, i, isRelease):
				indent, shift, inList = 0, 0, false
			}
		}
		if kept := max(indent-shift, 0); kept+len(body) != len(line) || body != line[kept:] {
			lines[i], changed = line[:kept]+body, true
		}
	}
	return changed
}

// isForeignUnderline recognises reStructuredText's, whose tildes would open a fence.
func isForeignUnderline(line, above string) bool {
	return (line[0] == '~' || line[0] == '^') && above != "" && len(line) >= max(len(above)-1, 4) && strings.Trim(line, line[:1]) == ""
}

func nextIndent(lines []string) int {
	for _, line := range lines[:min(len(lines), 3)] {
		if line != "" {
			return indentOf(line)
		}
	}
	return 0
}

func isOrdered(s string) bool {
	rest := strings.TrimLeft(s, "0123456789")
	return len(rest) < len(s) && (strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") "))
}

// repairMarker mends the marker that starts a line: a typographic bullet, a
// tab after a bullet, or a heading with no space after its # signs.
func repairMarker(body string, indent int, isRelease func(string) bool) string {
	switch c := body[0]; {
	case c >= 0x80:
		for _, bullet := range []string{"•", "◦", "▪", "‣", "●", "·", "\uF0B7", "– ", "— ", "− "} {
			if rest, ok := strings.CutPrefix(body, bullet); ok {
				return "- " + strings.TrimLeft(rest, " \t")
			}
		}
	case (c == '-' || c == '*' || c == '+') && strings.HasPrefix(body[1:], "\t"):
		return body[:1] + " " + strings.TrimLeft(body[1:], " \t")
	case c == '#' && indent == 0:
		title := strings.TrimLeft(body, "#")
		level := len(body) - len(title)
		if title == "" || title[0] == ' ' || title[0] == '\t' || level > 6 {
			break
		}
		// A single # before a number is a pull request, and before a small letter a comment.
		if level > 1 || isRelease(title) || 'A' <= title[0] && title[0] <= 'Z' {
			return body[:level] + " " + title
		}
	}
	return body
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

func expandTabs(line string) string {
	if n := indentOf(line); n == len(line) || line[n] != '\t' {
		return line
	}
	body := strings.TrimLeft(line, " \t")
	width := 0
	for _, c := range line[:len(line)-len(body)] {
		if width++; c == '\t' {
			width = (width + 3) / 4 * 4
		}
	}
	return strings.Repeat(" ", width) + body
}

// removeCommonIndent undoes a wholly indented paste. The first line may have
// lost its indent, as it does when a selection starts at its first letter.
func removeCommonIndent(lines []string) (changed bool) {
	common, first, headings := -1, -1, false
	for i, line := range lines {
		indent := indentOf(line)
		switch {
		case line == "":
		case first < 0:
			first = i
		case indent == 0:
			return false
		default:
			if common < 0 || indent < common {
				common = indent
			}
			headings = headings || strings.HasPrefix(line[indent:], "## ")
		}
	}
	if first < 0 {
		return false
	}
	if own := indentOf(lines[first]); common < 0 || !headings && own < common {
		common = own
	}
	for i, line := range lines {
		lines[i] = dedent(line, common)
	}
	return common > 0
}

func blankFrontMatter(lines []string) (changed bool) {
	if len(lines) < 3 || lines[0] != "---" && lines[0] != "+++" {
		return false
	}
	if key := strings.IndexAny(lines[1], ":="); key < 1 || strings.Contains(strings.TrimSpace(lines[1][:key]), " ") {
		return false
	}
	end := slices.Index(lines[1:], lines[0])
	if end >= 0 {
		clear(lines[:end+2])
	}
	return end >= 0
}

// blankOuterFence unwraps a file that was copied together with the fence around it.
func blankOuterFence(lines []string) (changed bool) {
	last := len(lines) - 1
	for last > 0 && lines[last] == "" {
		last--
	}
	marker, language := Fence(lines[0])
	if last == 0 || marker == "" || lines[last] != marker || language != "md" && language != "markdown" && slices.Index(lines[1:], marker) != last-1 {
		return false
	}
	lines[0], lines[last] = "", ""
	return true
}
