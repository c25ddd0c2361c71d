package relnotes

import "github.com/gorelnotes/go-relnotes/relnotes/internal/impact"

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
