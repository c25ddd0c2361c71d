package scan

import "strings"

// shellLexer cuts a script into commands and words.
type shellLexer struct {
	text string
	line int
	// heredoc is the word that ends the text which follows this line, and heredocFile the file that it goes to.
	heredoc, heredocFile string
	// unended counts the searches for such a word that failed. Each went through all the rest.
	unended int
}

func (l *shellLexer) skip(length int) string {
	passed := l.text[:min(length, len(l.text))]
	l.line += strings.Count(passed, "\n")
	l.text = l.text[len(passed):]
	return passed
}

// command returns the next command's words, and the mark that ended it.
func (l *shellLexer) command() (words []word, end byte) {
	for l.text != "" {
		switch c := l.text[0]; {
		case c == ' ' || c == '\t' || c == '\r':
			l.text = l.text[1:]
		case strings.HasPrefix(l.text, "\\\n") || strings.HasPrefix(l.text, "\\\r\n"):
			l.skip(strings.IndexByte(l.text, '\n') + 1)
		case c == '#':
			comment, _, _ := strings.Cut(l.text, "\n")
			l.skip(len(comment))
		case strings.IndexByte("\n;|&()`", c) >= 0:
			l.skip(1)
			return words, c
		case c == '<' || c == '>':
			l.redirect()
		default:
			words = append(words, l.word())
		}
	}
	return words, 0
}

func (l *shellLexer) redirect() {
	const mostUnended = 16
	mark := l.skip(len(l.text) - len(strings.TrimLeft(l.text, "<>-&")))
	l.text = strings.TrimLeft(l.text, " ")
	target := l.word().text
	switch mark {
	case "<<", "<<-":
		if l.unended < mostUnended {
			l.heredoc = target
		}
	case ">", ">>":
		l.heredocFile = target
	}
}

// heredocBody passes the text up to the line that ends it.
func (l *shellLexer) heredocBody() string {
	c := cursor{text: l.text}
	body := c.while(func(line string) bool { return strings.TrimSpace(line) != l.heredoc })
	if c.done() {
		body = "" // that was a shift, as in $((1 << n))
		l.unended++
	} else {
		c.next()
		l.skip(c.at)
	}
	l.heredoc, l.heredocFile = "", ""
	return body
}

// word reads up to a space or a mark that stands outside of quotes.
func (l *shellLexer) word() word {
	const stops = " \t\r\n;|&()`<>\"'\\$"
	w := word{line: l.line}
	var parts []string
	for l.text != "" {
		switch c := l.text[0]; {
		case c == '"' || c == '\'':
			quoted := l.text[:endOfString(l.text)]
			// An apostrophe in prose opens nothing.
			if len(quoted) == len(l.text) && !strings.HasSuffix(quoted[1:], quoted[:1]) {
				quoted = quoted[:1]
			}
			parts = append(parts, unquoted(l.skip(len(quoted))))
		case c == '\\' && len(l.text) > 1 && l.text[1] != '\n' && l.text[1] != '\r':
			parts = append(parts, l.skip(len(`\x`))[1:])
		case c == '$':
			parts = append(parts, l.skip(variableLength(l.text)))
		case strings.IndexByte(stops, c) >= 0:
			if c == '\\' && len(parts) == 0 {
				l.skip(1)
			}
			w.text = strings.Join(parts, "")
			return w
		default:
			length := strings.IndexAny(l.text, stops)
			if length < 0 {
				length = len(l.text)
			}
			parts = append(parts, l.skip(length))
		}
	}
	w.text = strings.Join(parts, "")
	return w
}

// variableLength keeps make's $(NAME) in its word, but not the command in $(name args).
func variableLength(text string) int {
	const longest = 64
	name, _, closed := strings.Cut(text[:min(len(text), longest)], ")")
	if closed && strings.HasPrefix(name, "$(") && isVariable(name[len("$("):]) {
		return len(name) + 1
	}
	return 1
}
