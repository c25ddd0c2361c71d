package block

import "strings"

// deepestHeading is the most # signs that a heading may have.
const deepestHeading = 6

// touchesMarker reports whether the text after a marker starts without the space that Markdown asks for.
func touchesMarker(rest string) bool { return rest != "" && rest[0] != ' ' && rest[0] != '\t' }

func indentOf(line string) int {
	n := 0
	for n < len(line) && line[n] == ' ' {
		n++
	}
	return n
}

func dedent(line string, by int) string { return line[min(by, indentOf(line)):] }

// markerEnd returns where the list markers that open a line end.
func markerEnd(line string) int {
	return len(line) - len(strings.TrimLeftFunc(line, inMarker))
}

func inMarker(r rune) bool {
	switch r {
	case ' ', '\t', '-', '*', '+', '.', ')':
		return true
	}
	return '0' <= r && r <= '9'
}

func isBulletMark(c byte) bool { return c == '-' || c == '*' || c == '+' }

func isBullet(s string) bool { return len(s) > 2 && isBulletMark(s[0]) && s[1] == ' ' }

// isOrdered reports whether s starts like "1. " or "1) ".
func isOrdered(s string) bool {
	rest := strings.TrimLeft(s, "0123456789")
	return len(rest) < len(s) && (strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") "))
}

// isUnderlined reports whether an underline follows the line at.
func isUnderlined(lines []string, at int) bool {
	return at+1 < len(lines) && isUnderline(lines[at+1])
}

// isUnderline reports whether s could stand under a setext heading.
func isUnderline(s string) bool {
	return len(s) >= 3 && (s[0] == '=' || s[0] == '-') && strings.Trim(s, s[:1]) == ""
}

// atxTitle returns the text of a heading that starts with # signs.
func atxTitle(line string) (string, bool) {
	rest := strings.TrimLeft(line, "#")
	level := len(line) - len(rest)
	if level == 0 || level > deepestHeading || touchesMarker(rest) {
		return "", false
	}
	// Closing signs count as such only after a space, so "C#" keeps its own.
	unclosed := strings.TrimRight(rest, "#")
	if strings.HasSuffix(unclosed, " ") {
		rest = unclosed
	}
	return strings.TrimSpace(rest), true
}

// isMarkdown reports whether a fence's info string says that it quotes Markdown.
func isMarkdown(info string) bool { return info == "md" || info == "markdown" }

// Fence splits a line that opens or closes a code fence into its run of
// backticks or tildes and its info string.
func Fence(line string) (marker, info string) {
	line = line[indentOf(line):]
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return "", ""
	}
	info = strings.TrimLeft(line, line[:1])
	if line[0] == '`' && strings.Contains(info, "`") { // a code span
		return "", ""
	}
	return line[:len(line)-len(info)], strings.TrimSpace(info)
}
