package mdx

import (
	"regexp"
	"strings"
	"sync"
)

// tag is a component's opening or closing tag.
type tag struct {
	name string
	// attributes is the text between the name and the closing bracket.
	attributes           string
	closing, selfClosing bool
	// lines counts the lines that it spans, and after is what follows it on the last.
	lines int
	after string
}

var patterns = sync.OnceValue(func() (re struct{ name, attribute, empty, pair, statement *regexp.Regexp }) {
	re.name = regexp.MustCompile(`^</?([A-Z][\w.]*)(?:[\s/>]|$)`)
	re.attribute = regexp.MustCompile("([\\w-]+)=\\{?\\s*(?:\"([^\"]*)\"|'([^']*)'|`([^`]*)`)")
	re.empty = regexp.MustCompile(`<[A-Z][\w.]*(?:\s[^<>]*)?/>`)
	re.pair = regexp.MustCompile(`<[A-Z][\w.]*(?:\s[^<>]*)?>([^<]*)</[A-Z][\w.]*>`)
	re.statement = regexp.MustCompile(`^import\s+(?:['"{*]|\w+(?:,|\s+from\s))|` +
		`^export\s+(?:const|let|var|default|function|async|\{|\*)`)
	return re
})

// readTag reads the tag that text starts with, which may go on in the lines below.
func readTag(text string, below []string) (t tag, ok bool) {
	const mostLines = 20               // keeps the work linear where tags never end
	if !strings.HasPrefix(text, "<") { // spares most lines the pattern
		return t, false
	}
	name := patterns().name.FindStringSubmatchIndex(text)
	if name == nil {
		return t, false
	}
	t.name = text[name[2]:name[3]]
	t.closing = text[1] == '/'
	var scanner codeScanner
	rest := text[name[3]:]
	for t.lines = 1; ; t.lines++ {
		if end := scanner.find(rest, '>'); end >= 0 {
			t.attributes += rest[:end]
			t.selfClosing = strings.HasSuffix(t.attributes, "/")
			t.after = strings.TrimSpace(rest[end+1:])
			return t, true
		}
		if t.lines > min(len(below), mostLines) {
			return t, false
		}
		t.attributes += rest + " "
		rest = below[t.lines-1]
	}
}

// attribute returns the text of the first of the named attributes that t has.
func (t *tag) attribute(names ...string) string {
	all := patterns().attribute.FindAllStringSubmatch(t.attributes, -1)
	for _, name := range names {
		for _, found := range all {
			if found[1] == name {
				return strings.TrimSpace(found[2] + found[3] + found[4])
			}
		}
	}
	return ""
}

// codeScanner follows the strings and brackets of JavaScript from line to line.
type codeScanner struct {
	quote byte
	depth int
}

// find returns where want first stands outside all strings and brackets, or -1.
func (s *codeScanner) find(code string, want byte) int {
	for i := range len(code) {
		c := code[i]
		switch {
		case s.quote != 0:
			if c == s.quote {
				s.quote = 0
			}
		case c == want && s.depth == 0:
			return i
		case c == '"' || c == '\'' || c == '`':
			s.quote = c
		case c == '{' || c == '(':
			s.depth++
		case c == '}' || c == ')':
			s.depth--
		}
	}
	return -1
}

// dropInlineTags keeps the words of "<Badge>New</Badge>", and leaves code spans alone.
func dropInlineTags(text string) string {
	if !strings.Contains(text, "</") && !strings.Contains(text, "/>") {
		return text
	}
	parts := strings.Split(text, "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = patterns().empty.ReplaceAllString(parts[i], "")
		parts[i] = patterns().pair.ReplaceAllString(parts[i], "$1")
	}
	return strings.Join(parts, "`")
}
