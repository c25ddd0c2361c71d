package uses

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/mention"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/names"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/scan"
)

func (c clue) judgeKey(s *scan.Sighting) verdict {
	switch {
	case c.Shape == mention.API || c.Shape == mention.APIVersion:
		return none
	case c.Shape == mention.Qualified:
		return c.judgeQualified(s)
	case c.lacksDomain(s):
		return c.judgeWithoutDomain(s)
	case c.Shape == mention.Capitals:
		return c.judgeVariable(s)
	case mention.Gate.Fits(lastKey(s.Path)):
		return c.judgeGate(s)
	case c.isOtherThanSetting():
		return none
	case c.Noun == mention.Plugin && c.Shape != mention.Dotted:
		return c.judgePlugin(s)
	case c.Shape == mention.Word && !c.isWordForKey(s):
		return none
	}
	return c.judgeSetting(s)
}

// isWordForKey reports whether a plain word means the key: it is quoted, spelt alike, and has a noun or a change.
func (c clue) isWordForKey(s *scan.Sighting) bool {
	return c.Quoted && c.Text == s.Text && (c.Noun != mention.NoNoun || c.Changes)
}

// isOtherThanSetting recognises a gate, a metric or a package, which may share its name with a setting.
func (c clue) isOtherThanSetting() bool {
	isGate := c.Noun == mention.Gate && (c.Shape == mention.Pascal || c.Shape == mention.Camel)
	return isGate || (c.Noun == mention.Metric && c.Shape == mention.Snake) || c.Noun == mention.Package
}

func lastKey(keys string) string {
	keys = strings.TrimSpace(keys)
	return keys[strings.LastIndexByte(keys, ' ')+1:]
}

// judgeQualified is for annotations, labels and the like, whose domain makes them the project's.
func (c clue) judgeQualified(s *scan.Sighting) verdict {
	isWhole := strings.EqualFold(c.Text, s.Text)
	// A domain stands for all the names under it only if it is that of one feature.
	isFeature := strings.HasPrefix(s.Text, c.Text+"/") && strings.Count(c.Text, ".") > 2
	if !isWhole && !isFeature {
		return none
	}
	// A group by itself does not show which of its versions is in use.
	lacksVersion := !strings.Contains(s.Text, "/") && c.note.namesVersion()
	return sureUnless(lacksVersion || (c.Stance == mention.Carrier && !c.Retires))
}

// lacksDomain reports whether the note has only the oak-lid of a file's example.org/oak-lid.
func (c clue) lacksDomain(s *scan.Sighting) bool {
	return strings.Contains(s.Text, "/") && strings.HasSuffix(names.Fold(s.Text), "/"+s.Key)
}

// judgeWithoutDomain is for an annotation or a label that the note calls by its last part.
func (c clue) judgeWithoutDomain(s *scan.Sighting) verdict {
	domain, name, _ := strings.Cut(s.Text, "/")
	isCalled := c.namesKind("annotation") || c.namesKind("label")
	isOwn := slices.Contains(strings.Split(domain, "."), c.note.project.shortName)
	if name != c.Text || !isCalled || !isOwn || names.RarityOf(name) != names.Rare {
		return none
	}
	return sureUnless(!c.Retired)
}

func (c clue) judgeVariable(s *scan.Sighting) verdict {
	if c.Text != s.Text {
		return none
	}
	// A variable is inherited, so the program that it is set for tells little.
	prefix, _, _ := strings.Cut(strings.ToLower(c.Text), "_")
	p := c.note.project
	if p.programs[prefix] || p.programs[s.Owner] || prefix == p.shortName {
		return sure
	}
	return sureUnless(s.Foreign || s.Owner != "" || (names.RarityOf(c.Text) != names.Rare))
}

// judgeGate asks for no component, since all of them know the same gates.
func (c clue) judgeGate(s *scan.Sighting) verdict {
	if c.Bare() != s.Text || (c.Shape == mention.Word && c.Noun != mention.Gate) {
		return none
	}
	// Many gates are named for the field or the kind that they switch on.
	isCalledGate := c.Noun == mention.Gate || c.Words["feature"] || c.Words["features"]
	isAside := c.Stance == mention.Carrier && c.note.mentions[0].Text != c.Text
	return sureUnless(s.Foreign || isAside || (!isCalledGate && !c.note.grave))
}

// judgePlugin is for what is chosen by its name, under a key that says what is being chosen.
func (c clue) judgePlugin(s *scan.Sighting) verdict {
	if !strings.EqualFold(c.Text, s.Text) || names.RarityOf(c.Text) == names.Common {
		return none
	}
	p := c.note.project
	keys := lastKey(s.Path)
	// In an object, unlike in a program's configuration, a name is of the user's own choosing.
	isObject := p.ownsGroup(s.API) && !s.Configures
	if (keys == "name" && !isObject) || keys == "type" {
		keys = s.Path
	}
	isChosen := c.Noun.Fits(keys) || (s.Role == scan.Key && s.Kind == "PersistentVolume")
	// Many notes mend something near a plug-in, and a platform's files choose those of other programs too.
	isUnplaced := len(p.APIGroups) > 0 && !p.programs[s.Owner] && !p.ownsGroup(s.API)
	most := sureUnless(!c.takesPluginAway() || isUnplaced)
	switch {
	case !isChosen:
		return weakIf(s.Role == scan.Key && c.note.grave && (p.programs[s.Owner] || p.ownsGroup(s.API)))
	case c.Noun == mention.Plugin && p.ownsGroup(s.API) && !s.Foreign:
		return most
	}
	return min(most, c.byOwner(s, names.Rare))
}

// takesPluginAway tells the plug-in that a note is about from one that it goes on to recommend.
func (c clue) takesPluginAway() bool {
	if !c.note.grave {
		return c.Noun == mention.Mode && c.Retires
	}
	return c.Retired || c.Quoted || (c.Retires && c.Sentence == c.note.mentions[0].Sentence)
}

func (c clue) judgeSetting(s *scan.Sighting) verdict {
	spelt, rarity := c.byPath(s)
	p := c.note.project
	isOwn := p.programs[s.Owner]
	most := min(spelt, c.byValue(s), c.asSubject())
	if c.Shape == mention.Flag && s.UnderOwner && !s.Configures && len(p.APIGroups) > 0 && rarity != names.Common {
		// An installer's object has a field for each flag, under the program's name. A chart's values may only look so.
		return min(c.byValue(s), c.asSubject(), c.byOwner(s, rarity), sureUnless(s.Kind == "" && spelt == weak))
	}
	if spelt == weak && (!isOwn || rarity != names.Rare) {
		return none
	}
	mayBeField := len(p.APIGroups) > 0 && !strings.Contains(s.Text, "-")
	switch {
	case c.Shape == mention.Flag && (rarity == names.Common || mayBeField):
		// A flag that is deprecated often lives on as a setting.
		return none
	case s.Configures && isOwn:
		// It is the configuration of one of the programs.
	case s.Kind != "" && p.ownsGroup(s.API):
		return min(most, c.judgeField(s, rarity))
	case s.Kind != "":
		return min(most, weakIf(rarity == names.Rare && c.Retires && len(p.APIGroups) == 0))
	case len(p.APIGroups) > 0 && (!isOwn || len(c.Programs) == 0 || !c.Quoted):
		return min(most, weakIf(rarity == names.Rare && c.Retired && c.Shape != mention.Pascal))
	}
	if c.Shape == mention.Pascal && !c.Quoted && c.Noun != mention.Setting && !c.Retired {
		most = min(most, weakIf(c.note.grave)) // it may be a product's name
	}
	return min(most, c.byOwner(s, rarity))
}

var podKeys = names.SetOf("template containers initcontainers")

// judgeField is for the fields of API objects. Every manifest has many, which notes name in passing.
func (c clue) judgeField(s *scan.Sighting, rarity names.Rarity) verdict {
	p := c.note.project
	if c.Shape == mention.Flag || slices.Contains(p.Kinds, singular(c.Text)) || slices.Contains(p.Kinds, c.Text) {
		return none
	}
	// The pod in a template is a pod too.
	isPod := c.namesKind("Pod") && podKeys.Any(strings.Fields(names.Fold(s.Path)))
	isOfKind := c.namesKind(s.Kind) || isPod || strings.Contains(c.Text, s.Kind)
	switch {
	case !isOfKind && (rarity != names.Rare || slices.ContainsFunc(p.Kinds, c.namesKind)):
		return none
	case c.note.grave && c.Retired && rarity != names.Common:
		return sure
	case c.note.grave && c.Changes && isOfKind && (c.Noun == mention.Setting || c.Shape == mention.Dotted):
		return sure
	}
	return weakIf(rarity != names.Common && (c.note.grave || isOfKind))
}
