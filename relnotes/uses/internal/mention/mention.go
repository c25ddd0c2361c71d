// Package mention finds the names in a note, and the part that each plays in it.
//
// A name is what is written as code, or what has the shape of code: --oak-lid, OAK_LID, oakLid,
// oak.lid or example.org/oak. A plain word is one only beside a noun such as "plugin" or "mode".
//
// The words around it give its [Stance]. In "Remove `oak` from `--lids`; use `pine`", oak is the
// subject, --lids only carries it, and pine is its replacement.
package mention

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/names"
)

// Stance is the part that a name plays in its note.
type Stance int

// The stances.
const (
	// Subject is what the note is about.
	Subject Stance = iota
	// Carrier is where the subject stands, or what it works with.
	Carrier
	// Replacement is what to use in the subject's place.
	Replacement
	// Added did not exist before, so nobody can be using it.
	Added
)

// Mention is a name in a note.
type Mention struct {
	// Text is the name as written, and Value what the note sets it to, as in --lid=oak.
	Text, Value string
	// Package is the import path, or the end of one, that stood before a name such as example.org/mill.Crank.
	Package string
	Shape   Shape
	Quoted  bool
	// Noun is what the note calls it, if anything.
	Noun   Noun
	Stance Stance
	// Retired is set if a word such as "removed" is said of the name itself.
	Retired bool
	// Leads is set on the first name of its note, and on those that are listed with it.
	Leads bool
	*Sentence

	at int
}

// Bare returns the name without a flag's dashes.
func (m *Mention) Bare() string { return strings.TrimLeft(m.Text, "-") }

// IsWhole reports whether the name stands by itself, and is not said of another noun as in "the OakLid gate".
func (m *Mention) IsWhole() bool {
	next := m.word(m.at + 1)
	endsClause := m.at+1 == len(m.tokens) || m.tokens[m.at].after != 0
	return endsClause || beWords[next] || prepositions[next] || next == "and"
}

// Reader reads the notes of one project.
type Reader struct {
	// Programs are the project's own, if it has several.
	Programs names.Programs
	// Commands holds the subcommands of each.
	Commands map[string][]string
}

// mostMentions bounds the names of one note.
const mostMentions = 500

// Read returns the names of a note, which is Markdown. The scope is the component that it is filed under, if any.
func (r *Reader) Read(markdown, scope string) []Mention {
	sentences := r.sentences(markdown, scope)
	var all []Mention
	for _, s := range sentences {
		found := s.mentions()
		found = found[:min(len(found), mostMentions-len(all))]
		s.judge(found, len(all) > 0)
		if s.advises() && slices.ContainsFunc(all, func(m Mention) bool { return m.Retired }) {
			for i := range found {
				found[i].Stance = Replacement
			}
		}
		all = append(all, found...)
		commands := s.retiredCommands()
		all = append(all, commands[:min(len(commands), mostMentions-len(all))]...)
	}
	// A name that is repeated keeps the part in which it came in.
	first := map[string]Stance{}
	for i := range all {
		m := &all[i]
		stance, seen := first[m.Text]
		if !seen {
			first[m.Text] = m.Stance
		} else if stance >= Replacement && !m.Retired {
			m.Stance = stance
		}
	}
	return all
}

// mentions returns the sentence's names, without their stances.
func (s *Sentence) mentions() []Mention {
	var all []Mention
	for i, t := range s.tokens {
		if t.isProgram || len(all) >= mostMentions {
			continue
		}
		name, value := cutValue(t.text)
		m := Mention{Value: value, Noun: s.nounNear(i), Sentence: s, at: i}
		m.Package, m.Text = cutPackage(name)
		m.Shape = shapeOf(m.Text)
		m.Quoted = t.quoted || t.isCall || m.Package != ""
		// "Remove Pilot" names a part of the project, as "the Pilot plugin" would.
		isBareWord := m.Shape == Word && m.Noun == NoNoun && !m.Quoted
		if isBareWord && names.IsUpper(name[0]) && retireWords[s.word(i-1)] {
			m.Noun = Plugin
		}
		if !s.isName(&m) {
			continue
		}
		if m.Noun == NoNoun && m.Shape != Word {
			m.Noun = s.noun
		}
		all = append(all, m)
		all = append(all, m.inValue()...)
	}
	s.shareNouns(all)
	return all
}

// inValue returns the names within a value, such as the gates of --gates=Oak=true,Pine=false.
func (m *Mention) inValue() []Mention {
	var all []Mention
	for item := range strings.SplitSeq(m.Value, ",") {
		inner := *m
		inner.Text, inner.Value = cutValue(item)
		inner.Shape, inner.Quoted = shapeOf(inner.Text), true
		if Gate.Fits(m.Text) {
			inner.Noun = Gate
		}
		isGate := inner.Shape != NoShape && inner.Noun == Gate
		if isGate || inner.Shape == Pascal || inner.Shape == API {
			all = append(all, inner)
		}
	}
	return all
}

// shareNouns gives the noun that ends a list to its plain words, as in "the `oak` and `pine` plugins".
func (s *Sentence) shareNouns(all []Mention) {
	for i := len(all) - 1; i > 0; i-- {
		m, next := &all[i-1], &all[i]
		if m.Noun == NoNoun && next.Shape == Word && s.continuesList(m.at, next.at) {
			m.Noun = next.Noun
		}
	}
}

// isName reports whether a word is a name. Prose has hyphens too, so oak-lid needs quotes or a noun.
func (s *Sentence) isName(m *Mention) bool {
	switch m.Shape {
	case NoShape:
		return false
	case Word:
		return s.standsAsName(m)
	case Kebab:
		return m.Quoted || m.Noun != NoNoun
	}
	return true
}

// standsAsName reports whether a plain word is used as a name.
func (s *Sentence) standsAsName(m *Mention) bool {
	t := s.tokens[m.at]
	if m.Quoted {
		return !t.inPhrase
	}
	isOrdinary := names.IsCommon(t.lower) || nounOf(t.lower) != NoNoun || isCue(t.lower) || fillers[t.lower]
	return !isOrdinary && (m.Noun == Plugin || m.Noun == Mode)
}

// nounAt returns the noun that the word at i is. A feature flag is a gate.
func (s *Sentence) nounAt(i int) Noun {
	noun := nounOf(s.word(i))
	if noun == FlagNoun && s.word(i-1) == "feature" {
		return Gate
	}
	return noun
}

// nounNear returns the noun right after a name, as in "`oak` flag", or else right before it.
func (s *Sentence) nounNear(i int) Noun {
	const reach = 3
	for j := i + 1; j <= i+reach && j < len(s.tokens) && s.tokens[j-1].after == 0; j++ {
		t := s.tokens[j]
		if noun := s.nounAt(j); noun != NoNoun {
			return noun
		}
		if !adjectives[t.lower] {
			break
		}
	}
	for j := i - 1; j >= max(0, i-reach); j-- {
		t := s.tokens[j]
		if noun := s.nounAt(j); noun != NoNoun {
			return noun
		}
		if t.after != 0 || (t.lower != "for" && t.lower != "the") {
			break
		}
	}
	return NoNoun
}
