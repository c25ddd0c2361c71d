package asciidoc

import (
	"regexp"
	"strings"
	"sync"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/emit"
)

// longestSpan bounds the search for the end of inline markup, which keeps the time linear.
const longestSpan = 1000

var attributeUse = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\?\{[\w-]+\}`) })

// expand puts each attribute's value in the place of its name. An unknown name stays, as in Asciidoctor.
func (c *converter) expand(text string) string {
	if !strings.Contains(text, "{") {
		return text
	}
	return attributeUse().ReplaceAllStringFunc(text, func(use string) string {
		if use[0] == '\\' {
			return use[1:]
		}
		value, defined := c.attributes[strings.ToLower(strings.Trim(use, "{}"))]
		if !defined || !c.budget.Spend(value) {
			return use
		}
		return value
	})
}

// inline rewrites the markup within a line.
func (c *converter) inline(text string) string {
	text = c.expand(strings.TrimSuffix(text, " +"))
	var out strings.Builder
	for i := 0; i < len(text); {
		startsWord := i == 0 || !inWord(text[i-1])
		markdown, size := span(text[i:min(len(text), i+longestSpan)], startsWord)
		if size == 0 {
			markdown = text[i : i+1]
			size = 1
		}
		out.WriteString(markdown)
		i += size
	}
	return strings.TrimSpace(out.String())
}

// span rewrites the markup that starts s, and returns its size, which is 0 for plain text.
func span(s string, startsWord bool) (markdown string, size int) {
	switch {
	case s[0] == '\\' && len(s) > 1:
		return s[:2], 2
	case strings.HasPrefix(s, "[["): // an anchor
		_, size = enclosed(s, "[[", "]]")
		return "", size
	case strings.HasPrefix(s, "<<"):
		content, size := enclosed(s, "<<", ">>")
		return strings.TrimSpace(content[strings.IndexByte(content, ',')+1:]), size
	case strings.HasPrefix(s, "``"):
		content, size := enclosed(s, "``", "``")
		return emit.Code(unpassed(content)), size
	case s[0] == '`':
		content, size := enclosed(s, "`", "`")
		return emit.Code(unpassed(content)), size
	case strings.HasPrefix(s, "**"): // bold, as in Markdown
		return "**", 2
	case !startsWord:
		return "", 0
	case strings.HasPrefix(s, "[."): // a role, as in "[.path]_mill.conf_"
		_, size = enclosed(s, "[.", "]")
		if size == 0 || !strings.ContainsAny(s[size:min(len(s), size+1)], "_*`#") {
			return "", 0
		}
		return "", size
	case s[0] == '*' || s[0] == '+':
		return quoted(s)
	}
	return inlineMacro(s)
}

func enclosed(s, open, closing string) (content string, size int) {
	content, _, closed := strings.Cut(s[len(open):], closing)
	if !closed || content == "" {
		return "", 0
	}
	return content, len(open) + len(content) + len(closing)
}

// unpassed removes the plus signs of "`+text+`", which only keep markup out.
func unpassed(content string) string {
	for len(content) > 2 && content[0] == '+' && strings.HasSuffix(content, "+") {
		content = content[1 : len(content)-1]
	}
	return content
}

// quoted rewrites "*bold*" and "+literal+". Marks that touch no text, as in "2 * 3 * 4", are none.
func quoted(s string) (markdown string, size int) {
	mark := s[:1]
	content, size := enclosed(s, mark, mark)
	endsInWord := size < len(s) && inWord(s[size])
	if size == 0 || endsInWord || strings.TrimSpace(content) != content {
		return "", 0
	}
	if mark == "+" {
		return emit.Code(content), size
	}
	return "**" + content + "**", size
}

// inlineMacro rewrites "name:target[text]", of which an address with a label is one.
func inlineMacro(s string) (markdown string, size int) {
	const longestName = len("footnote:")
	name, _, found := strings.Cut(s[:min(len(s), longestName)], ":")
	if !found {
		return "", 0
	}
	open := strings.IndexAny(s, " [")
	if open <= len(name) || s[open] != '[' {
		return "", 0
	}
	length := strings.IndexByte(strings.ReplaceAll(s[open:], `\]`, "  "), ']')
	if length < 0 {
		return "", 0
	}
	target, text := s[len(name)+1:open], s[open+1:open+length]
	size = open + length + 1
	switch name {
	case "http", "https", "ftp", "mailto":
		return link(s[:open], text), size
	case "link":
		return link(unpassed(target), text), size
	case "xref":
		if text == "" {
			return target, size
		}
		return text, size
	case "footnote":
		return " (" + text + ")", size
	case "kbd", "btn", "pass":
		return emit.Code(text), size
	case "menu":
		return target + " > " + text, size
	case "image", "icon", "anchor":
		return "", size
	case "issue":
		return "issue #" + target, size
	case "pr", "pull":
		return "PR #" + target, size
	}
	return "", 0
}

// link drops what follows a label to say how the link opens: "^" and ",window=_blank".
func link(address, text string) string {
	address = strings.ReplaceAll(address, `\`, "") // "v1\...v2" keeps its dots
	if strings.Contains(text, "=") {
		text, _, _ = strings.Cut(text, ",")
	}
	text = strings.Trim(strings.TrimSuffix(text, "^"), `"`)
	if text == "" {
		text = address
	}
	return emit.Link(text, address)
}

func inWord(b byte) bool {
	isLetter := ('a' <= b && b <= 'z') || ('A' <= b && b <= 'Z')
	return isLetter || ('0' <= b && b <= '9') || b == '+'
}
