package message

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/plaintext"
)

// Markdown returns the title and the details as one note that reads as they were
// written. Only code, bold and lists are markup, since people mean those.
func (c *Change) Markdown() string {
	paragraphs := []string{escape(c.Title)}
	for _, passage := range c.Details {
		paragraphs = append(paragraphs, escapePassage(passage))
	}
	return strings.TrimSpace(strings.Join(paragraphs, "\n\n"))
}

func escapePassage(passage string) string {
	const fence = "```"
	lines := strings.Split(passage, "\n")
	inCode := false
	for i, line := range lines {
		trimmed := strings.TrimSpace(line)
		marker := patterns().bullet.FindString(line)
		switch {
		case strings.HasPrefix(trimmed, fence) && strings.Count(trimmed, "`") == len(fence):
			inCode = !inCode
			lines[i] = trimmed
		case inCode:
			// The longer fence of another sample would close this one.
			if strings.HasPrefix(trimmed, fence) {
				lines[i] = "    " + trimmed
			}
		case marker != "":
			lines[i] = "- " + escape(line[len(marker):])
		default:
			lines[i] = escape(trimmed)
		}
	}
	if inCode {
		lines = append(lines, fence)
	}
	return strings.Join(lines, "\n")
}

var (
	emphasis = strings.NewReplacer("`", "", "**", "")
	allMarks = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`,
		"<", `\<`, ">", `\>`, "&", "&amp;", "~", `\~`, "|", `\|`, "#", `\#`, "-", `\-`, "+", `\+`, "=", `\=`)
)

// escape keeps a line from being read as markup. It escapes sparingly where that
// loses no character, since the rules for "[BUGFIX]" and "#12" look at the Markdown.
func escape(line string) string {
	sparing := plaintext.Escape(line)
	isWhole := emphasis.Replace(inline.Text(sparing)) == emphasis.Replace(line)
	if isWhole && !strings.Contains(line, "<!--") && !strings.Contains(line, "]:") {
		return sparing
	}
	return allMarks.Replace(line)
}
