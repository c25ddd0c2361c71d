package due

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// Project is what the rules need to know of a project.
type Project struct {
	// Names tell the project's versions from those of other programs.
	Names []string
	// Sure is set if one of the names is right. That of a folder need not be.
	Sure bool
	// Lines are its release lines, lowest first, by which "in two releases" is counted.
	Lines []version.Line
}

// Deadline is a version for which a note announces something.
type Deadline struct {
	// Version is as the note names it, less a leading v, or else as it was counted.
	Version string
	// Sentence is the one that names it, with the list that it introduces,
	// and after the sentence before it if it only says "it" or "the flag".
	Sentence string
	// Counted marks a version that was counted from the note's release.
	Counted bool
	// Postponed marks a sentence that says that it moves an earlier deadline.
	Postponed bool
	// Introduces marks a sentence whose list is not in the note, and so must follow it.
	Introduces bool

	numbers []int64
}

// Compare orders two deadlines by their versions.
func (d Deadline) Compare(other Deadline) int { return compareNumbers(d.numbers, other.numbers) }

// ReachedBy reports whether v is the deadline, is a pre-release of it, or comes after it.
func (d Deadline) ReachedBy(v version.V) bool { return compareNumbers(d.numbers, v.Numbers) <= 0 }

// After reports whether the deadline is still to come for someone who runs v.
func (d Deadline) After(v version.V) bool {
	order := compareNumbers(d.numbers, v.Numbers)
	return order > 0 || (order == 0 && v.Prerelease())
}

// compareNumbers takes a missing number for zero, so that 2 is 2.0.0.
func compareNumbers(a, b []int64) int {
	left := version.V{Numbers: a}
	right := version.V{Numbers: b}
	for i := range max(len(a), len(b)) {
		if left.Number(i) != right.Number(i) {
			return cmp.Compare(left.Number(i), right.Number(i))
		}
	}
	return 0
}

// MaxDeadlines bounds the work on one note, which is read no further. A real one has a handful.
const MaxDeadlines = 64

// Deadlines returns what the plain text of a note of the release announced
// sets for later versions, in the order of its sentences.
func (p Project) Deadlines(text string, announced version.V) []Deadline {
	if !planningWords.In(text) {
		return nil
	}
	var all []Deadline
	r := reader{Project: p, announced: announced}
	var previous, current string
	for written, rest := range sentences(text) {
		previous = current
		current = written
		if !mayNameTime(written) {
			continue
		}
		for _, d := range r.deadlines(wordsOf(written)) {
			if len(all) == MaxDeadlines {
				return all
			}
			d.Sentence = written
			if strings.HasSuffix(written, ":") {
				items := listAt(rest)
				d.Sentence = strings.TrimSpace(written + " " + strings.Join(items, "; "))
				d.Introduces = strings.TrimSpace(rest) == "" && pointsAtList(written)
			}
			if previous != "" && pointsBack(written) {
				d.Sentence = previous + " " + d.Sentence
			}
			all = append(all, d)
		}
	}
	return all
}

// reader reads the sentences of one note.
type reader struct {
	Project
	announced version.V
}

// deadlines returns those of one sentence.
func (r reader) deadlines(words []word) []Deadline {
	var all []Deadline
	for i := range words {
		t, ok := r.timeAt(words, i)
		if !ok || compareNumbers(t.numbers, r.announced.Numbers) <= 0 {
			continue
		}
		found := planFor(words, t)
		if found != noPlan && len(all) < MaxDeadlines {
			all = append(all, Deadline{
				Version: t.version, Counted: t.counted, Postponed: found == postponed, numbers: t.numbers,
			})
		}
	}
	return all
}

func pointsAtList(sentence string) bool {
	return slices.ContainsFunc(wordsOf(sentence), func(w word) bool { return listPointers[w.text] })
}

// pointsBack holds for a sentence that does not say what it is about, such as "The flag will be removed in 2.0".
func pointsBack(sentence string) bool {
	words := wordsOf(sentence)
	if slices.ContainsFunc(words, func(w word) bool { return isCode(w.written) }) || strings.HasSuffix(sentence, ":") {
		return false
	}
	return pronouns[textAt(words, 0)] || (textAt(words, 0) == "the" && vagueNouns[textAt(words, 1)])
}

var (
	listPointers = setOf("following these below")
	pronouns     = setOf("it this these they both")
	vagueNouns   = setOf("feature flag gate option field old previous default")
)
