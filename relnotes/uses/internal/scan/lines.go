package scan

import "strings"

// lines reads "key = value" and "key value", under [sections] or within braces.
func (s *Scanner) lines(root *node, text string, firstLine int) {
	c := &cursor{text: text, line: firstLine - 1}
	in := root
	for !c.done() {
		line := strings.TrimSpace(c.next())
		switch {
		case line == "" || line[0] == '#' || line[0] == ';' || strings.HasPrefix(line, "//"):
		case line[0] == '[':
			in = s.section(root, line, c.line)
		case line[0] == '}':
			if in != root {
				in = in.parent
			}
		case strings.HasPrefix(line, "--"):
			s.shell(in, line, c.line)
		default:
			key, value := cutSetting(strings.TrimPrefix(line, "export "))
			own := s.key(in, key, c.line)
			if strings.HasSuffix(line, "{") && !strings.Contains(line, "=") {
				in = own
			} else {
				s.setting(c, root, own, value)
			}
		}
	}
}

// section returns the node of [mill."north.wing".press].
func (s *Scanner) section(root *node, line string, number int) *node {
	name, _, _ := strings.Cut(strings.TrimLeft(line, "["), "]")
	in := root
	for name = strings.TrimSpace(name); name != ""; name = strings.TrimLeft(name, ". ") {
		length := strings.IndexAny(name, ". ")
		if name[0] == '"' || name[0] == '\'' {
			length = endOfString(name)
		} else if length < 0 {
			length = len(name)
		}
		in = s.key(in, unquoted(name[:length]), number)
		name = name[length:]
	}
	return in
}

func cutSetting(line string) (key, value string) {
	end := strings.IndexAny(line, "=: \t")
	if line[0] == '"' {
		end = endOfString(line)
	}
	if end < 0 {
		return strings.TrimSuffix(line, ";"), ""
	}
	value = strings.TrimSpace(line[end:])
	if value != "" && (value[0] == '=' || value[0] == ':') {
		value = strings.TrimSpace(value[1:])
	}
	return unquoted(line[:end]), value
}

// setting reads a value that starts on the cursor's line.
func (s *Scanner) setting(c *cursor, root, own *node, value string) {
	line := c.line
	if value == "" || own.muted {
		return
	}
	value = withContinuation(c, value)
	switch {
	case own.key == "ExecStart":
		// A unit runs one program, so the flags in its Environment are that one's too.
		if program := s.shell(own, strings.TrimLeft(value, "-@+!"), line); program != "" {
			root.facts().program = program
		}
	case own.key == "Environment":
		s.shell(own, value, line)
	case strings.IndexByte("[{", value[0]) >= 0 || strings.HasPrefix(value, `"""`) || strings.HasPrefix(value, "'''"):
		s.braces(own, value, line, false)
	case value[0] == '"' || value[0] == '\'':
		s.folding(own, unquoted(value[:endOfString(value)]), line)
	default:
		s.value(own, strings.TrimSuffix(withoutComment(value), ";"), line)
	}
}

// withContinuation adds the lines that a backslash, an open bracket or open quotes join to a value.
func withContinuation(c *cursor, value string) string {
	const mostLines = 1000 // for what is never closed
	lines := []string{value}
	fence := ""
	for _, quotes := range []string{`"""`, "'''", `"`} {
		if fence == "" && strings.HasPrefix(value, quotes) && !strings.Contains(value[len(quotes):], quotes) {
			fence = quotes
		}
	}
	depth := 0
	for last := value; !c.done() && len(lines) < mostLines; lines = append(lines, last) {
		if value[0] == '[' {
			depth += strings.Count(last, "[") - strings.Count(last, "]")
		}
		if len(lines) > 1 && strings.Contains(last, fence) {
			fence = ""
		}
		isComment := len(lines) > 1 && strings.HasPrefix(last, "#")
		if !strings.HasSuffix(last, `\`) && depth <= 0 && fence == "" && !isComment {
			break
		}
		last = strings.TrimSpace(c.next())
		if strings.HasPrefix(last, "#") && strings.HasSuffix(lines[len(lines)-1], `\`) {
			last = `\` // a unit may have a comment amid a command
		}
	}
	return strings.Join(lines, "\n")
}
