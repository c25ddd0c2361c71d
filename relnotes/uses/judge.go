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
	switch s.Role {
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

// byOwner judges a name of some rarity by whether it belongs to the program that the note is about.
func (c clue) byOwner(s *scan.Sighting, rarity names.Rarity) verdict {
	p := c.note.project
	isOwn := p.programs[s.Owner]
	switch {
	case isOwn && len(c.Programs) > 0:
		if !slices.Contains(c.Programs, s.Owner) {
			return none
		}
		return c.byCommand(s, rarity)
	case isOwn && len(p.Components) > 0:
		// The note does not say which of the programs it is about.
		return []verdict{names.Common: none, names.Plain: sureUnless(!c.note.grave), names.Rare: sure}[rarity]
	case isOwn:
		return sureUnless(rarity == names.Common && !c.Quoted)
	case s.Owner != "" || s.Foreign:
		return weakIf(rarity == names.Rare && len(c.Programs) == 0)
	}
	return []verdict{names.Common: none, names.Plain: weakIf(c.Quoted || c.note.grave), names.Rare: sure}[rarity]
}

// byCommand tells the --force of one subcommand from that of another.
func (c clue) byCommand(s *scan.Sighting, rarity names.Rarity) verdict {
	known := c.note.project.reader.Commands[s.Owner]
	used := strings.Fields(s.Commands)
	at := slices.IndexFunc(used, func(word string) bool { return slices.Contains(known, word) })
	switch {
	case at < 0:
		return sure
	case len(c.Commands) == 0:
		return sureUnless(rarity == names.Common && !c.note.grave)
	case slices.Contains(c.Commands, used[at]):
		return sure
	}
	return none
}

// byValue leaves a note on --lid=oak to those whose lid is oak.
func (c clue) byValue(s *scan.Sighting) verdict {
	isExample := strings.ContainsAny(c.Value, "<[{$*") || c.Value == "..."
	if c.Value == "" || isExample || strings.Contains(strings.ToLower(s.Value), strings.ToLower(c.Value)) {
		return sure
	}
	if c.Retired || c.Value == "true" || c.Value == "false" {
		return weak
	}
	return none
}

// sameSpelling takes oak-lid for oak_lid, and OakLid for oakLid, but neither for the other.
func sameSpelling(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, "_", "-"), strings.ReplaceAll(b, "_", "-"))
}

// byPath compares a name with a key and the keys above it. It also returns the rarity of what they share.
func (c clue) byPath(s *scan.Sighting) (verdict, names.Rarity) {
	parts := strings.Split(c.Bare(), ".")
	if strings.Contains(s.Text, ".") || len(parts) == 1 {
		// A key's last part is no match for a flag of that name: --log.level is not --level.
		return sureUnless(!sameSpelling(c.Bare(), s.Text)), names.RarityOf(s.Text)
	}
	name, holder := parts[len(parts)-1], names.Fold(parts[len(parts)-2])
	spelt := sureUnless(!sameSpelling(name, s.Text))
	keys := strings.Fields(names.Fold(s.Path))
	// One key may stand between, as the name of a router does in routers.north.rule.
	near := keys[max(0, len(keys)-2):]
	switch {
	case slices.Contains(near, holder) && !frameKeys[holder]:
		return spelt, max(names.Plain, names.RarityOf(holder+" "+name))
	case slices.Contains(near, holder), holder == names.Fold(s.Kind), holder == s.Owner:
		return spelt, names.RarityOf(name)
	case names.IsUpper(parts[len(parts)-2][0]) && names.RarityOf(name) == names.Rare:
		// The note names the type in the code, which no file shows.
		return min(spelt, sureUnless(s.Owner == "" && s.Kind == "")), names.Rare
	}
	return none, names.Common
}

// frameKeys are those that every object has.
var frameKeys = names.SetOf("spec metadata status")

func (c clue) judgeFlag(s *scan.Sighting) verdict {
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

func (c clue) judgeKey(s *scan.Sighting) verdict {
	switch {
	case c.Shape == mention.API || c.Shape == mention.APIVersion:
		return none
	case c.Shape == mention.Qualified:
		return c.judgeQualified(s)
	case c.Shape == mention.Capitals:
		return c.judgeVariable(s)
	case mention.Gate.Fits(lastKey(s.Path)):
		return c.judgeGate(s)
	case c.isOtherThanSetting():
		return none
	case c.Noun == mention.Plugin && c.Shape != mention.Dotted:
		return c.judgePlugin(s)
	case c.Shape == mention.Word && (!c.Quoted || c.Text != s.Text || (c.Noun == mention.NoNoun && !c.Changes)):
		return none
	}
	return c.judgeSetting(s)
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
	return sureUnless(c.Stance == mention.Carrier && !c.Retires)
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
	return sureUnless(s.Foreign || (!isCalledGate && !c.note.grave))
}

// judgePlugin is for what is chosen by its name, under a key that says what is being chosen.
func (c clue) judgePlugin(s *scan.Sighting) verdict {
	if !strings.EqualFold(c.Text, s.Text) || names.RarityOf(c.Text) == names.Common {
		return none
	}
	keys := lastKey(s.Path)
	if keys == "name" || keys == "type" {
		keys = s.Path
	}
	isChosen := c.Noun.Fits(keys) || (s.Role == scan.Key && s.Kind == "PersistentVolume")
	p := c.note.project
	// Many notes mend something near a plug-in, and a platform's files choose those of other programs too.
	isUnplaced := len(p.APIGroups) > 0 && !p.programs[s.Owner] && !p.ownsGroup(s.API)
	most := sureUnless((!c.note.grave && !c.Retires) || isUnplaced)
	switch {
	case !isChosen:
		return weakIf(s.Role == scan.Key && c.note.grave && (p.programs[s.Owner] || p.ownsGroup(s.API)))
	case c.Noun == mention.Plugin && p.ownsGroup(s.API):
		return most
	}
	return min(most, c.byOwner(s, names.Rare))
}

func (c clue) judgeSetting(s *scan.Sighting) verdict {
	spelt, rarity := c.byPath(s)
	p := c.note.project
	isOwn := p.programs[s.Owner]
	most := min(spelt, c.byValue(s), c.asSubject())
	if spelt == weak && (!isOwn || rarity != names.Rare) {
		return none
	}
	switch {
	case c.Shape == mention.Flag && (rarity == names.Common || (len(p.APIGroups) > 0 && !strings.Contains(s.Text, "-"))):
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

// judgeField is for the fields of API objects. Every manifest has many, which notes name in passing.
func (c clue) judgeField(s *scan.Sighting, rarity names.Rarity) verdict {
	p := c.note.project
	if c.Shape == mention.Flag || slices.Contains(p.Kinds, singular(c.Text)) || slices.Contains(p.Kinds, c.Text) {
		return none
	}
	// The pod in a template is a pod too.
	isPod := c.namesKind("Pod") && (strings.Contains(s.Path, "template") || strings.Contains(s.Path, "ontainers"))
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
		return min(c.byOwner(s, names.Rare), sureUnless(!c.Retired))
	}
	return min(c.byOwner(s, names.Rare), weakIf(c.Retired && c.Quoted && c.Noun != mention.Gate))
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
	// The note left out a prefix. That is safe only if no other program could have the rest.
	prefix := names.Words(strings.TrimSuffix(s.Text, c.Text))
	isTold := slices.ContainsFunc(prefix, func(word string) bool {
		return c.note.project.programs[word] || strings.Contains(c.Text, word) || c.Words[word]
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
	return weakIf(rarity == names.Rare || (rarity == names.Plain && c.Quoted && (c.note.grave || c.Shape != mention.Word)))
}
