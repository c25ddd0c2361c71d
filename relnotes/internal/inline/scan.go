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
			if depth++; depth > 2 {
				return -1
			}
		case right:
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

// CodeSpan reads the run of backticks that starts s. It returns the length of
// the code span that they open, or their own length and false.
func CodeSpan(s string) (size int, ok bool) {
	ticks := len(s) - len(strings.TrimLeft(s, "`"))
	window := s[:min(len(s), longestLink)]
	for i := ticks; i < len(window); {
		next := strings.IndexByte(window[i:], '`')
		if next < 0 || strings.Contains(window[i:i+next], "\n\n") {
			break
		}
		i += next
		run := len(s[i:]) - len(strings.TrimLeft(s[i:], "`"))
		if i += run; run == ticks {
			return i, true
		}
	}
	return ticks, false
}

// codeAt returns the length of the closed fence or code span that starts at i,
// or of the backticks there that open neither.
func codeAt(s string, i int) int {
	lineStart := len(strings.TrimRight(s[:i], " "))
	if rest := s[i:]; (lineStart == 0 || s[lineStart-1] == '\n') && len(rest) > 3 && rest[1] == rest[0] && rest[2] == rest[0] {
		first, rest, _ := strings.Cut(rest, "\n")
		if opener, _ := block.Fence(first); opener != "" {
			for rest != "" {
				var line string
				line, rest, _ = strings.Cut(rest, "\n")
				if marker, info := block.Fence(line); strings.HasPrefix(marker, opener) {
					if info != "" {
						break
					}
					return len(s) - i - len(rest)
				}
			}
			return len(opener)
		}
	}
	if s[i] == '~' {
		return 1
	}
	size, _ := CodeSpan(s[i:])
	return size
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
			if size > 0 {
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

// ResolveLinks turns reference links into inline links, so that a note keeps
// its links when it leaves its file.
func ResolveLinks(s string, links map[string]string) string {
	if len(links) == 0 || !strings.Contains(s, "[") {
		return s
	}
	return Rewrite(s, '[', func(at int) (string, int) {
		rest := s[at:min(len(s), at+longestLink)]
		if _, _, size := Link(rest); size > 0 {
			return rest[:size], size
		}
		size := closing(rest, '[', ']') + 1
		if size == 0 {
			return "", 0
		}
		label := rest[:size]
		name := label[1 : size-1]
		if second := closing(rest[size:], '[', ']'); second > 0 {
			if second > 1 {
				name = rest[size+1 : size+second]
			}
			size += second + 1
		}
		target, ok := links[strings.ToLower(name)]
		if !ok {
			return "", 0
		}
		return label + "(" + target + ")", size
	})
}

// StripComments removes HTML comments.
func StripComments(s string) string {
	if !strings.Contains(s, "<!--") {
		return s
	}
	lastEnd := strings.LastIndex(s, "-->")
	return strings.TrimSpace(Rewrite(s, '<', func(at int) (string, int) {
		if at+2 > lastEnd || !strings.HasPrefix(s[at:], "<!--") {
			return "", 0
		}
		return "", strings.Index(s[at+2:], "-->") + len("<!-->")
	}))
}

// TrimDangling drops the headings and the unclosed fence that end a note with
// nothing under them, as a pull request's template leaves them.
func TrimDangling(s string) string {
	for {
		at := strings.LastIndexByte(s, '\n')
		last := s[at+1:]
		label := strings.HasPrefix(last, "#### ") || strings.HasPrefix(last, "**") && (strings.HasSuffix(last, ":**") || strings.HasSuffix(last, "**:")) && strings.Count(last, "**") == 2
		if last != "```" && !label || last == "```" && strings.Count(s, "```")%2 == 0 {
			return s
		}
		s = strings.TrimSpace(s[:at+1])
		if last == "```" {
			return s
		}
	}
}
