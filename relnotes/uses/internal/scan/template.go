package scan

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/names"
)

// placeholder starts what stands for a template's value, as it does a shell's variable.
const placeholder = "$"

var controlWords = names.SetOf("if else end range with define block")

// withoutActions takes the actions of Helm and Jinja out of a text, and keeps its lines. One that
// gives a value becomes a placeholder with its first word in it, as in $kubectl.
// Each action that is no comment is handed to found, with the number of lines before it.
func withoutActions(text string, found func(action string, lines int)) string {
	if !strings.Contains(text, "{{") && !strings.Contains(text, "{%") {
		return text
	}
	var out strings.Builder
	out.Grow(len(text))
	unclosed := map[string]bool{}
	lines := 0
	for {
		start := strings.IndexByte(text, '{')
		if start < 0 || start+1 == len(text) {
			break
		}
		closer := closerOf(text[start:])
		length := -1
		if closer != "" && !unclosed[closer] {
			length = strings.Index(text[start+len("{{"):], closer)
			unclosed[closer] = length < 0
		}
		lines += strings.Count(text[:start], "\n")
		if length < 0 {
			out.WriteString(text[:start+1])
			text = text[start+1:]
			continue
		}
		action := text[start+len("{{"):][:length]
		before, after := text[:start], text[start+len("{{")+length+len(closer):]
		out.WriteString(before)
		if closer == "}}" && (!startsLine(out.String()) || !endsLine(after)) {
			out.WriteString(standIn(action))
		}
		if closer == "}}" {
			found(action, lines)
		}
		within := strings.Count(action, "\n")
		out.WriteString(strings.Repeat("\n", within))
		lines += within
		text = after
	}
	out.WriteString(text)
	return out.String()
}

// offeredAPIs notes the API versions that an action may print. A chart's helper chooses them far from their kinds.
func (s *Scanner) offeredAPIs(action string, line int) {
	first, _, _ := strings.Cut(strings.TrimLeft(action, "- "), " ")
	if controlWords[first] || !strings.Contains(action, "/v") {
		return
	}
	for part := range strings.SplitSeq(action, `"`) {
		if strings.Contains(part, "/v") {
			s.seeAs(part, hit{Sighting{Role: API, Text: part, Doubtful: true}, nil, nil, line})
		}
	}
}

// closerOf returns what ends the action that a text starts with, or "".
func closerOf(text string) string {
	switch {
	case strings.HasPrefix(text, "{{/*") || strings.HasPrefix(text, "{{- /*") || strings.HasPrefix(text, "{{-/*"):
		return "*/"
	case text[1] == '{':
		return "}}"
	case text[1] == '%':
		return "%}"
	case strings.HasPrefix(text, "{# "):
		return "#}"
	}
	return ""
}

func startsLine(before string) bool {
	before = strings.TrimRight(before, " \t")
	return before == "" || strings.HasSuffix(before, "\n")
}

func endsLine(after string) bool {
	after = strings.TrimLeft(after, " \t\r")
	return after == "" || after[0] == '\n'
}

func standIn(action string) string {
	words := strings.Fields(strings.Trim(action, "- "))
	if len(words) == 0 || controlWords[words[0]] {
		return " "
	}
	name := strings.Map(func(r rune) rune {
		if r < 0x80 && names.IsWordByte(byte(r)) {
			return r
		}
		return '_'
	}, words[0])
	return placeholder + name
}
