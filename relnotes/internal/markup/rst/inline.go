package rst

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/emit"
)

// longestSpan bounds the search for the end of inline markup, which keeps the time linear.
const longestSpan = 1000

// inline rewrites the markup within a paragraph. The result has no more lines than the text.
func (c *converter) inline(text string) string {
	var out strings.Builder
	for i := 0; i < len(text); {
		markdown, size := c.span(text[:i], text[i:])
		if size == 0 {
			markdown = text[i : i+1]
			size = 1
		}
		out.WriteString(markdown)
		i += size
	}
	return out.String()
}

// span rewrites the markup that starts s, and returns its size, which is 0 for plain text.
func (c *converter) span(before, s string) (markdown string, size int) {
	switch {
	case strings.HasPrefix(s, `\ `): // joins markup to a word
		return "", 2
	case s[0] == '\\' && len(s) > 1:
		return s[:2], 2
	case strings.HasPrefix(s, "``"):
		return literal(s)
	case s[0] == '`':
		return c.interpreted(s)
	case s[0] == ':':
		name, content, size := cutRole(s)
		if size == 0 {
			return "", 0
		}
		return role(name, content, standsApart(before, s[size:])), size
	case s[0] == '|':
		return c.substitution(s)
	case s[0] == '[':
		return footnoteMark(s)
	case isNameByte(s[0]):
		return c.word(s)
	}
	return "", 0
}

// enclosed returns what stands between the mark that starts s and the next such mark.
func enclosed(s, mark string) (content string, size int) {
	content, _, closed := strings.Cut(s[len(mark):min(len(s), longestSpan)], mark)
	if !closed || content == "" {
		return "", 0
	}
	return content, len(content) + 2*len(mark)
}

func literal(s string) (markdown string, size int) {
	content, size := enclosed(s, "``")
	if size == 0 {
		return "``", 2
	}
	// The last two of a run of backticks close the literal.
	for size < len(s) && s[size] == '`' {
		size++
	}
	return emit.Code(s[len("``"):max(size-len("``"), len(content))]), size
}

// interpreted rewrites text in single backticks: a link if underscores follow, and else code.
func (c *converter) interpreted(s string) (markdown string, size int) {
	content, size := enclosed(s, "`")
	if size == 0 {
		return "", 0
	}
	title, target := cutTarget(content)
	underscores := leadingUnderscores(s[size:])
	switch {
	case underscores == 0 && title != "" && target != "" && !strings.Contains(target, " "):
		return emit.Code(title), size
	case underscores == 0 && strings.HasPrefix(content, "~") && isName(content[1:]):
		return emit.Code(objectName(content)), size
	case underscores == 0:
		return emit.Code(content), size
	case isAlias(target):
		target = c.address(strings.TrimSuffix(target, "_"))
	case target == "" && underscores == 2:
		target = c.nextAnonymous()
	case target == "":
		target = c.address(title)
	case title == "":
		title = target
	case underscores == 1 && c.targets[key(title)] == "":
		c.targets[key(title)] = target // such a link defines its name too
	}
	return link(title, target), size + underscores
}

func leadingUnderscores(s string) int {
	s = s[:min(len(s), len("__"))]
	return len(s) - len(strings.TrimLeft(s, "_"))
}

// link keeps only the label of a link to a place in the document.
func link(label, address string) string {
	if address == "" {
		return emit.OneLine(label)
	}
	return emit.Link(label, address)
}

// cutTarget reads "title <target>". Without a target, all is the title; "List<int>" has none.
func cutTarget(content string) (title, target string) {
	at := strings.LastIndexByte(content, '<')
	if at < 0 || !strings.HasSuffix(content, ">") {
		return content, ""
	}
	title = strings.TrimRight(content[:at], " \n")
	target = content[at+1 : len(content)-1]
	touches := at > 0 && len(title) == at
	if touches && !strings.Contains(target, "://") {
		return content, ""
	}
	return title, target
}

// word copies a word or an address, or rewrites the link "name_".
func (c *converter) word(s string) (markdown string, size int) {
	if strings.HasPrefix(s, "http://") || strings.HasPrefix(s, "https://") {
		size = strings.IndexAny(s, " \n`")
		if size < 0 {
			size = len(s)
		}
		return s[:size], size
	}
	for size < len(s) && isNameByte(s[size]) {
		size++
	}
	word := strings.TrimRight(s[:size], ".-")
	if word == "" {
		return s[:size], size
	}
	name := strings.TrimRight(word, "_")
	var address string
	switch {
	case word[0] == '_': // Markdown would make "__init__" bold
		return strings.ReplaceAll(word, "_", `\_`), len(word)
	case word == name+"_":
		address = c.address(name)
	case word == name+"__" && !strings.Contains(name, "__"):
		address = c.nextAnonymous()
	}
	if address == "" {
		return strings.ReplaceAll(word, "__", `\_\_`), len(word)
	}
	return emit.Link(name, address), len(word)
}

// substitution rewrites "|name|", and "|name|_", which is a link too.
func (c *converter) substitution(s string) (markdown string, size int) {
	name, size := enclosed(s, "|")
	value, defined := c.substitutions[key(name)]
	if size == 0 || !defined || !c.budget.Spend(value) {
		return "", 0
	}
	// A value is read without substitutions, since it may name itself.
	all := c.substitutions
	c.substitutions = nil
	markdown = c.inline(value)
	c.substitutions = all
	underscores := leadingUnderscores(s[size:])
	if underscores > 0 && markdown != "" {
		markdown = link(markdown, c.address(name))
	}
	return markdown, size + underscores
}

// footnoteMark drops the underscore of "[1]_".
func footnoteMark(s string) (markdown string, size int) {
	const longest = 40
	label, _, found := strings.Cut(s[1:min(len(s), longest)], "]_")
	if !found || strings.ContainsAny(label, " \n`[") {
		return "", 0
	}
	return `\[` + label + "]", len(label) + len("[]_")
}

const digits = "0123456789"

func isNumber(s string) bool { return s != "" && strings.Trim(s, digits) == "" }

func isNameByte(b byte) bool {
	isLetter := ('a' <= b && b <= 'z') || ('A' <= b && b <= 'Z')
	return isLetter || strings.IndexByte(digits+"_.-", b) >= 0
}

// isName accepts the name of a role, a directive or an object, with its domain as in "py:meth".
func isName(s string) bool {
	for i := range len(s) {
		if !isNameByte(s[i]) && s[i] != ':' {
			return false
		}
	}
	return s != ""
}
