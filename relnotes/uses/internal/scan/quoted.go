package scan

import "strings"

// unquoted returns a value without the spaces and the pair of quotes around it.
func unquoted(text string) string {
	text = strings.TrimSpace(text)
	if len(text) >= len(`""`) && (text[0] == '"' || text[0] == '\'') && text[len(text)-1] == text[0] {
		return text[1 : len(text)-1]
	}
	return text
}

// escaped reads a value that was written in quotes. If it has \n, all of it stands on its one line.
func (s *Scanner) escaped(at *node, text string, line int) {
	if !strings.Contains(text, `\`) {
		s.value(at, text, line)
		return
	}
	if s.fixedLine == 0 && strings.Contains(text, `\n`) {
		s.fixedLine = line
		defer func() { s.fixedLine = 0 }()
	}
	s.value(at, escapes.Replace(text), line)
}

var escapes = strings.NewReplacer(`\n`, "\n", `\t`, " ", `\r`, "", `\"`, `"`, `\\`, `\`, `\/`, "/", "\\\n", "\n")
