package samechange

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/textkey"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// Recognise matches a release's notes with those that a state remembers of it.
// It returns, for each current note, the index of the note that it was, or
// NoPartner. The notes of a release that has shipped are only ever reworded,
// so less likeness is asked of them.
func Recognise(repository string, remembered, current []Note, shipped bool) []int {
	remembered = withoutGeneratedCredits(remembered, current)
	partners := pair(repository, remembered, current, func(was, is listed) bool { return wasReworded(was, is, shipped) })
	var unknown, missing []int
	found := make([]bool, len(remembered))
	for i, at := range partners {
		if at == NoPartner {
			unknown = append(unknown, i)
		} else {
			found[at] = true
		}
	}
	for at := range remembered {
		if !found[at] && !remembered[at].Gone {
			missing = append(missing, at)
		}
	}
	oneForOne := shipped && len(unknown) == 1 && len(missing) == 1
	if oneForOne && replaces(&current[unknown[0]], &remembered[missing[0]]) {
		partners[unknown[0]] = missing[0]
	}
	return partners
}

func wasReworded(was, is listed, shipped bool) bool {
	// A draft's note may give way to its own revert. In a release that has shipped,
	// equal words are one note even so, since not every state records the heading.
	if was.reverts != is.reverts && (!shipped || was.key.Sequence != is.key.Sequence) {
		return false
	}
	similarity := textkey.Similarity(was.key, is.key)
	if shareRef(was, is) {
		return shipped || similarity >= halfAlike
	}
	if shipped && similarity == 1 {
		return true // the number was corrected
	}
	if len(was.Refs) > 0 && len(is.Refs) > 0 {
		return false
	}
	if similarity >= mostlyAlike {
		return true
	}
	return shipped && similarity >= halfAlike && sameCVEs(was.Note, is.Note)
}

// replaces reports whether the one new note of a release is its one missing
// note: they have a word of substance in common, and nothing tells them apart.
func replaces(is, was *Note) bool {
	if len(is.Refs) > 0 && len(was.Refs) > 0 {
		return false
	}
	before := textkey.New(was.Text)
	inCommon := func(w textkey.Word) bool { return w.Class() == textkey.Plain && before.Has(w) }
	return sameCVEs(is, was) && slices.ContainsFunc(textkey.New(is.Text).Words, inCommon)
}

// sameCVEs keeps the fix of a vulnerability from passing for an old note, which no feed would announce.
func sameCVEs(a, b *Note) bool {
	return slices.Equal(wording.CVEs(a.Text), wording.CVEs(b.Text)) &&
		slices.Equal(wording.SecurityIDs(a.Text), wording.SecurityIDs(b.Text))
}
