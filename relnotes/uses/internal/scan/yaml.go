package scan

import "strings"

// cursor goes through a text line by line.
type cursor struct {
	text string
	// at is where the next line starts, and line is the number of the last one.
	at, line int
}

func (c *cursor) done() bool { return c.at >= len(c.text) }

// next returns a line without its end.
func (c *cursor) next() string {
	line, _, _ := strings.Cut(c.text[c.at:], "\n")
	c.at = min(len(c.text), c.at+len(line)+1)
	c.line++
	return strings.TrimRight(line, "\r")
}

// while passes the lines that pass a test, and returns them.
func (c *cursor) while(test func(line string) bool) string {
	start := c.at
	for ahead := *c; !ahead.done() && test(ahead.next()); {
		*c = ahead
	}
	return c.text[start:c.at]
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// level is a key or an item that later lines may stand under.
type level struct {
	indent int
	node   *node
}

// yaml goes by indentation alone, so a line that a template has mangled spoils only itself.
func (s *Scanner) yaml(root *node, text string, firstLine int) {
	c := &cursor{text: text, line: firstLine - 1}
	newDocument := func() []level { return []level{{-1, &node{parent: root}}} }
	open := newDocument()
	for !c.done() {
		line := c.next()
		indent := indentOf(line)
		rest := line[indent:]
		if rest == "" || rest[0] == '#' {
			continue
		}
		if strings.HasPrefix(rest, "---") {
			open = newDocument()
			continue
		}
		for rest == "-" || strings.HasPrefix(rest, "- ") {
			// A list may stand level with its key.
			for top := open[len(open)-1]; top.indent > indent || (top.indent == indent && top.node.key == ""); {
				open = open[:len(open)-1]
				top = open[len(open)-1]
			}
			open = open[:min(len(open), deepestNesting)]
			open = append(open, level{indent, open[len(open)-1].node.child("")})
			width := 1 + indentOf(rest[1:])
			indent, rest = indent+width, rest[width:]
		}
		for open[len(open)-1].indent >= indent {
			open = open[:len(open)-1]
		}
		if key, value, isKey := cutKey(withoutProperties(rest)); isKey {
			open = append(open, level{indent, s.key(open[len(open)-1].node, key, c.line)})
			rest = value
		}
		s.yamlValue(c, open[len(open)-1], withoutProperties(rest))
	}
}

// cutKey parts "key: value".
func cutKey(text string) (key, value string, isKey bool) {
	if text == "" || strings.IndexByte("[{#|>", text[0]) >= 0 {
		return "", "", false
	}
	from := 0
	if text[0] == '"' || text[0] == '\'' {
		from = endOfString(text)
	}
	colon := strings.Index(text[from:], ": ")
	if colon < 0 && strings.HasSuffix(text[from:], ":") {
		colon = len(text) - from - 1
	}
	if colon < 0 || (from > 0 && colon > 1) || strings.Contains(text[:from+colon], " #") {
		return "", "", false
	}
	return unquoted(text[:from+colon]), strings.TrimSpace(text[from+colon+1:]), from+colon > 0
}

// endOfString returns the place after the quotes that a text starts with, or its end.
func endOfString(text string) int {
	for i := 1; i < len(text); i++ {
		if text[i] == text[0] {
			return i + 1
		}
		if text[i] == '\\' && text[0] == '"' {
			i++
		}
	}
	return len(text)
}

// withoutProperties drops an anchor or a tag.
func withoutProperties(text string) string {
	for text != "" && (text[0] == '&' || text[0] == '!') {
		_, text, _ = strings.Cut(text, " ")
	}
	return text
}

func withoutComment(text string) string {
	text, _, _ = strings.Cut(text, " #")
	return strings.TrimSpace(text)
}

// yamlValue reads a value that starts on the cursor's line, with the deeper lines that continue it.
func (s *Scanner) yamlValue(c *cursor, at level, first string) {
	if first == "" || first[0] == '#' || first[0] == '*' {
		return
	}
	line := c.line
	isDeeper := func(next string) bool {
		indent := indentOf(next)
		closes := indent < len(next) && (next[indent] == ']' || next[indent] == '}')
		return indent == len(next) || indent > at.indent || (closes && (first[0] == '[' || first[0] == '{'))
	}
	switch first[0] {
	case '|':
		s.value(at.node, c.while(isDeeper), line+1)
	case '>':
		s.folding(at.node, c.while(isDeeper), line+1)
	case '[', '{':
		if strings.Count(first, "[")+strings.Count(first, "{") > strings.Count(first, "]")+strings.Count(first, "}") {
			first += "\n" + c.while(isDeeper)
		}
		s.braces(at.node, first, line, true)
	case '"', '\'':
		if !strings.Contains(first[1:], first[:1]) || strings.HasSuffix(first, `\`) {
			first += "\n" + c.while(isDeeper)
		}
		s.escaped(at.node, unquoted(first[:endOfString(first)]), line)
	default:
		// A deeper key after a value is a template's doing, and no part of the value.
		more := c.while(func(next string) bool {
			rest := strings.TrimSpace(next)
			_, _, isKey := cutKey(rest)
			isDeeper := at.indent >= 0 && indentOf(next) > at.indent
			isText := rest != "" && rest[0] != '#' && !strings.HasPrefix(rest, "- ")
			return isDeeper && isText && !isKey
		})
		if more == "" {
			s.value(at.node, withoutComment(first), line)
		} else {
			s.folding(at.node, first+"\n"+more, line)
		}
	}
}

// folding reads a value whose line breaks are only spaces.
func (s *Scanner) folding(at *node, text string, line int) {
	key := strings.ToLower(at.field().key)
	if commandKeys[key] || holdsFlags(key) || strings.HasPrefix(strings.TrimSpace(text), "--") {
		if !at.muted {
			s.shell(at, strings.ReplaceAll(strings.ReplaceAll(text, "\r", ""), "\n", " \\\n"), line)
		}
		return
	}
	s.value(at, text, line)
}
