package ooxml

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// Workbook is a package with its list of sheets.
type Workbook struct {
	*Package
	// Part is the name of the workbook's own part, and Root its content.
	Part string
	Root *Node
	// Sheets are in the order of their tabs.
	Sheets []Tab
	// Date1904 is set if dates count from 1904.
	Date1904 bool

	relations []Relation
	strings   []string
	// marked tells, by their index as a cell states it, the strings whose words differ in formatting.
	marked map[string]bool
}

// Tab names a sheet.
type Tab struct{ Title, Part string }

var workbookOrder = strings.Fields(`sheets functionGroups externalReferences definedNames calcPr oleSize
	customWorkbookViews pivotCaches smartTagPr smartTagTypes webPublishing fileRecoveryPr webPublishObjects extLst`)

// Workbook reads the list of sheets.
func (p *Package) Workbook() (*Workbook, error) {
	top, err := p.Relations("")
	if err != nil {
		return nil, err
	}
	b := &Workbook{Package: p, Part: targetOf(top, "officeDocument")}
	if b.Root, err = p.Tree(b.Part); err != nil {
		return nil, err
	}
	if b.relations, err = p.Relations(b.Part); err != nil {
		return nil, err
	}
	b.Date1904 = b.Root.Child("workbookPr").Flag("date1904")
	parts := map[string]string{}
	for _, r := range b.relations {
		parts[r.ID] = r.Target
	}
	for _, n := range b.Root.Child("sheets").All() {
		b.Sheets = append(b.Sheets, Tab{Title: n.Get("name"), Part: parts[n.Get("id")]})
	}
	if len(b.Sheets) == 0 {
		return nil, errors.New("it has no sheets")
	}
	return b, nil
}

func targetOf(relations []Relation, kind string) string {
	if at := slices.IndexFunc(relations, func(r Relation) bool { return r.Kind == kind }); at >= 0 {
		return relations[at].Target
	}
	return ""
}

// Index returns the position of the sheet with a title, in whatever case, or -1.
func (b *Workbook) Index(title string) int {
	return slices.IndexFunc(b.Sheets, func(t Tab) bool { return strings.EqualFold(t.Title, title) })
}

// AddSheet adds a tab at a position. The caller gives its part a content.
func (b *Workbook) AddSheet(at int, title, state string) (Tab, error) {
	sheets := b.Root.Child("sheets")
	number := 0
	for _, n := range sheets.All() {
		number = max(number, n.Int("sheetId"))
	}
	tab := Tab{Title: title}
	for tab.Part == "" || b.Has(tab.Part) || b.Changed(tab.Part) {
		number++
		tab.Part = "xl/worksheets/sheet" + strconv.Itoa(number) + ".xml"
	}
	relations, err := b.EditRelations(b.Part)
	if err != nil {
		return Tab{}, err
	}
	n := Element("sheet", "name", title, "sheetId", strconv.Itoa(number), "state", state)
	n.Set("r:id", relations.Add("worksheet", "/"+tab.Part))
	b.Root.UseSpaces()
	sheets.Children = slices.Insert(sheets.Children, at, n)
	b.Sheets = slices.Insert(b.Sheets, at, tab)
	b.renumber(at, 1)
	const contentType = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"
	return tab, b.Declare(tab.Part, contentType)
}

// DeleteSheet removes the tab at a position, with the names that are its own.
func (b *Workbook) DeleteSheet(at int) error {
	relations, err := b.EditRelations(b.Part)
	if err != nil {
		return err
	}
	sheets := b.Root.Child("sheets")
	relations.Remove(map[string]bool{sheets.Children[at].Get("id"): true})
	part := b.Sheets[at].Part
	sheets.Children = slices.Delete(sheets.Children, at, at+1)
	b.Sheets = slices.Delete(b.Sheets, at, at+1)
	b.Root.Remove(func(n *Node) bool { return n.Get("localSheetId") == strconv.Itoa(at) })
	b.Root.Remove(func(n *Node) bool { return n.Is("definedNames") && len(n.Children) == 0 })
	b.renumber(max(at, 1), -1) // a view of the deleted sheet turns to the one before
	return b.Delete(part)
}

// renumber shifts what counts the sheets from a position on.
func (b *Workbook) renumber(from, by int) {
	shift := func(n *Node, name string) {
		if n.Get(name) != "" && n.Int(name) >= from {
			n.Set(name, strconv.Itoa(n.Int(name)+by))
		}
	}
	for _, n := range b.Root.Child("definedNames").All() {
		shift(n, "localSheetId")
	}
	for _, n := range b.Root.Child("bookViews").All() {
		shift(n, "activeTab")
		shift(n, "firstSheet")
	}
}

// Recalculate has every formula computed anew on opening, and drops the chain that lists them by their old cells.
func (b *Workbook) Recalculate() error {
	b.SetTree(b.Part, b.Root)
	b.Root.Set("xmlns", MainSpace)
	b.Root.Ensure("calcPr", workbookOrder).Set("fullCalcOnLoad", "1")
	at := slices.IndexFunc(b.relations, func(r Relation) bool { return r.Kind == "calcChain" })
	if at < 0 {
		return nil
	}
	relations, err := b.EditRelations(b.Part)
	if err != nil {
		return err
	}
	relations.Remove(map[string]bool{b.relations[at].ID: true})
	return b.Delete(b.relations[at].Target)
}

// UseSpaces lets a root hold elements without a prefix, and r:id.
func (n *Node) UseSpaces() {
	n.Set("xmlns", MainSpace)
	n.Set("xmlns:r", RelationSpace)
}
