package uses

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/mention"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/names"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/scan"
)

// verdict says how well a name in a file matches one in a note.
type verdict int

const (
	none verdict = iota
	weak
	sure
)

func sureUnless(doubt bool) verdict {
	if doubt {
		return weak
	}
	return sure
}

func weakIf(cause bool) verdict {
	if cause {
		return weak
	}
	return none
}

// judge compares a name of a note with one of a file that folds to the same key.
func (c clue) judge(s *scan.Sighting) verdict {
	if c.Package != "" && s.Origin == "" && s.Role != scan.Word {
		return none // a name in a package is no setting
	}
	switch s.Role {
	case scan.Command:
		return sure // only one that is taken away is a name
	case scan.Flag:
		return c.judgeFlag(s)
	case scan.Key:
		return c.judgeKey(s)
	case scan.Value:
		return c.judgeValue(s)
	case scan.Metric:
		return c.judgeMetric(s)
	case scan.API:
		return c.judgeAPI(s)
	case scan.Kind:
		return c.judgeKind(s)
	case scan.Image:
		return c.judgeImage(s)
	case scan.Word:
		return c.judgeWord(s)
	}
	return c.judgeGo(s)
}

// byNote returns the most that any match may get. A note that breaks nothing often goes on to explain other things.
func (c clue) byNote() verdict {
	isAside := !c.note.grave && !c.Retires && c.Sentence != c.note.mentions[0].Sentence
	return sureUnless(c.note.onPaper || isAside)
}

// asSubject returns the most that a name may get which only carries the note's subject.
func (c clue) asSubject() verdict {
	// Everyone has the list of gates, and the note is about some that it may hold.
	if mention.Gate.Fits(c.Text) && !c.Retired {
		return none
	}
	if c.Stance == mention.Carrier {
		return weakIf(!c.note.grave || names.RarityOf(c.Text) == names.Rare)
	}
	return sure
}

func (c clue) judgeFlag(s *scan.Sighting) verdict {
	if c.lacksDomain(s) {
		return none
	}
	isFlag := c.Shape == mention.Flag || c.Noun == mention.FlagNoun
	switch c.Shape {
	case mention.Flag, mention.Kebab, mention.Snake, mention.Dotted:
	case mention.Word, mention.Camel:
		if !isFlag && (c.Noun != mention.Setting || len(c.note.project.Components) > 0) {
			return none
		}
	default:
		return none
	}
	if (c.Noun == mention.Metric || c.Noun == mention.Package) && !isFlag {
		return none
	}
	spelt, rarity := c.byPath(s)
	return min(spelt, c.byOwner(s, rarity), c.byValue(s), c.asSubject())
}

func (c clue) judgeValue(s *scan.Sighting) verdict {
	switch {
	case c.Shape == mention.Qualified:
		return c.judgeQualified(s)
	case c.Shape == mention.API:
		return min(c.judgeAPI(s), sureUnless(!c.note.project.programs[s.Owner]))
	case mention.Gate.Fits(lastKey(s.Path)):
		return c.judgeGate(s)
	case c.Noun == mention.Plugin || c.Noun == mention.Mode:
		return c.judgePlugin(s)
	case c.Text != s.Text || names.RarityOf(c.Text) != names.Rare:
		return none
	case c.Shape == mention.Snake && c.Noun == mention.Metric:
		return weak // as in a rule that drops it
	case c.Shape == mention.Pascal && mention.Plugin.Fits(s.Path):
		// A plug-in may outlive the gate of its name.
		return min(c.byOwner(s, names.Rare), sureUnless(!c.Retired || c.Noun == mention.Gate))
	}
	if !c.Retired || !c.Quoted || c.Noun == mention.Gate {
		return none
	}
	// The values of a platform's objects are mostly the user's own names.
	return min(c.byOwner(s, names.Rare), sureUnless(len(c.note.project.APIGroups) > 0))
}

func (c clue) judgeMetric(s *scan.Sighting) verdict {
	switch {
	case c.Shape != mention.Snake:
		return none
	case c.Text == s.Text:
		return sureUnless(c.Noun != mention.Metric && names.RarityOf(c.Text) != names.Rare)
	case !strings.HasSuffix(s.Text, "_"+c.Text) || c.Noun != mention.Metric:
		return none
	}
	if strings.Count(c.Text, "_") == 1 {
		return weakIf(c.Retires && names.RarityOf(c.Text) == names.Rare)
	}
	// The note left out a prefix. That is safe only if no other program could have the rest.
	prefix := names.Words(strings.TrimSuffix(s.Text, c.Text))
	isTold := slices.ContainsFunc(prefix, func(word string) bool {
		p := c.note.project
		return p.programs[word] || p.reader.Programs[word] != "" || strings.Contains(c.Text, word) || c.Words[word]
	})
	return sureUnless(!isTold)
}

func (c clue) judgeImage(s *scan.Sighting) verdict {
	if c.Shape != mention.Qualified || c.Text != s.Text {
		return none
	}
	return sureUnless(!c.note.grave)
}

// judgeWord is for source code in which only whole words are told apart.
func (c clue) judgeWord(s *scan.Sighting) verdict {
	name := c.Bare()
	if c.Shape == mention.Dotted && !strings.Contains(s.Text, ".") {
		name = name[strings.LastIndexByte(name, '.')+1:]
	}
	rarity := names.RarityOf(name)
	switch {
	case name != s.Text || c.Stance == mention.Carrier || c.Shape == mention.APIVersion:
		return none
	case len(c.note.project.APIGroups) > 0:
		return weakIf(c.Retires && rarity == names.Rare && c.Shape != mention.Pascal && c.Shape != mention.Camel)
	case c.Shape == mention.Pascal && (!c.Quoted || strings.HasSuffix(name, "Error")):
		return weakIf(c.Retired)
	}
	standsOut := c.Quoted && (c.note.grave || c.Shape != mention.Word)
	return weakIf(rarity == names.Rare || (rarity == names.Plain && standsOut))
}
