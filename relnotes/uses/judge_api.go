package uses

import (
	"path"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/mention"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/names"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/scan"
)

// namesKind reports whether the name's sentence names a kind, in the singular or the plural.
func (c clue) namesKind(kind string) bool {
	kind = names.Fold(kind)
	hasPlural := c.Words[kind+"s"] || c.Words[kind+"es"] || c.Words[strings.TrimSuffix(kind, "y")+"ies"]
	return kind != "" && (c.Words[kind] || hasPlural)
}

func (c clue) judgeAPI(s *scan.Sighting) verdict {
	isOfKind := c.namesKind(s.Kind)
	switch {
	case c.Shape == mention.API && strings.EqualFold(c.Text, s.Text):
	case c.Shape == mention.APIVersion && c.Text == path.Base(s.Text) && (isOfKind || c.namesGroup(s)):
	default:
		return none
	}
	if !isOfKind && s.Kind != "" && c.namesOtherKind(s) {
		return none
	}
	// Notes name a stable version to say where something else is, or what to move to.
	if isStable := !strings.ContainsAny(path.Base(s.Text), "ab"); isStable {
		return weakIf(c.Retired && c.note.grave)
	}
	if !c.Retires {
		return weakIf(c.Shape == mention.API || isOfKind)
	}
	return sureUnless(s.Doubtful || !c.note.grave)
}

// namesGroup reports whether a bare version can be the object's:
// the note names its group, or the program that it configures.
func (c clue) namesGroup(s *scan.Sighting) bool {
	group := path.Dir(s.Text)
	first, _, _ := strings.Cut(group, ".")
	configures := c.note.project.reader.Programs.Within([]string{names.Fold(first)})
	return c.Words[names.Fold(group)] || (c.Words[first] && !names.IsCommon(first)) ||
		(configures != "" && slices.Contains(c.Programs, configures))
}

// namesOtherKind reports whether the sentence is about another kind of the same API.
func (c clue) namesOtherKind(s *scan.Sighting) bool {
	p := c.note.project
	isInNote := func(kind string) bool {
		return slices.ContainsFunc(c.note.mentions, func(m mention.Mention) bool {
			return clue{&m, c.note}.namesKind(kind)
		})
	}
	for _, removal := range p.Removals {
		if removal.API != s.Text {
			continue
		}
		onlyOthersInNote := slices.ContainsFunc(removal.Kinds, isInNote) && !isInNote(s.Kind)
		if onlyOthersInNote || slices.ContainsFunc(removal.Kinds, c.namesKind) {
			return true
		}
	}
	return len(p.Kinds) == 0 && slices.ContainsFunc(c.note.mentions, func(m mention.Mention) bool {
		return m.Sentence == c.Sentence && m.Shape == mention.Pascal && m.Stance == mention.Subject
	})
}

// judgeKind matches a kind only where the note retires all of it, in every version.
func (c clue) judgeKind(s *scan.Sighting) verdict {
	isSame := c.Text == s.Text || singular(c.Text) == s.Text
	isOwn := c.note.project.ownsGroup(s.API) || c.note.project.programs[s.Owner]
	retiresAll := c.Retired && c.note.grave && c.IsWhole() && !c.note.namesVersion()
	if !isSame || !isOwn || !retiresAll {
		return none
	}
	return sureUnless(s.Doubtful)
}

func (n *note) namesVersion() bool {
	return slices.ContainsFunc(n.mentions, func(m mention.Mention) bool {
		return m.Shape == mention.API || m.Shape == mention.APIVersion
	})
}
