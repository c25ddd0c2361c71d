package due

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// Subject returns the names of code in the deadline's sentence, such as
// --lid-size or policy/v1beta1, or "" if it has none. Only deadlines with one subject can replace each other.
func (d Deadline) Subject() string {
	var names []string
	for _, w := range wordsOf(d.Sentence) {
		if isCode(w.written) {
			names = append(names, w.text)
		}
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), " ")
}

// Replaces reports whether d, from a later note, speaks of the plan of an
// earlier deadline with its Subject. A wrong yes hides a warning, so d must say
// that it postpones something, or repeat the sentence in all but its version.
func (d Deadline) Replaces(earlier Deadline) bool {
	if d.Postponed {
		return d.Compare(earlier) > 0
	}
	return slices.EqualFunc(wordsOf(d.Sentence), wordsOf(earlier.Sentence), func(a, b word) bool {
		return a.text == b.text || (version.TrimV(a.text) == d.Version && version.TrimV(b.text) == earlier.Version)
	})
}

// Moved returns the deadlines of a note as a later note of the same change leaves them.
// Of a note with several plans, those that the later one does not repeat still stand.
func Moved(earlier, later []Deadline) []Deadline {
	moved := slices.Clone(earlier)
	single := len(earlier) == 1 && len(later) == 1
	for i, d := range earlier {
		// "In the next release" is the same plan in each copy, whatever its release.
		at := slices.IndexFunc(later, func(l Deadline) bool {
			return !l.Counted && (single || (l.Subject() == d.Subject() && l.Replaces(d)))
		})
		if at >= 0 && later[at].Compare(d) != 0 {
			moved[i] = later[at]
		}
	}
	return moved
}

// isCode holds for --flag, snake_case, a/path, call() and camelCase.
func isCode(written string) bool {
	if strings.HasPrefix(written, "--") || strings.ContainsAny(written, "_/(") {
		return true
	}
	lower := strings.IndexFunc(written, unicode.IsLower)
	return lower >= 0 && strings.ContainsFunc(written[lower:], unicode.IsUpper)
}
