package xlsx

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/render/xlsx/internal/ooxml"
)

// newShell lays out a sheet that is added to the team's workbook, as open does for a new one.
func newShell(t *target) *ooxml.Node {
	shell := ooxml.Element("worksheet")
	add := func(name string, attrs ...string) *ooxml.Node { return shell.Add(ooxml.Element(name, attrs...)) }
	add("sheetPr").Add(ooxml.Element("pageSetUpPr", "fitToPage", "1"))
	view := add("sheetViews").Add(ooxml.Element("sheetView", "workbookViewId", "0"))
	if !t.headerless {
		view.Add(ooxml.Element("pane", "ySplit", "1", "topLeftCell", "A2", "activePane", "bottomLeft", "state", "frozen"))
		add("autoFilter", "ref", "A1:"+cellName(len(t.columns)-1, t.lastLine()))
	}
	add("pageSetup", "orientation", "landscape", "fitToHeight", "0")
	return shell
}

// fitColumns gives the columns that are new their widths. The others keep theirs,
// and one that the export had hidden because it told nothing is shown once it does.
func (w *sheetWriter) fitColumns() {
	w.shell.Remove(func(n *ooxml.Node) bool { return n.Is("dimension") })
	if !w.headerless && len(w.old.above)+len(w.old.below) == 0 {
		w.shell.Ensure("dimension", ooxml.SheetOrder).Set("ref", "A1:"+cellName(len(w.columns)-1, w.lastLine()))
	}
	if w.headerless && w.old.shell != nil {
		sortColumns(w.shell.Child("cols").All())
		return
	}
	all := w.shell.Ensure("cols", ooxml.SheetOrder)
	for i, c := range w.columns {
		was := slices.Index(w.old.headers, c.header)
		switch {
		case c.header == "" && !w.headerless:
		case was != i:
			n := columnAlone(all, i)
			n.Set("width", strconv.FormatFloat(c.width, 'f', -1, 64))
			n.Set("customWidth", "1")
			n.Set("hidden", flag(c.hidden))
			w.styleTeamColumn(n, i, was < 0)
		case !c.team && !c.hidden && !w.old.telling[c.header] && mayBeHidden(c.header):
			columnAlone(all, i).Set("hidden", "")
		}
	}
	sortColumns(all.Children)
	w.shell.Remove(func(n *ooxml.Node) bool { return n.Is("cols") && len(n.Children) == 0 })
}

func sortColumns(all []*ooxml.Node) {
	slices.SortStableFunc(all, func(a, b *ooxml.Node) int { return a.Int("min") - b.Int("min") })
}

func (w *sheetWriter) styleTeamColumn(n *ooxml.Node, i int, isNew bool) {
	if !w.columns[i].team {
		return
	}
	n.Set("style", strconv.Itoa(w.styleIDs[w.styles.body]))
	if isNew && w.columns[i].header == decisionColumn.header && w.name != orphanSheet {
		cells := cellName(i, w.headerLine+1) + ":" + cellName(i, w.lastLine())
		list := ooxml.Element("dataValidation", "type", "list", "allowBlank", "1", "sqref", cells)
		list.Add(&ooxml.Node{Name: "formula1", Text: `"` + decisions + `"`})
		w.shell.Ensure("dataValidations", ooxml.SheetOrder).Add(list)
	}
}

func flag(set bool) string {
	if set {
		return "1"
	}
	return ""
}

// columnAlone returns the element for one column, which it splits from a run of like ones if need be.
func columnAlone(all *ooxml.Node, column int) *ooxml.Node {
	number := column + 1
	add := func(like *ooxml.Node, first, last int) *ooxml.Node {
		n := like.Clone()
		n.Set("min", strconv.Itoa(first))
		n.Set("max", strconv.Itoa(last))
		if first <= last {
			all.Add(n)
		}
		return n
	}
	run := ooxml.Element("col", "width", "9")
	at := slices.IndexFunc(all.Children, func(n *ooxml.Node) bool { return n.Int("min") <= number && number <= n.Int("max") })
	if at >= 0 {
		run = all.Children[at]
		all.Children = slices.Delete(all.Children, at, at+1)
		add(run, run.Int("min"), number-1)
		add(run, number+1, run.Int("max"))
	}
	return add(run, number, number)
}

// moveShell lets the sheet's filter, conditional formats, drop-downs and merged cells follow the rows.
func (w *sheetWriter) moveShell() {
	// The rows come in the export's order, whatever they were sorted by.
	w.shell.Remove(func(n *ooxml.Node) bool { return n.Is("sortState") })
	if filter := w.shell.Child("autoFilter"); filter != nil {
		w.moveTable(filter)
	}
	w.shell.Remove(func(n *ooxml.Node) bool {
		switch {
		case n.Is("mergeCell"):
			return !w.moveMerge(n)
		case n.Is("selection"):
			return false
		case n.Get("sqref") != "" || n.Child("sqref") != nil:
			return !w.moveRule(n)
		}
		return false
	})
	// Excel refuses these lists empty.
	lists := []string{"mergeCells", "dataValidations", "conditionalFormattings", "ignoredErrors", "protectedRanges"}
	w.shell.Remove(func(n *ooxml.Node) bool { return len(n.Children) == 0 && slices.ContainsFunc(lists, n.Is) })
}

// moveTable fits a filter or a table to the rows. One that reached the last column takes in the new ones.
func (w *sheetWriter) moveTable(n *ooxml.Node) ooxml.Ref {
	old, _ := ooxml.ParseRef(n.Get("ref"))
	ref, _, _ := w.follow(old)
	if w.headerless {
		n.Set("ref", ref.String())
		return ref
	}
	if old.From.Line == w.old.headerLine && old.To.Line <= w.old.lastLine {
		ref.To.Line = w.lastLine()
	}
	if old.To.Column == len(withoutBlankEnd(w.old.headers))-1 {
		ref.To.Column = len(w.columns) - 1
	}
	n.Set("ref", ref.String())
	return ref
}

func (w *sheetWriter) moveMerge(n *ooxml.Node) (kept bool) {
	was := n.Get("ref")
	old, _ := ooxml.ParseRef(was)
	kept = w.moveRange(n)
	moved, _ := ooxml.ParseRef(n.Get("ref"))
	if kept && moved.To.Line-moved.From.Line == old.To.Line-old.From.Line {
		return true
	}
	w.displace("%s!%s is no longer merged, since its rows have moved", w.Title, was)
	return false
}

// moveRule moves a conditional format or a drop-down, whose formulas are written for the first of its cells.
func (w *sheetWriter) moveRule(n *ooxml.Node) (kept bool) {
	was := n.Get("sqref")
	if child := n.Child("sqref"); child != nil {
		was = child.Text
	}
	var ranges []string
	moved := w.followAll(was)
	for _, ref := range moved {
		ranges = append(ranges, ref.String())
	}
	if len(moved) == 0 {
		w.displace("the rule for %s!%s is gone with its rows", w.Title, was)
		return false
	}
	if child := n.Child("sqref"); child != nil {
		child.Text = strings.Join(ranges, " ")
	} else {
		n.Set("sqref", strings.Join(ranges, " "))
	}
	first, _ := ooxml.ParseRef(strings.Fields(was)[0])
	f := formula{was: w.target, is: w.target, name: "the rule for " + w.Title + "!" + was}
	f.relative = func(ref ooxml.Ref) ooxml.Ref { return ref.Shifted(0, moved[0].From.Line-first.From.Line) }
	for _, text := range slices.Concat(n.Find("formula"), n.Find("formula1"), n.Find("formula2"), n.Find("f")) {
		text.Text = w.rewrite(text.Text, f)
	}
	return true
}
