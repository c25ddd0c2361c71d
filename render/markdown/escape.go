package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

var (
	escaper = strings.NewReplacer(
		`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", `\<`, "&", `\&`,
	)
	// harmlessTag matches the tags that a long table is full of.
	harmlessTag    = regexp.MustCompile(`^<(br ?/?|/?(b|code|kbd|details|summary))>`)
	bracketEscaper = strings.NewReplacer("[", `\[`, "]", `\]`, "<", `\<`)
)

// escape writes plain text as one line of Markdown.
func escape(text string) string { return escaper.Replace(report.OneLine(text)) }

func escapeBrackets(text string) string { return bracketEscaper.Replace(report.OneLine(text)) }

func escapeTags(text string) string { return strings.ReplaceAll(report.OneLine(text), "<", `\<`) }

// code writes text as a code span. A backtick would end the span, so it becomes an apostrophe.
func code(text string) string {
	text = report.OneLine(text)
	if text == "" {
		return ""
	}
	return "`" + strings.ReplaceAll(text, "`", "'") + "`"
}

// link returns the label alone if the address is unsafe, or has an odd bracket that would end the link early.
func link(label, address string) string {
	if report.WebURL(address) == "" || strings.Count(address, "(") != strings.Count(address, ")") {
		return label
	}
	return "[" + label + "](" + address + ")"
}

// inert escapes what a site would take for an HTML tag, such as <pod-name>.
// A bracket in code or around an address must stay as it is, and those are the
// ones whose escape would change the rendering.
func inert(markdown string) string {
	const mostTrials = 64 // each renders the whole text
	markdown = report.Clean(markdown)
	tags := tagOffsets(markdown)
	if len(tags) == 0 {
		return markdown
	}
	all := escapeAt(markdown, tags)
	if len(tags) > mostTrials {
		harmless := func(at int) bool { return harmlessTag.MatchString(markdown[at:]) }
		return escapeAt(markdown, slices.DeleteFunc(tags, harmless))
	}
	want := relnotes.HTML(markdown, "")
	if relnotes.HTML(all, "") == want {
		return all
	}
	var outside []int
	for _, at := range tags {
		if relnotes.HTML(escapeAt(markdown, []int{at}), "") == want {
			outside = append(outside, at)
		}
	}
	return escapeAt(markdown, outside)
}

// tagOffsets returns the offset of each "<" that is not escaped and could open a tag.
func tagOffsets(markdown string) []int {
	var offsets []int
	for i := 0; i+1 < len(markdown); i++ {
		switch {
		case markdown[i] == '\\':
			i++ // the next character is escaped
		case markdown[i] == '<' && startsTag(markdown[i+1]):
			offsets = append(offsets, i)
		}
	}
	return offsets
}

// startsTag reports whether HTML reads "<" and then c as markup: <a, </a, <!-- or <?.
func startsTag(c byte) bool {
	letter := ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z')
	return letter || c == '/' || c == '!' || c == '?'
}

// escapeAt puts a backslash before each of the offsets, which ascend.
func escapeAt(s string, offsets []int) string {
	var b strings.Builder
	copied := 0
	for _, at := range offsets {
		b.WriteString(s[copied:at] + `\`)
		copied = at
	}
	return b.String() + s[copied:]
}

// fenceOf returns the backticks or tildes that make a line a code fence.
func fenceOf(line string) string {
	line = strings.TrimLeft(line, " ")
	for _, mark := range []string{"`", "~"} {
		rest := strings.TrimLeft(line, mark)
		fence := line[:len(line)-len(rest)]
		codeSpan := mark == "`" && strings.Contains(rest, mark) // as in ```this```
		if len(fence) >= 3 && !codeSpan {
			return fence
		}
	}
	return ""
}

// contained keeps prose from reaching beyond its release: its headings stay
// below the sections, and a fence or a <details> that it leaves open is closed.
func contained(prose string) string {
	lines := strings.Split(prose, "\n")
	var openFence, fenceIndent string
	openDetails := 0
	for i, line := range lines {
		text := strings.TrimLeft(line, " ")
		indent := line[:len(line)-len(text)]
		fence := fenceOf(line)
		inCode := openFence != "" && (text == "" || strings.HasPrefix(line, fenceIndent))
		followsText := i > 0 && lines[i-1] != ""
		if !inCode && strings.HasPrefix(text, "<details") {
			openDetails++
		}
		if !inCode && openDetails > 0 && strings.Contains(text, "</details>") {
			openDetails--
		}
		switch {
		case inCode:
			if fence == text && strings.HasPrefix(fence, openFence) {
				openFence = ""
			}
		case fence != "":
			openFence, fenceIndent = fence, indent
		case isHighHeading(text):
			lines[i] = indent + "####" + strings.TrimLeft(text, "#")
		case followsText && isUnderline(text):
			lines[i] = "\n" + line // or it would make a heading of the line above
		}
	}
	if openFence != "" {
		lines = append(lines, fenceIndent+openFence)
	}
	return strings.Join(lines, "\n") + strings.Repeat("\n\n</details>", openDetails)
}

// isHighHeading reports whether text is a heading of level 1 to 3, those of projects, releases and sections.
func isHighHeading(text string) bool {
	title := strings.TrimLeft(text, "#")
	level := len(text) - len(title)
	if level < 1 || level > 3 {
		return false
	}
	return title == "" || title[0] == ' ' || title[0] == '\t'
}

// isUnderline reports whether text is a row of "=" or of "-".
func isUnderline(text string) bool {
	return text != "" && (strings.Trim(text, "=") == "" || strings.Trim(text, "-") == "")
}
