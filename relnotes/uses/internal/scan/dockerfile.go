package scan

import "strings"

// dockerfile reads each instruction as a command. The image of FROM runs the flags of CMD.
func (s *Scanner) dockerfile(root *node, text string, firstLine int) {
	c := &cursor{text: text, line: firstLine - 1}
	for !c.done() {
		line := strings.TrimSpace(c.next())
		number := c.line
		instruction, rest, _ := strings.Cut(line, " ")
		if rest = strings.TrimSpace(rest); rest == "" || line[0] == '#' {
			continue
		}
		rest = withContinuation(c, rest)
		if rest[0] == '[' {
			rest = strings.NewReplacer(`["`, ` "`, `"]`, `" `, `",`, `" `, "[ ", " ", " ]", " ").Replace(rest)
		}
		switch strings.ToUpper(instruction) {
		case "FROM":
			for image := range strings.FieldsSeq(rest) {
				s.image(root, image, number)
			}
		case "ENV", "ARG":
			if name, value, _ := strings.Cut(rest, " "); !strings.Contains(name, "=") {
				rest = name + "='" + value + "'"
			}
			s.shell(root, rest, number)
		case "ENTRYPOINT":
			root = root.child("")
			root.facts().program = s.shell(root, rest, number)
		case "RUN", "CMD":
			s.shell(root, rest, number)
		}
	}
}
