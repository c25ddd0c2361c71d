// Package inline works on the Markdown of a single note or heading: it gives
// its plain text and its safe HTML, and finds its links and code.
package inline

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
)

// longestLink bounds every look-ahead, which keeps all scans linear.
const longestLink = 2048

// Link reads the inline link that starts s and returns its length, or 0.
// The label may hold one level of brackets, and the target one of parentheses.
func Link(s string) (label, target string, size int) {
	s = s[:min(len(s), longestLink)]
	end := closing(s, '[', ']')
	if end < 0 {
		return "", "", 0
	}
	length := closing(s[end+1:], '(', ')')
	if length < 0 {
		return "", "", 0
	}
	target, _, _ = strings.Cut(strings.TrimSpace(s[end+2:end+1+length]), " ")
	return s[1:end], target, end + length + 2
}

// closing returns the index of the right byte that matches the left one at the
// start of s, or -1. One more pair may nest between them.
func closing(s string, left, right byte) int {
	if s == "" || s[0] != left {
		return -1
	}
	depth := 0
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case left:
			depth++
			if depth > 2 {
				return -1
			}
		case right:
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return -1
}

// CodeSpan reads the run of backticks that starts s. It returns the length of
// the code span that they open, or their own length and false.
func CodeSpan(s string) (size int, ok bool) {
	ticks := leadingTicks(s)
	window := s[:min(len(s), longestLink)]
	for i := ticks; i < len(window); {
		next := strings.IndexByte(window[i:], '`')
		if next < 0 || strings.Contains(window[i:i+next], "\n\n") {
			break
		}
		i += next
		run := leadingTicks(s[i:])
		i += run
		if run == ticks {
			return i, true
		}
	}
	return ticks, false
}

func leadingTicks(s string) int { return len(s) - len(strings.TrimLeft(s, "`")) }

// codeAt returns the length of the closed fence or code span that starts at i,
// or of the backticks there that open neither.
func codeAt(s string, i int) int {
	before := strings.TrimRight(s[:i], " ")
	if before == "" || strings.HasSuffix(before, "\n") {
		if size := fenceLength(s[i:]); size > 0 {
			return size
		}
	}
	if s[i] == '~' {
		return 1
	}
	size, _ := CodeSpan(s[i:])
	return size
}

// fenceLength returns the length of the fenced code that starts s, or only that
// of its marker if it is never closed, or 0 if no fence starts s.
func fenceLength(s string) int {
	line, rest, _ := strings.Cut(s, "\n")
	opener, _ := block.Fence(line)
	if opener == "" {
		return 0
	}
	for rest != "" {
		line, rest, _ = strings.Cut(rest, "\n")
		marker, info := block.Fence(line)
		if !strings.HasPrefix(marker, opener) {
			continue
		}
		if info != "" {
			break // another block opens, so this one was left open
		}
		return len(s) - len(rest)
	}
	return len(opener)
}

// Rewrite calls edit at each trigger byte of s that stands outside code. When
// edit returns a size above zero, its text replaces that many bytes.
func Rewrite(s string, trigger byte, edit func(at int) (text string, size int)) string {
	var out strings.Builder
	copied := 0
	for i := 0; i < len(s); {
		switch s[i] {
		case '\\':
			i += 2
		case '`', '~':
			i += codeAt(s, i)
		case trigger:
			text, size := edit(i)
			if size > 0 && text != s[i:i+size] { // what stays as it is needs no copy
				out.WriteString(s[copied:i])
				out.WriteString(text)
				copied = i + size
			}
			i += max(size, 1)
		default:
			i++
		}
	}
	if copied == 0 {
		return s
	}
	out.WriteString(s[copied:])
	return out.String()
}

// StripComments removes HTML comments.
func StripComments(s string) string {
	if !strings.Contains(s, "<!--") {
		return s
	}
	lastEnd := strings.LastIndex(s, "-->")
	return strings.TrimSpace(Rewrite(s, '<', func(at int) (string, int) {
		dashes := at + len("<!") // they may also be those of the end, as in "<!-->"
		if dashes > lastEnd || !strings.HasPrefix(s[at:], "<!--") {
			return "", 0
		}
		end := dashes + strings.Index(s[dashes:], "-->") + len("-->")
		return "", end - at
	}))
}

// TrimDangling drops the headings and the unclosed fence that end a note with
// nothing under them, as a pull request's template leaves them.
func TrimDangling(s string) string {
	for {
		lastLine := 0
		if strings.Contains(s, "\n") { // the search from the end is the slower one
			lastLine = strings.LastIndexByte(s, '\n') + 1
		}
		above, last := s[:lastLine], s[lastLine:]
		if last == "```" && strings.Count(s, "```")%2 == 1 {
			return strings.TrimSpace(above)
		}
		if !isTemplateHeading(last) {
			return s
		}
		s = strings.TrimSpace(above)
	}
}

// isTemplateHeading recognises "#### Docs", "**Docs:**" and "**Docs**:".
func isTemplateHeading(line string) bool {
	if strings.HasPrefix(line, "#### ") {
		return true
	}
	endsWithColon := strings.HasSuffix(line, ":**") || strings.HasSuffix(line, "**:")
	return endsWithColon && strings.HasPrefix(line, "**") && strings.Count(line, "**") == 2
}
