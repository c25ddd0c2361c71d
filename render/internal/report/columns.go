package report

import (
	"path"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// Column is a column of the table of changes, in a workbook and in CSV alike.
type Column struct {
	Header string
	Value  func(Item) string
}

// The headers that other code needs to know.
const (
	IDHeader      = "ID"
	ProjectHeader = "Project"
	StatusHeader  = "Status"
	ReleaseHeader = "Release"
	DateHeader    = "Date"
	ChangeHeader  = "Change"
	PullHeader    = "Pull request"
	CVEsHeader    = "CVEs"
	SourceHeader  = "Source"
)

// TeamHeaders are the empty columns that follow, for a team to fill in.
func TeamHeaders() []string { return []string{"Owner", "Decision", "Notes"} }

// Columns returns the columns that an item fills.
func Columns() []Column {
	return []Column{
		{IDHeader, func(it Item) string { return it.ID }},
		{ProjectHeader, func(it Item) string { return it.Release.Project }},
		{StatusHeader, func(it Item) string { return string(it.Status) }},
		{"Action required", func(it Item) string { return Yes(it.ActionRequired) }},
		{"Kind", func(it Item) string { return string(it.Kind) }},
		{ReleaseHeader, func(it Item) string { return it.Release.Name() }},
		{DateHeader, func(it Item) string { return string(it.Release.Date) }},
		{"Also in", func(it Item) string { return Join(it.AlsoIn()) }},
		{"Scope", func(it Item) string { return it.Scope }},
		{"Groups", func(it Item) string { return Join(it.Groups) }},
		{ChangeHeader, func(it Item) string { return it.Text }},
		{PullHeader, Item.RefNames},
		{"Authors", func(it Item) string { return Join(it.Authors) }},
		{CVEsHeader, func(it Item) string { return Join(it.VulnerabilityIDs()) }},
		{SourceHeader, func(it Item) string { return Place(it.Source) }},
	}
}

// LaterColumns are those that format 1 lacks. Formulas and scripts count columns,
// so in a table of that format they go to the right of all others.
func LaterColumns() []Column {
	return []Column{
		{"Impact", func(it Item) string { return string(it.Impact) }},
		{"Reverted in", func(it Item) string { return string(it.RevertedIn) }},
	}
}

// RefNames lists the item's refs.
func (it Item) RefNames() string {
	names := make([]string, len(it.Refs))
	for i, ref := range it.Refs {
		names[i] = it.RefName(ref)
	}
	return strings.Join(names, ", ")
}

// Place names a source briefly, by its file's own name and its line.
func Place(s relnotes.Source) string {
	if s.File != "" {
		s.File = path.Base(s.File)
	}
	return s.String()
}

// Yes writes a flag so that a table can be filtered on it.
func Yes(set bool) string {
	if set {
		return "yes"
	}
	return ""
}
