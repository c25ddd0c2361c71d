package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// UsesHeader heads the column of places, which a table has only if the user's files were read.
const UsesHeader = "Your files"

// AllPlaces is the limit that leaves no place out.
const AllPlaces = 0

// Mark is a name that a note has, with the places in the user's files that have it too.
type Mark struct {
	Name string
	Weak bool
	// Places are each a whole path and a line, such as "nodes/kubelet.conf:6".
	Places []string
	// More counts the places that are not listed.
	More int
}

// Marks groups the uses of a note by name, the sure ones first, with at most so many places each.
func Marks(e *relnotes.Entry, most int) []Mark {
	var marks []Mark
	for _, weak := range []bool{false, true} {
		for _, use := range e.Uses {
			if use.Weak != weak {
				continue
			}
			name := OneLine(use.Name)
			i := slices.IndexFunc(marks, func(m Mark) bool { return m.Name == name && m.Weak == weak })
			if i < 0 {
				i, marks = len(marks), append(marks, Mark{Name: name, Weak: weak})
			}
			marks[i].add(use, most)
		}
	}
	return marks
}

// Marks returns those of the item, with all their places.
func (it Item) Marks() []Mark { return Marks(it.Entry, AllPlaces) }

// lineBreaks are shown in a path, where OneLine would make it the name of another file.
var lineBreaks = strings.NewReplacer("\n", `\n`, "\t", `\t`)

func (m *Mark) add(use relnotes.Use, most int) {
	m.More += max(use.More, 0)
	if most != AllPlaces && len(m.Places) >= most {
		m.More++
		return
	}
	m.Places = append(m.Places, Clean(lineBreaks.Replace(use.Source.String())))
}

// Doubt is what follows the name of a weak mark, or "".
func (m Mark) Doubt() string {
	if m.Weak {
		return weakMark
	}
	return ""
}

// String writes "--lid: a.sh:3, b.sh:9 and 2 more".
func (m Mark) String() string { return m.Styled(func(s string) string { return s }) }

// Styled is String with the name and each place passed through style, which may escape them.
func (m Mark) Styled(style func(string) string) string {
	text := style(m.Name) + m.Doubt()
	places := make([]string, len(m.Places))
	for i, place := range m.Places {
		places[i] = style(place)
	}
	text += ": " + Join(places)
	if m.More > 0 {
		text += fmt.Sprintf(" and %d more", m.More)
	}
	return text
}

// Places writes all marks of the item on one line, apart by semicolons, or "".
func (it Item) Places() string {
	var parts []string
	for _, m := range it.Marks() {
		parts = append(parts, m.String())
	}
	return strings.Join(parts, "; ")
}

// UsesColumn is the column of places.
func UsesColumn() Column { return Column{UsesHeader, Item.Places} }

// FilesLabel is that of the fact on the user's files.
const FilesLabel = "Files read"

// FilesFacts say how far the user's files were read, and what that does not prove. Without such files there is none.
func FilesFacts(c *relnotes.Changelog) []Fact {
	switch {
	case c.Uses == nil:
		return nil
	case c.Uses.Files == 0:
		value := fmt.Sprintf("NONE (%d skipped), so nothing could be marked. No mark is no proof.", c.Uses.Skipped)
		return []Fact{{Label: FilesLabel, Value: value, Urgent: true}}
	}
	value := fmt.Sprintf("%s of yours (%d skipped). No mark is no proof: a note without one may still affect you.",
		Count(c.Uses.Files, "file"), c.Uses.Skipped)
	return []Fact{{Label: FilesLabel, Value: value}}
}
