package repeats

import "strings"

// definitions are the lines such as "[#12]: https://…", by their label in lower
// case. They stand at the end of a body, and every part of it may need them.
type definitions map[string]string

func findDefinitions(lines []string) definitions {
	const longest = 2000 // each part may get a copy
	found := definitions{}
	for _, line := range lines {
		label, _, isDefinition := strings.Cut(line, "]:")
		if isDefinition && strings.HasPrefix(label, "[") && len(line) <= longest {
			found[strings.ToLower(label[1:])] = line
		}
	}
	return found
}

// addTo returns text with the definitions that it uses.
func (d definitions) addTo(text string) string {
	out := []string{text}
	added := map[string]bool{}
	for _, afterBracket := range strings.Split(strings.ToLower(text), "[")[1:] {
		label, _, _ := strings.Cut(afterBracket, "]")
		if d[label] != "" && !added[label] {
			added[label] = true
			out = append(out, d[label])
		}
	}
	return strings.Join(out, "\n\n")
}
