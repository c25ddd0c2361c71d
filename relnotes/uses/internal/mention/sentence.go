package mention

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/names"
)

// Sentence is what the names of one sentence share.
type Sentence struct {
	// Words holds its words, folded.
	Words names.Set
	// Retires is set if it removes, renames or deprecates. Changes is also set if it tells of new behaviour.
	Retires, Changes bool
	// Programs are those that it is about, and Commands the subcommands that it names.
	Programs, Commands []string
	// Scope is the program that the whole note is filed under, if any.
	Scope string

	tokens []token
	// noun is that of a list's lead, as in "these metrics are removed:".
	noun Noun
	// isOffered is set on an item of a list of replacements.
	isOffered bool
}

// sentences cuts a note into sentences, and tells each which programs it is about.
func (r *Reader) sentences(markdown, scope string) []*Sentence {
	var all []*Sentence
	var lead *Sentence
	var anywhere []string
	scoped := r.Programs.Within(names.Words(scope))
	for _, tokens := range tokenize(markdown) {
		s := r.sentence(tokens)
		if len(all) == 0 && scoped == "" && tokens[0].after == ':' {
			scoped = r.Programs[names.Fold(tokens[0].text)]
		}
		if lead != nil && tokens[0].bullet {
			s.inherit(lead)
		} else if tokens[len(tokens)-1].after == ':' {
			lead = s
		}
		anywhere = append(anywhere, s.Programs...)
		all = append(all, s)
	}
	for _, s := range all {
		switch {
		case scoped != "":
			s.Scope = scoped
			s.Programs = append(s.Programs, scoped)
		case len(s.Programs) == 0:
			s.Programs = anywhere
		}
	}
	return all
}

func (r *Reader) sentence(tokens []token) *Sentence {
	s := &Sentence{tokens: tokens, Words: names.Set{}}
	for i := range tokens {
		t := &tokens[i]
		s.Words[names.Fold(t.text)] = true
		if !t.quoted {
			s.Retires = s.Retires || retires(tokens, i)
			s.Changes = s.Changes || s.Retires || changeWords[t.lower]
			s.noteNoun(i)
		}
		r.noteProgram(s, i)
	}
	return s
}

// noteNoun keeps the noun that is likely to be that of all the sentence's names.
func (s *Sentence) noteNoun(i int) {
	word, noun := s.word(i), s.nounAt(i)
	isPlural := strings.HasSuffix(word, "s")
	// A volume or a mode is often named in passing.
	isPassing := (noun == Plugin && word != "plugins") || noun == Mode || noun == Package
	if noun != NoNoun && !isPassing && (s.noun == NoNoun || isPlural) {
		s.noun = noun
	}
}

// noteProgram recognises a program in one word or two, as in "API server", and the subcommand after it.
func (r *Reader) noteProgram(s *Sentence, i int) {
	t := &s.tokens[i]
	if strings.HasPrefix(t.text, "-") {
		return
	}
	program := r.Programs[names.Fold(t.text)]
	if program == "" && i > 0 {
		program = r.Programs[names.Fold(s.tokens[i-1].text+t.text)]
	}
	if program == "" {
		return
	}
	t.isProgram = true
	s.Programs = append(s.Programs, program)
	if i+1 < len(s.tokens) && t.after == 0 {
		for command := range strings.SplitSeq(s.tokens[i+1].lower, "/") {
			if slices.Contains(r.Commands[program], command) {
				s.Commands = append(s.Commands, command)
			}
		}
	}
}

// advises recognises "The same can be read from oak_total", which follows a removal.
func (s *Sentence) advises() bool {
	offers := s.Words["can"] || s.Words["instead"] || s.Words["alternative"] || s.Words["replacement"]
	return offers && !s.Retires
}

// inherit gives an item of a list what its lead says of all.
func (s *Sentence) inherit(lead *Sentence) {
	s.isOffered = lead.offers(len(lead.tokens) - 1)
	s.Retires = s.Retires || lead.Retires
	s.Changes = s.Changes || lead.Changes
	s.Programs = append(s.Programs, lead.Programs...)
	s.Commands = append(s.Commands, lead.Commands...)
	if s.noun == NoNoun {
		s.noun = lead.noun
	}
}
