package block

import (
	"slices"
	"strings"
)

// Field is a value of the front matter.
type Field struct {
	Value string
	Line  int
}

// takeFrontMatter empties the YAML or TOML that a site generator keeps at the top of a
// page, and returns its plain fields, or nil if there is none. The keys are in lower
// case and have no "_" or "-", so that release_date and releaseDate are one.
func takeFrontMatter(lines []string) map[string]Field {
	const longestValue = 300 // a longer one is a description
	start := slices.IndexFunc(lines, func(line string) bool { return line != "" })
	if start < 0 || (lines[start] != "---" && lines[start] != "+++") {
		return nil
	}
	inner := lines[start+1:]
	length := slices.Index(inner, lines[start])
	if length < 0 {
		return nil
	}
	inner = inner[:length]
	// Unless a key such as "title:" follows, with at most comments before it, the dashes are a rule.
	first := slices.IndexFunc(inner, func(line string) bool { return !strings.HasPrefix(line, "# ") })
	if first < 0 {
		return nil
	}
	if key, _ := readField(inner[first]); key == "" {
		return nil
	}
	fields := map[string]Field{}
	for i, line := range inner {
		key, value := readField(line)
		if key != "" && len(value) <= longestValue && fields[key].Value == "" {
			fields[key] = Field{Value: value, Line: start + 1 + i}
		}
	}
	clear(lines[start : start+length+2]) // with both delimiters
	return fields
}

// readField reads `key: value` or `key = "value"`. The key is empty for any other line, and for a nested field.
func readField(line string) (key, value string) {
	end := strings.IndexAny(line, ":=")
	if end < 1 {
		return "", ""
	}
	key = strings.TrimRight(line[:end], " ")
	if strings.Contains(key, " ") {
		return "", ""
	}
	key = strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(key), "_", ""), "-", "")
	value = strings.TrimSpace(line[end+1:])
	if strings.HasPrefix(value, `"`) || strings.HasPrefix(value, "'") {
		value, _, _ = strings.Cut(value[1:], value[:1])
	} else {
		value, _, _ = strings.Cut(value, " #")
	}
	return key, strings.TrimSpace(value)
}
