package relnotes

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/impact"
)

// Impact is what a change does to someone who upgrades and changes nothing.
// It is judged from a note's English, and is empty for most.
type Impact string

// The impacts. Later releases may add some.
const (
	// ImpactBreaks is a change after which something that users could rely on is gone or works differently.
	ImpactBreaks Impact = "breaks"
	// ImpactDeprecates announces that something will go, which still works.
	ImpactDeprecates Impact = "deprecates"
)

// KeySentence returns the sentence that makes the entry matter, on one line:
// the one that tells of its impact, or else its first.
func (e *Entry) KeySentence() string { return impact.KeySentence(e.Text) }

// impacts lists the built-in impacts, the weakest first.
var impacts = []Impact{ImpactDeprecates, ImpactBreaks}

func (i Impact) outranks(other Impact) bool {
	return slices.Index(impacts, i) > slices.Index(impacts, other)
}

// judgeImpact reads the impact from the note, unless a caller's rule has given one.
func (e *Entry) judgeImpact(release Version) {
	if e.Impact != "" {
		return
	}
	note := impact.Note{
		Text: e.Text, Kind: string(e.Kind), Section: e.Section, Urgent: e.ActionRequired, Version: string(release),
	}
	e.Impact = Impact(note.Impact())
}

// Judged returns c with its pending impacts filled in, and leaves c unchanged. Only a
// stored document has any; otherwise it returns c itself. Every step calls it, so
// it is needed only to look at the impacts of a document that has just been read.
func (c *Changelog) Judged() *Changelog {
	if !c.hasPendingImpact() {
		return c
	}
	out := c.with(slices.Clone(c.Releases))
	out.ownEntries()
	for r, e := range out.Entries() {
		if e.ImpactPending {
			e.judgeImpact(r.Version)
			e.ImpactPending = false
		}
	}
	return out
}

func (c *Changelog) hasPendingImpact() bool {
	for _, e := range c.Entries() {
		if e.ImpactPending {
			return true
		}
	}
	return false
}

// absorbImpact takes the impact of another copy of the note, if that is stronger and is about the same change.
func (e *Entry) absorbImpact(other *Entry) {
	if !other.Impact.outranks(e.Impact) || e.Kind == KindKnownIssue {
		return
	}
	if other.ActionRequired || e.Truncated || impact.Carries(other.Text, e.Text) {
		e.Impact = other.Impact
	}
}

// spreadImpact gives the notes of one change, which are at these places, the impact that any of them tells of.
func spreadImpact(places []int32, notes []Note) {
	for _, wanted := range impacts {
		// The shortest copy is the least likely to hold another change too.
		var witness *Entry
		for _, i := range places {
			e := notes[i].Entry
			if e.Impact == wanted && (witness == nil || len(e.Text) < len(witness.Text)) {
				witness = e
			}
		}
		if witness == nil {
			continue
		}
		for _, i := range places {
			notes[i].Entry.absorbImpact(witness)
		}
	}
}
