package xlsx

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gorelnotes/go-relnotes/render/xlsx/internal/ooxml"
)

// moveAttachedParts lets the sheet's tables, comments and pictures follow the rows.
func (w *sheetWriter) moveAttachedParts() error {
	relations, err := w.theirs.Relations(w.Part)
	movers := map[string]func(part string) error{
		"table": w.moveTablePart, "comments": w.moveComments, "threadedComment": w.moveComments,
		"vmlDrawing": w.moveCommentBoxes, "drawing": w.moveDrawing,
	}
	for _, relation := range relations {
		if move := movers[relation.Kind]; move != nil && err == nil {
			err = move(relation.Target)
		}
	}
	return err
}

func (w *sheetWriter) moveTablePart(part string) error {
	table, err := w.theirs.Edit(part)
	if err != nil {
		return err
	}
	table.Set("xmlns", ooxml.MainSpace)
	table.Remove(func(n *ooxml.Node) bool { return n.Is("sortState") })
	ref := w.moveTable(table)
	if filter := table.Child("autoFilter"); filter != nil {
		w.moveTable(filter)
	}
	columns := table.Child("tableColumns")
	if ref.From.Line != w.headerLine || ref.From.Column < 0 || columns == nil {
		return nil
	}
	// Excel refuses a table whose columns are named otherwise than its first row.
	lastID := 0
	for _, n := range columns.Children {
		lastID = max(lastID, n.Int("id"))
	}
	for i := 0; ref.From.Column+i <= min(ref.To.Column, len(w.columns)-1); i++ {
		if i == len(columns.Children) {
			lastID++
			columns.Add(ooxml.Element("tableColumn", "id", strconv.Itoa(lastID)))
		}
		if text := columns.Children[i].Child("calculatedColumnFormula"); text != nil && !text.Flag("array") {
			w.calculated[ref.From.Column+i] = text.Text
		}
		if header := w.columns[ref.From.Column+i].header; header != "" {
			columns.Children[i].Set("name", strings.ReplaceAll(header, "\n", "_x000a_"))
		}
	}
	return nil
}

// commentGoes returns the cell that a comment goes to, unless its row leaves the sheet.
func (t *target) commentGoes(column, line int) (ooxml.Ref, bool) {
	ref, home, outcome := t.follow(ooxml.At(column, line))
	return ref, outcome == follows && home == t
}

func (w *sheetWriter) moveComments(part string) error {
	root, err := w.theirs.Tree(part)
	moved := false
	root.Remove(func(n *ooxml.Node) bool {
		if !n.Is("comment") && !n.Is("threadedComment") {
			return false
		}
		old, _ := ooxml.ParseRef(n.Get("ref"))
		ref, stays := w.commentGoes(old.From.Column, old.From.Line)
		if !stays && n.Is("comment") {
			w.displace("the comment on %s!%s has gone into the Notes of its row, which is on another sheet now", w.Title, old)
		}
		moved = moved || !stays || ref != old
		n.Set("ref", ref.String())
		return !stays
	})
	if moved {
		w.theirs.SetTree(part, root)
	}
	return err
}

// The boxes of comments are in VML, which need not be well-formed XML.
var (
	commentBox = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)<(?:\w+:)?shape\s.*?</(?:\w+:)?shape>`) })
	boxField   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(<(?:\w+:)?(Row|Column|Anchor)>)([^<]*)`) })
)

func (w *sheetWriter) moveCommentBoxes(part string) error {
	data, err := w.theirs.Bytes(part)
	moved := commentBox().ReplaceAllFunc(data, func(box []byte) []byte { return []byte(w.moveBox(string(box))) })
	if !bytes.Equal(moved, data) {
		w.theirs.SetBytes(part, moved)
	}
	return err
}

// moveBox returns a box at its comment's new cell, or "". Its lines count from 0.
func (w *sheetWriter) moveBox(box string) string {
	fields := map[string]int{}
	for _, m := range boxField().FindAllStringSubmatch(box, -1) {
		fields[m[2]], _ = strconv.Atoi(strings.TrimSpace(m[3]))
	}
	if _, isComment := fields["Row"]; !isComment {
		return box
	}
	to, stays := w.commentGoes(fields["Column"], fields["Row"]+1)
	if !stays {
		return ""
	}
	columns, lines := to.From.Column-fields["Column"], to.From.Line-1-fields["Row"]
	// An anchor is a column, an offset, a line and an offset, for each of two corners.
	shifts := map[string][]int{"Row": {lines}, "Column": {columns}, "Anchor": {columns, 0, lines, 0, columns, 0, lines, 0}}
	return boxField().ReplaceAllStringFunc(box, func(field string) string {
		m := boxField().FindStringSubmatch(field)
		numbers := strings.Split(m[3], ",")
		for i, shift := range shifts[m[2]][:min(len(numbers), len(shifts[m[2]]))] {
			if shift != 0 {
				numbers[i] = shifted(numbers[i], shift)
			}
		}
		return m[1] + strings.Join(numbers, ",")
	})
}

func shifted(number string, by int) string {
	n, _ := strconv.Atoi(strings.TrimSpace(number))
	return strconv.Itoa(max(0, n+by))
}

// moveDrawing moves pictures with their rows, and points the export's chart at the new counts.
func (w *sheetWriter) moveDrawing(part string) error {
	relations, err := w.theirs.Relations(part)
	if err != nil {
		return err
	}
	drawing, err := w.theirs.Tree(part)
	for _, anchor := range drawing.All() {
		rows := anchor.Find("row")
		if len(rows) == 0 {
			continue
		}
		top, _ := strconv.Atoi(rows[0].Text) // it counts from 0
		line := w.anchorGoes(anchor, top+1)
		for _, n := range anchor.Find("chart") {
			at := slices.IndexFunc(relations, func(r ooxml.Relation) bool { return r.ID == n.Get("id") })
			if at >= 0 && w.redraw(relations[at].Target) && len(anchor.Find("col")) > 0 && anchor.Find("col")[0].Text == "2" {
				line = w.bars.line // unless the team has put it elsewhere
			}
		}
		if line == top+1 {
			continue
		}
		for _, row := range rows {
			row.Text = shifted(row.Text, line-1-top)
		}
		w.theirs.SetTree(part, drawing)
	}
	return err
}

// anchorGoes returns the new line of a drawing. A picture follows its row, and
// whatever is below the table stays below it, or it would cover the rows that arrive.
func (w *sheetWriter) anchorGoes(anchor *ooxml.Node, line int) int {
	if w.headerless || (line <= w.old.lastLine && anchor.Child("pic") == nil) {
		return line
	}
	to, found := w.lineOf(line)
	if found && to.sheet == w.target {
		return to.line
	}
	const gap = 2
	below := w.lastLine() + gap
	w.displace("the picture on line %d of %s has moved to line %d, since its row has left the sheet", line, w.Title, below)
	return below
}

// redraw points a chart at the counts by kind, and reports whether it is the export's.
func (w *sheetWriter) redraw(part string) bool {
	root, err := w.theirs.Tree(part)
	isTitle := func(n *ooxml.Node) bool { return n.Text == chartTitle }
	if err != nil || !w.headerless || len(root.Find("ser")) != 1 || !slices.ContainsFunc(root.Find("t"), isTitle) {
		return false
	}
	point := func(name string, column, first, last int) {
		fixed := func(line int) ooxml.Corner {
			return ooxml.Corner{Column: column, Line: line, FixedColumn: true, FixedLine: true}
		}
		for _, f := range root.Find("ser")[0].Child(name).Find("f") {
			f.Text = ooxml.Ref{Sheet: w.Title, From: fixed(first), To: fixed(last)}.String()
		}
	}
	first, last := w.bars.first, w.bars.first+max(1, w.bars.count)-1
	if w.bars.count == 0 {
		first, last = w.rows+1, w.rows+1 // a blank line, since there is nothing to draw
	}
	point("tx", 0, first-1, first-1)
	point("cat", 0, first, last)
	point("val", 1, first, last)
	root.Remove(func(n *ooxml.Node) bool { return n.Is("strCache") || n.Is("numCache") })
	w.theirs.SetTree(part, root)
	return true
}
