package xlsx

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gorelnotes/go-relnotes/render/xlsx/internal/ooxml"
)

// attachments are what a sheet holds for its cells outside of them, by the cell.
type attachments map[ooxml.Ref]*oldCell

func (a attachments) at(name string) *oldCell {
	ref, _ := ooxml.ParseRef(name)
	first := ooxml.At(max(0, ref.From.Column), ref.From.Line)
	if a[first] == nil {
		a[first] = &oldCell{}
	}
	return a[first]
}

// readAttachments reads a sheet's comments and links, and notes whether it has anything else of the team's.
func (r *bookReader) readAttachments(s *oldSheet) (attachments, error) {
	relations, err := r.book.Relations(s.Part)
	if err != nil {
		return nil, err
	}
	found := attachments{}
	addresses := map[string]string{}
	for _, relation := range relations {
		s.wanted = s.wanted || relation.Kind != "printerSettings"
		addresses[relation.ID] = relation.Target
		if relation.Kind != "comments" {
			continue
		}
		comments, err := r.book.Tree(relation.Target)
		if err != nil {
			return nil, err
		}
		for _, n := range comments.Find("comment") {
			found.at(n.Get("ref")).comment = cmp.Or(n.Child("text").RichText(), " ")
		}
	}
	// The links stand after the rows, so a sheet that has any is read twice.
	if has, err := r.book.Mentions(s.Part, "hyperlinks"); !has {
		return found, err
	}
	shell, err := r.scan(s.Tab, func(ooxml.Row) bool { return true })
	for _, n := range shell.Child("hyperlinks").All() {
		found.at(n.Get("ref")).link = &oldLink{node: n, address: addresses[n.Get("id")]}
	}
	return found, err
}

// eachRow visits the rows of a sheet with what is attached to their cells, and sets its shell.
// own tells the formats that are the export's.
func (r *bookReader) eachRow(s *oldSheet, attached attachments, own []bool, visit func(*oldRow)) (err error) {
	byLine := map[int][]int{}
	for ref := range attached {
		byLine[ref.From.Line] = append(byLine[ref.From.Line], ref.From.Column)
	}
	take := func(row ooxml.Row) {
		old := &oldRow{sheet: s, oldLine: oldLine{line: row.Line, setting: settingOf(row.Node)}}
		cells := make([]oldCell, len(row.Cells))
		for i, c := range row.Cells {
			style := c.Node.Int("s")
			cells[i] = oldCell{Cell: c, restyled: style > 0 && style < len(own) && !own[style]}
			cells[i].Text = cmp.Or(c.Text, linkLabel(c.Formula)) // openpyxl saves no results
			old.cells = append(old.cells, &cells[i])
		}
		for _, column := range byLine[row.Line] {
			extra, c := attached[ooxml.At(column, row.Line)], old.ensure(column)
			c.link, c.comment = extra.link, extra.comment
		}
		visit(old)
	}
	// A comment may be on a row that the file leaves out as empty.
	waiting := slices.Sorted(maps.Keys(byLine))
	takeUpTo := func(line int) {
		for ; len(waiting) > 0 && waiting[0] <= line; waiting = waiting[1:] {
			if waiting[0] < line && waiting[0] > 0 {
				take(ooxml.Row{Line: waiting[0], Node: ooxml.Element("row")})
			}
		}
	}
	s.shell, err = r.scan(s.Tab, func(row ooxml.Row) bool {
		takeUpTo(row.Line)
		take(row)
		return true
	})
	takeUpTo(ooxml.MaxLine + 1)
	return err
}

// find returns the position among the row's cells that a column has, or would have.
func (r *oldRow) find(column int) (at int, found bool) {
	return slices.BinarySearchFunc(r.cells, column, func(c *oldCell, column int) int { return c.Column - column })
}

// ensure returns the cell in a column, which it adds if the file has left it out as empty.
func (r *oldRow) ensure(column int) *oldCell {
	at, found := r.find(column)
	if !found {
		r.cells = slices.Insert(r.cells, at, &oldCell{Cell: ooxml.Cell{Column: column, Node: ooxml.Element("c")}})
	}
	return r.cells[at]
}

// settingOf returns a row's attributes if a person has set any of them, or else nil.
func settingOf(row *ooxml.Node) *ooxml.Node {
	isSet := row.Flag("hidden") || row.Flag("customHeight") || row.Flag("collapsed") || row.Int("outlineLevel") > 0
	if !isSet && (!row.Flag("customFormat") || row.Int("s") == 0) {
		return nil
	}
	row.Set("spans", "") // a hint at the columns, which may change
	return row
}
