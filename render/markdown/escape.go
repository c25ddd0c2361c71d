package markdown

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

var (
	escaper        = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", `\<`, "&", `\&`)
	bracketEscaper = strings.NewReplacer("[", `\[`, "]", `\]`, "<", `\<`)
)

// escape writes plain text as one line of Markdown.
func escape(text string) string { return escaper.Replace(report.OneLine(text)) }

func escapeBrackets(text string) string { return bracketEscaper.Replace(report.OneLine(text)) }

func code(text string) string {
	if text = strings.ReplaceAll(report.OneLine(text), "`", "'"); text == "" {
		return ""
	}
	return "`" + text + "`"
}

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
	const mostTrials = 64
	markdown = report.Clean(markdown)
	var tags []int
	for i := 0; i+1 < len(markdown); i++ {
		if markdown[i] == '\\' {
			i++
		} else if next := markdown[i+1]; markdown[i] == '<' && (next == '/' || next == '!' || next == '?' || 'a' <= next|0x20 && next|0x20 <= 'z') {
			tags = append(tags, i)
		}
	}
	if len(tags) == 0 {
		return markdown
	}
	all := escapeAt(markdown, tags)
	if len(tags) > mostTrials {
		return all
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
		if rest := strings.TrimLeft(line, mark); len(line)-len(rest) >= 3 && (mark == "~" || !strings.Contains(rest, mark)) {
			return line[:len(line)-len(rest)]
		}
	}
	return ""
}

// contained keeps prose from reaching beyond its release: its headings stay
// below the sections, and a fence that it leaves open is closed.
func contained(prose string) string {
	lines := strings.Split(prose, "\n")
	open, indent := "", ""
	for i, line := range lines {
		text := strings.TrimLeft(line, " ")
		fence := fenceOf(line)
		switch title := strings.TrimLeft(text, "#"); {
		case open != "" && (text == "" || strings.HasPrefix(line, indent)):
			if strings.HasPrefix(fence, open) && fence == text {
				open = ""
			}
		case fence != "":
			open, indent = fence, line[:len(line)-len(text)]
		case title != text && len(text)-len(title) < 4 && (title == "" || title[0] == ' ' || title[0] == '\t'):
			lines[i] = line[:len(line)-len(text)] + "####" + title
		case i > 0 && lines[i-1] != "" && text != "" && (strings.Trim(text, "=") == "" || strings.Trim(text, "-") == ""):
			lines[i] = "\n" + line
		}
	}
	if open != "" {
		lines = append(lines, indent+open)
	}
	return strings.Join(lines, "\n")
}
