package rst

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/dates"
)

// cutField reads ":name: value". The name is empty for any other line, such as one that starts with a role.
func cutField(line string) (name, value string) {
	rest, ok := strings.CutPrefix(line, ":")
	if !ok {
		return "", ""
	}
	name, value, closed := strings.Cut(rest+" ", ": ")
	if !closed || strings.ContainsAny(name, "`:") || strings.HasPrefix(name, " ") {
		return "", ""
	}
	return name, strings.TrimSpace(value)
}

// field rewrites a field. A date goes to the heading above it without the words
// around it, in which a number could be taken for a version.
func (c *converter) field(i, end int, margin string) int {
	end = c.indentedEnd(i+1, end, indentOf(c.text[i]))
	name, value := cutField(unindented(c.text[i]))
	label := strings.NewReplacer("-", " ", "_", " ").Replace(name)
	switch strings.ToLower(label) {
	case "orphan", "tocdepth", "nosearch", "nocomments", "no search": // these speak to Sphinx
		return end
	case "release date", "released", "date":
		date, found := dates.Find(value)
		if found && c.undated >= 0 {
			c.doc.Lines[c.undated] += " (" + value[date.Start:date.End] + ")"
			c.undated = -1
			c.blocks(i+1, end, margin)
			return end
		}
	}
	c.put(i, margin, label+": "+c.inline(value))
	c.blocks(i+1, end, margin)
	return end
}

// options reads the fields that open a directive's body, and returns the line after them.
func (c *converter) options(start, end int) (options map[string]string, next int) {
	options = map[string]string{}
	for next = start; next < end; {
		name, value := cutField(unindented(c.text[next]))
		if name == "" {
			break
		}
		parts := []string{value}
		indent := indentOf(c.text[next])
		for next++; next < end && indentOf(c.text[next]) > indent; next++ {
			parts = append(parts, unindented(c.text[next]))
		}
		options[name] = strings.Join(parts, " ")
	}
	return options, next
}
