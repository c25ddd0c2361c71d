package rst

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/emit"
)

// names holds what a file's names stand for. They may be defined after their use.
type names struct {
	// targets are addresses by name.
	targets map[string]string
	// anonymous are the addresses without a name that no link has taken yet.
	anonymous     []string
	substitutions map[string]string
	budget        emit.Budget
}

func collectNames(lines []string) names {
	n := names{targets: map[string]string{}, substitutions: map[string]string{}}
	for i, line := range lines {
		text := unindented(line)
		if !isExplicit(text) {
			continue
		}
		// A long address stands on the next line.
		if strings.HasSuffix(text, ":") && i+1 < len(lines) && indentOf(lines[i+1]) > indentOf(line) {
			text += " " + unindented(lines[i+1])
		}
		n.define(text)
	}
	return n
}

// define records ".. _name: address", ".. __: address", "__ address" or ".. |name| replace:: text".
func (n *names) define(line string) {
	name, value, _ := strings.Cut(line, ": ")
	value = strings.TrimSpace(value)
	switch {
	case strings.HasPrefix(line, "__ "):
		n.anonymous = append(n.anonymous, line[len("__ "):])
	case name == ".. __":
		n.anonymous = append(n.anonymous, value)
	case strings.HasPrefix(name, ".. _"):
		n.targets[key(strings.Trim(name[len(".. _"):], "`"))] = value
	case strings.HasPrefix(name, ".. |"):
		name, kind, _ := strings.Cut(name[len(".. |"):], "|")
		if !strings.Contains(kind, "replace") {
			value = "" // an image, mostly a badge
		}
		n.substitutions[key(name)] = value
	}
}

// key ignores case and wrapping, as references do.
func key(name string) string { return strings.ToLower(emit.OneLine(name)) }

// address returns where a named link leads, or "". One name may stand for another, as in ".. _a: b_".
func (n *names) address(name string) string {
	address := n.targets[key(name)]
	if n.budget.Spend(address) && isAlias(address) {
		address = n.targets[key(strings.Trim(address, "`_"))]
	}
	if !n.budget.Spend(address) {
		return ""
	}
	return address
}

func isAlias(target string) bool {
	return strings.HasSuffix(target, "_") && !strings.Contains(target, "/")
}

// nextAnonymous returns the address of the next anonymous link, or "".
func (n *names) nextAnonymous() string {
	if len(n.anonymous) == 0 {
		return ""
	}
	address := n.anonymous[0]
	n.anonymous = n.anonymous[1:]
	return address
}
