package uses

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/names"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/scan"
)

// This file compares contexts: the program, the subcommand, the value and the keys above.

// byOwner judges a name of some rarity by whether it belongs to the program that the note is about.
func (c clue) byOwner(s *scan.Sighting, rarity names.Rarity) verdict {
	p := c.note.project
	isOwn := p.programs[s.Owner]
	switch {
	case isOwn && len(c.Programs) > 0:
		if !slices.Contains(c.Programs, s.Owner) {
			return none
		}
		return min(c.byCommand(s, rarity), c.byScope(s))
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

// byScope is for a note on what one program does with the flags of another, as an installer's often is.
// Only the first program's own configuration shows that it is in use.
func (c clue) byScope(s *scan.Sighting) verdict {
	if c.Scope == "" || c.Scope == s.Owner || c.Retired {
		return sure
	}
	return sureUnless(c.note.project.reader.Programs.Within(names.Words(s.API)) != c.Scope)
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
	if c.Value == "" || isExample || slices.Contains(strings.Fields(s.Values), strings.ToLower(c.Value)) {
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
