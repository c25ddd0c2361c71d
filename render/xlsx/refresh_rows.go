package xlsx

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/render/internal/report"
	"github.com/gorelnotes/go-relnotes/render/xlsx/internal/ooxml"
)

// sheetWriter writes one sheet into the team's workbook.
type sheetWriter struct {
	*refresher
	*target
	shell *ooxml.Node
	put   func(row *ooxml.Node) error
	// links are those of the cells that have been written.
	links []oldLink
	// calculated has the formulas of a table's calculated columns, by column, as they read in its first row.
	calculated map[int]string
}

func (w *sheetWriter) write(out io.Writer) error {
	return ooxml.WriteSheet(out, w.shell, func(put func(*ooxml.Node) error) error {
		w.put = put
		fill := w.writeTable
		if w.headerless {
			fill = w.writeSummary
		}
		if err := fill(); err != nil {
			return err
		}
		return w.addLinks()
	})
}

func (w *sheetWriter) writeTable() error {
	settings := map[int]*ooxml.Node{}
	for _, old := range w.old.lines {
		if to := w.lines[old.line]; to.sheet == w.target && old.setting != nil {
			settings[to.line] = old.setting
		}
	}
	err := w.writeAround(w.old.above, 0)
	if err != nil {
		return err
	}
	nodes := map[int]*ooxml.Node{}
	filter := w.matchFilter()
	err = w.generate(w.sheet, func(i int, cells []cell, height float64) error {
		line := w.headerLine + 1 + i
		old, setting := w.worked[i], filter.apply(settings[line], cells)
		if i < 0 && w.old.header != nil {
			old, setting = w.old.header, w.old.header.setting
		}
		clear(nodes)
		for column, c := range cells {
			was := old.cell(w.columns[column].header)
			switch {
			case w.columns[column].team && i >= 0 && was != nil:
				nodes[column] = w.kept(was, old, ooxml.At(column, line))
			case c.style != 0 || was != nil:
				nodes[column] = w.generated(c, was, ooxml.At(column, line))
			}
		}
		if i >= 0 && old == nil {
			w.calculate(i, nodes)
		}
		w.addComments(old, nodes)
		return w.put(rowOf(line, withHeight(setting, height), nodes))
	})
	for i := 0; i < len(w.unlisted) && err == nil; i++ {
		err = w.writeUnlisted(w.unlisted[i], w.headerLine+1+w.rows+i)
	}
	return errors.Join(err, w.writeAround(w.old.below, w.shift))
}

// calculate gives row i the formulas of the table's calculated columns, as Excel does when a row is added.
func (w *sheetWriter) calculate(i int, nodes map[int]*ooxml.Node) {
	for column, first := range w.calculated {
		if !w.columns[column].team {
			continue
		}
		f := formula{was: w.target, is: w.target, name: "the formula of the column " + w.columns[column].header}
		f.relative = func(ref ooxml.Ref) ooxml.Ref { return ref.Shifted(0, i) }
		n := ooxml.Element("c", "s", strconv.Itoa(w.styleIDs[w.styles.body]))
		n.Add(&ooxml.Node{Name: "f", Text: w.rewrite(first, f)})
		nodes[column] = n
	}
}

// writeAround writes the team's rows above or below the table.
func (w *sheetWriter) writeAround(rows []*oldRow, shift int) error {
	for _, row := range rows {
		nodes := map[int]*ooxml.Node{}
		for _, c := range row.cells {
			column := w.columnIn(w.target, c.Column)
			nodes[column] = w.kept(c, row, ooxml.At(column, row.line+shift))
		}
		if err := w.put(rowOf(row.line+shift, row.setting, nodes)); err != nil {
			return err
		}
	}
	return nil
}

// writeUnlisted writes a row just as it was but for its places, and marks it if it stands among those of the report.
func (w *sheetWriter) writeUnlisted(row *oldRow, line int) error {
	nodes := map[int]*ooxml.Node{}
	lines := 1
	project := w.projects.of(row.sheet, row.oldLine)
	for column, c := range w.columns {
		was := row.cell(c.header)
		switch {
		case c.header == unlistedHeader && (was == nil || !was.typed):
			w.prints.add(fingerprint("yes"))
			nodes[column] = w.generated(text("yes").styled(w.styles.urgent), nil, ooxml.At(column, line))
		case isProjectColumn(c) && project != "" && project != report.OneLine(row.project):
			// It takes its project's present name, by which it finds its way back.
			w.prints.add(fingerprint(project))
			nodes[column] = w.generated(text(project).styled(w.styles.body), was, ooxml.At(column, line))
		case c.tellsOfUses() && row.wasGenerated(c.header):
			// The row was not matched this time, and its old places must not pass for today's.
			stale := w.unchecked(c.header).styled(w.styles.body)
			w.prints.add(fingerprint(stale.text))
			nodes[column] = w.generated(stale, was, ooxml.At(column, line))
		case was != nil:
			if !c.team && !was.typed {
				w.prints.add(fingerprint(was.Text))
			}
			nodes[column] = w.kept(was, row, ooxml.At(column, line))
			if c.header == changesForm.textHeader {
				lines = linesOf(was.Text, c.width)
			}
		}
	}
	setting := row.setting
	if row.sheet != w.old {
		setting = nil // it must not arrive hidden
	}
	w.addComments(row, nodes)
	return w.put(rowOf(line, withHeight(setting, min(float64(lines)*lineHeight, excelize.MaxRowHeight)), nodes))
}

// addComments adds the comments of a row that comes from another sheet to its Notes, since they cannot come along.
func (w *sheetWriter) addComments(old *oldRow, nodes map[int]*ooxml.Node) {
	if old == nil || old.sheet == w.old {
		return
	}
	var comments string
	for _, c := range old.cells {
		if c.comment != "" {
			comments += "\nComment: " + c.comment
		}
	}
	if comments == "" {
		return
	}
	notes := old.text(notesColumn.header)
	if c := old.cell(notesColumn.header); c != nil && c.Formula != "" {
		notes = "=" + c.Formula
	}
	all := text(strings.TrimSpace(notes + comments)).styled(w.styles.body)
	nodes[w.columnOf(notesColumn.header)] = w.generated(all, nil, ooxml.Ref{})
}

// withHeight returns a row's attributes with the estimated height, unless a person has set one.
func withHeight(setting *ooxml.Node, height float64) *ooxml.Node {
	if setting.Flag("customHeight") || (setting == nil && height == 0) {
		return setting
	}
	row := cmp.Or(setting.Clone(), ooxml.Element("row"))
	row.Set("ht", "")
	if height > 0 {
		row.Set("ht", strconv.FormatFloat(height, 'f', -1, 64))
	}
	return row
}

// generated returns a cell of the export's, with the formatting and the link that the team gave the old one, if any.
func (w *sheetWriter) generated(c cell, old *oldCell, at ooxml.Ref) *ooxml.Node {
	n := ooxml.TextCell(c.text, c.formula)
	if c.kind == dateCell && w.theirs.Date1904 {
		c.text = number(c.float() - daysBefore1904).text
	}
	if c.kind != textCell {
		n = ooxml.NumberCell(c.text)
	}
	if old != nil && old.Marked && old.Text == c.text {
		n = old.Node.Clone() // with the words that the team has highlighted
	}
	n.Set("s", strconv.Itoa(w.styleIDs[c.style]))
	if old != nil && old.restyled {
		n.Set("s", old.Node.Get("s"))
	}
	w.keepLink(old, at)
	return n
}

// kept returns a cell of the team's as the file has it, with a formula that follows the rows.
func (w *sheetWriter) kept(c *oldCell, row *oldRow, at ooxml.Ref) *ooxml.Node {
	n := c.Node.Clone()
	w.keepLink(c, at)
	if c.Formula == "" {
		return n
	}
	if label := linkLabel(c.Formula); label != "" {
		link := ooxml.TextCell(label, c.Formula)
		link.Set("s", n.Get("s"))
		return link
	}
	was := w.byTitle[strings.ToLower(row.sheet.Title)]
	if w.name == orphanSheet && was != w.target && strings.Contains(c.Formula, "[#This Row]") {
		w.displace("%s reads its row of a table, which fails until the row returns", row.sheet.place(c.Column, row.line))
	}
	f := n.Child("f")
	f.Text = w.rewrite(c.Formula, formula{
		was: was, is: w.target, name: row.sheet.place(c.Column, row.line), oldLine: row.line, line: at.From.Line,
	})
	if f.Get("t") == "shared" {
		f.Attrs = nil
	}
	if area, isArray := ooxml.ParseRef(f.Get("ref")); isArray {
		f.Set("ref", area.Shifted(at.From.Column-c.Column, at.From.Line-row.line).String())
	}
	// The result may change with the rows, and LibreOffice would go on showing the old one.
	n.Children = []*ooxml.Node{f}
	n.Set("t", "")
	return n
}

func (w *sheetWriter) keepLink(c *oldCell, at ooxml.Ref) {
	if c == nil || c.link == nil {
		return
	}
	n := c.link.node.Clone()
	n.Name = "hyperlink"
	n.Attrs = slices.DeleteFunc(n.Attrs, func(a ooxml.Attr) bool { return strings.Contains(a.Name, ":") })
	n.Set("ref", at.String())
	if c.link.address == "" {
		n.Set("location", w.rewrite(n.Get("location"), formula{name: "the link in " + w.Title + "!" + at.String()}))
	}
	w.links = append(w.links, oldLink{node: n, address: c.link.address})
}

// addLinks replaces the sheet's links with those of the cells that were written.
func (w *sheetWriter) addLinks() error {
	old := map[string]bool{}
	for _, n := range w.shell.Child("hyperlinks").All() {
		old[n.Get("id")] = true
	}
	if len(old)+len(w.links) == 0 {
		return nil
	}
	w.shell.Remove(func(n *ooxml.Node) bool { return n.Is("hyperlinks") })
	relations, err := w.theirs.EditRelations(w.Part)
	if err != nil {
		return err
	}
	relations.Remove(old)
	for _, link := range w.links {
		if link.address != "" {
			link.node.Set("r:id", relations.Add("hyperlink", link.address))
		}
		w.shell.Ensure("hyperlinks", ooxml.SheetOrder).Add(link.node)
	}
	return nil
}
