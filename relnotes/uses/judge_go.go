package uses

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/mention"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/names"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/scan"
)

// judgeGo counts only what comes from the project's own import paths.
func (c clue) judgeGo(s *scan.Sighting) verdict {
	p := c.note.project
	if !slices.ContainsFunc(strings.Fields(s.Origin), p.ownsImport) {
		return none
	}
	if s.Role == scan.GoImport {
		return c.judgeImport(s)
	}
	parts := strings.Split(c.Text, ".")
	stem, isFamily := strings.CutSuffix(parts[len(parts)-1], "*")
	isSame := stem == s.Text || (isFamily && strings.HasPrefix(s.Text, stem))
	if !isSame || c.Shape == mention.Flag || c.Noun == mention.Gate {
		return none
	}
	// A library's notes explain a change by the types that everyone uses.
	isInPassing := !c.Leads && !c.Retired && !c.note.grave
	most := min(c.asSubject(), c.byPackages(s), sureUnless(isInPassing))
	// In the notes of a platform, a kind or a field is named far more often than its Go type.
	if len(p.APIGroups) > 0 && (!c.Retired || !c.note.grave) {
		most = min(most, weakIf(c.Quoted && c.note.grave))
	}
	if len(parts) == 1 {
		return min(most, c.judgeBareName(s))
	}
	return min(most, judgeQualifiedName(parts[len(parts)-2], s))
}

func (c clue) judgeImport(s *scan.Sighting) verdict {
	isPath := c.Shape == mention.Qualified && strings.EqualFold(c.Text, s.Text)
	isName := c.Shape == mention.Word && c.Noun == mention.Package && c.Text == scan.PackageName(s.Text)
	// In "Mill.Crank in example.org/mill is removed", the package stays.
	holdsSubject := slices.ContainsFunc(c.note.mentions, func(m mention.Mention) bool {
		isOther := m.Shape != mention.Qualified && m.Text != c.Text
		return isOther && m.Sentence == c.Sentence && m.Stance == mention.Subject
	})
	if (!isPath && !isName) || c.Stance == mention.Carrier || !c.Retired || holdsSubject {
		return none
	}
	return sure
}

// byPackages leaves a note that says in which package its subject is to those who import that.
func (c clue) byPackages(s *scan.Sighting) verdict {
	if c.Package != "" {
		return c.byOwnPackage(s)
	}
	p := c.note.project
	named := false
	for _, m := range c.note.mentions {
		if m.Shape != mention.Qualified || m.Stance == mention.Replacement || !p.ownsImport(m.Text) {
			continue
		}
		named = true
		if slices.Contains(strings.Fields(s.Origin), m.Text) {
			return sure
		}
	}
	if named {
		return none
	}
	return sure
}

// byOwnPackage is for a name that is written with its import path. A method would have its type in between.
func (c clue) byOwnPackage(s *scan.Sighting) verdict {
	isImported := slices.ContainsFunc(strings.Fields(s.Origin), func(imported string) bool {
		return strings.HasSuffix("/"+imported, "/"+c.Package)
	})
	if !isImported || (s.Role == scan.GoMember) != (c.Shape == mention.Dotted) {
		return none
	}
	return sure
}

func (c clue) judgeBareName(s *scan.Sighting) verdict {
	isCode := c.Quoted || c.Shape == mention.Pascal
	isCommon := names.RarityOf(c.Text) == names.Common
	switch {
	case !isCode:
		return none
	case s.Doubtful:
		return weakIf(names.RarityOf(c.Text) == names.Rare)
	case s.Role == scan.GoName:
		return sure
	}
	// Many types have a Close.
	return sureUnless((isCommon && !c.Words[names.Fold(s.Type)]) || c.isOfOtherType(s))
}

// isOfOtherType reports whether the sentence says whose member a name is, as in "Speed of Mill", and the file's
// type is none of those.
func (c clue) isOfOtherType(s *scan.Sighting) bool {
	var holders []string
	for _, m := range c.note.mentions {
		name := m.Text[strings.LastIndexByte(m.Text, '.')+1:]
		if m.Sentence == c.Sentence && m.Stance == mention.Carrier && m.Quoted && name != "" && names.IsUpper(name[0]) {
			holders = append(holders, name)
		}
	}
	return s.Type != "" && len(holders) > 0 && !slices.Contains(holders, s.Type)
}

// judgeQualifiedName is for mill.Crank, whose holder is a package, and for Mill.Grind, whose holder is a type.
func judgeQualifiedName(holder string, s *scan.Sighting) verdict {
	isPackage := holder == scan.PackageName(s.Origin)
	switch {
	case s.Role == scan.GoName && isPackage:
		return sure
	case s.Role == scan.GoName:
		return none
	case s.Doubtful:
		return weakIf(names.RarityOf(s.Text) != names.Common)
	case strings.EqualFold(holder, s.Type):
		return sure
	case isPackage:
		return none
	}
	// The type is another, which may embed this one, or it is not known.
	return sureUnless(s.Type != "" || names.RarityOf(s.Text) == names.Common)
}
