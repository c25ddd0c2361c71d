package scan

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/names"
)

// promQL notes the series and functions of a query, and nothing within its braces.
func (s *Scanner) promQL(at *node, text string, line int) {
	inLabels := false
	for text != "" {
		length := 1
		switch c := text[0]; {
		case c == '#':
			comment, _, _ := strings.Cut(text, "\n")
			length = len(comment)
		case inLabels && (c == '"' || c == '\''):
			length = endOfString(text)
		case c == '{' || c == '}':
			inLabels = c == '{'
		case names.IsWordByte(c):
			for length < len(text) && (names.IsWordByte(text[length]) || text[length] == ':') {
				length++
			}
			if !inLabels {
				s.metric(at, text[:length], line)
			}
		}
		line += strings.Count(text[:length], "\n")
		text = text[length:]
	}
}

// metric notes a series also by its histogram's name, and by its name without a prefix, as notes often write it.
func (s *Scanner) metric(at *node, name string, line int) {
	const leastJoints = 1
	if !strings.Contains(name, "_") {
		return
	}
	for _, ending := range []string{"", "_bucket", "_sum", "_count"} {
		base, ends := strings.CutSuffix(name, ending)
		if !ends {
			continue
		}
		h := hit{Sighting{Role: Metric, Text: base}, at, nil, line}
		s.seeAs(base, h)
		for tail := base; strings.Count(tail, "_") > leastJoints; {
			_, tail, _ = strings.Cut(tail, "_")
			s.seeAs(tail, h)
		}
	}
}

// source notes the words of code in a language that is not understood, less what looks like a comment.
func (s *Scanner) source(text string, line int) {
	for text != "" {
		length := commentLength(text)
		if length == 0 {
			length = 1
			if names.IsWordByte(text[0]) {
				length = s.chain(text, line)
			}
		}
		line += strings.Count(text[:length], "\n")
		text = text[length:]
	}
}

// commentMarks holds what opens each kind of comment, and what closes it.
var commentMarks = [][2]string{
	{"# ", "\n"}, {"//", "\n"}, {"-- ", "\n"},
	{"/* ", "*/"}, {"/**", "*/"}, {"/*\n", "*/"},
	{`"""`, `"""`}, {"<!--", "-->"},
}

// commentLength returns that of the comment or docstring that a text starts with, or 0.
func commentLength(text string) int {
	switch text[0] {
	case '#', '/', '"', '<', '-', ':':
	default:
		return 0
	}
	if strings.HasPrefix(text, "://") {
		return len("://")
	}
	for _, marks := range commentMarks {
		if rest, starts := strings.CutPrefix(text, marks[0]); starts {
			body, _, _ := strings.Cut(rest, marks[1])
			return min(len(text), len(marks[0])+len(body)+len(marks[1]))
		}
	}
	return 0
}

// chain notes a name such as mill.press.max_crates or max-crates, and each of its parts. It returns its length.
func (s *Scanner) chain(text string, line int) int {
	for start := 0; ; {
		length := start
		for length < len(text) && names.IsWordByte(text[length]) {
			length++
		}
		s.see(Word, text[start:length], nil, line)
		isJoint := length+1 < len(text) && strings.IndexByte(".-/", text[length]) >= 0
		if !isJoint || !names.IsWordByte(text[length+1]) {
			if start > 0 {
				s.see(Word, text[:length], nil, line)
			}
			return length
		}
		start = length + 1
	}
}
