package block

import "strings"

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
	return len(line) - len(strings.TrimLeft(line, " \t-*+0123456789.)"))
}

func isBullet(s string) bool {
	return len(s) > 2 && (s[0] == '-' || s[0] == '*' || s[0] == '+') && s[1] == ' '
}

// isUnderline reports whether s could stand under a setext heading.
func isUnderline(s string) bool {
	return len(s) >= 3 && (s[0] == '=' || s[0] == '-') && strings.Trim(s, s[:1]) == ""
}

// atxTitle returns the text of a heading that starts with # signs.
func atxTitle(line string) (string, bool) {
	rest := strings.TrimLeft(line, "#")
	if level := len(line) - len(rest); level == 0 || level > 6 || rest != "" && rest[0] != ' ' && rest[0] != '\t' {
		return "", false
	}
	if open := strings.TrimRight(rest, "#"); strings.HasSuffix(open, " ") {
		rest = open
	}
	return strings.TrimSpace(rest), true
}

// Fence splits a line that opens or closes a code fence into its run of
// backticks or tildes and its info string.
func Fence(line string) (marker, info string) {
	line = line[indentOf(line):]
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return "", ""
	}
	info = strings.TrimLeft(line, line[:1])
	if line[0] == '`' && strings.Contains(info, "`") {
		return "", ""
	}
	return line[:len(line)-len(info)], strings.TrimSpace(info)
}
