package xlsx

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
	"github.com/gorelnotes/go-relnotes/render/xlsx/internal/ooxml"
)

// editedMark is the zip's comment on a workbook that holds parts which another program saved.
const editedMark = "holds a team's work"

// refresher writes the export's sheets into the team's workbook.
type refresher struct {
	*book
	theirs *ooxml.Workbook
	// styleIDs are the ids in their workbook of the export's styles.
	styleIDs []int
	targets  []*target
	// byTitle has the targets that replace an old sheet, by its title in lower case.
	byTitle map[string]*target
	warn    func(relnotes.Diagnostic)
}

// target is a sheet of the export at its place in their workbook.
type target struct {
	*sheet
	ooxml.Tab
	// old is empty for a sheet that is added.
	old *oldSheet
	// headerLine is 0 on the Summary.
	headerLine int
	// lines tell where each old row goes, and cells each of the team's cells on the Summary.
	lines map[int]spot
	cells map[ooxml.Ref]ooxml.Ref
	// shift is by how many lines the rows below the generated ones move.
	shift int
}

// spot is a line of a sheet.
type spot struct {
	sheet *target
	line  int
}

// lastLine is that of the table's last row. An empty table keeps one, since a range cannot have none.
func (t *target) lastLine() int { return t.headerLine + max(1, t.size()) }

// refresh writes the workbook of carry, with the sheets replaced.
func (b *book) refresh(w io.Writer, carry *Annotations, sheets []*sheet, warn func(relnotes.Diagnostic)) error {
	theirs, err := openWorkbook(carry.file)
	if err != nil {
		return err
	}
	r := &refresher{book: b, theirs: theirs, byTitle: map[string]*target{}, warn: warn}
	if carry.hasWork() {
		theirs.Comment = editedMark
	}
	if err := errors.Join(r.importStyles(), r.placeSheets(carry, sheets)); err != nil {
		return err
	}
	r.placeRows()
	var parts []string
	for _, t := range r.targets {
		parts = append(parts, t.Part)
		if err := r.prepare(t); err != nil {
			return fmt.Errorf("sheet %s: %w", t.Title, err)
		}
	}
	if err := errors.Join(r.addRecord(), r.followInOtherParts(), theirs.Recalculate()); err != nil {
		return err
	}
	return theirs.Write(w, parts)
}

func (r *refresher) importStyles() error {
	own, err := ownStyles()
	if err != nil {
		return err
	}
	styles, err := r.theirs.Styles()
	if err == nil {
		r.styleIDs = styles.Import(own.Styles)
	}
	return err
}

// placeSheets finds or adds a tab for each sheet. One that the export has no need of goes, unless the team has.
func (r *refresher) placeSheets(carry *Annotations, sheets []*sheet) error {
	next := 0
	for _, s := range sheets {
		old := carry.sheet(s.name)
		t := &target{sheet: s, Tab: old.Tab, old: old, lines: map[int]spot{}, cells: map[ooxml.Ref]ooxml.Ref{}}
		if !s.headerless {
			t.headerLine = max(1, old.headerLine)
		}
		exists := old.shell != nil
		if exists {
			r.byTitle[strings.ToLower(old.Title)] = t
		}
		idle := s.isIdle() && (!exists || !r.isWanted(old, carry))
		var err error
		switch {
		case idle && exists:
			err = r.theirs.DeleteSheet(r.theirs.Index(old.Title))
		case !idle && !exists:
			t.Tab, err = r.theirs.AddSheet(min(next, len(r.theirs.Sheets)), r.freeTitle(s.name), "")
		}
		if err != nil {
			return err
		}
		if !idle {
			s.title = t.Title
			r.targets = append(r.targets, t)
			next = r.theirs.Index(t.Title) + 1
		}
	}
	return nil
}

// freeTitle steps aside for a sheet of the team's that has the name.
func (r *refresher) freeTitle(name string) string {
	if r.theirs.Index(name) < 0 {
		return name
	}
	title := name + ownMark
	for n := 2; r.theirs.Index(title) >= 0; n++ {
		title = fmt.Sprintf("%s (relnotes %d)", name, n)
	}
	return title
}

// isWanted reports whether the team has made anything of a sheet, or anything refers to it.
func (r *refresher) isWanted(old *oldSheet, carry *Annotations) bool {
	if old.wanted || old.shell.Child("conditionalFormatting") != nil {
		return true
	}
	for _, name := range r.theirs.Root.Child("definedNames").All() {
		if !strings.HasPrefix(name.Get("name"), "_xlnm.") && strings.Contains(name.Text, old.Title) {
			return true
		}
	}
	if !carry.edited {
		return false // the export's own formulas refer to no sheet that may go
	}
	// A title with a space is quoted, and programs write the quote in three ways.
	prefixes := []string{old.Title + "!", old.Title + "'!", old.Title + "&apos;!", old.Title + "&#39;!"}
	for _, part := range r.theirs.Names() {
		if part == old.Part || !holdsFormulas(part) {
			continue
		}
		if found, err := r.theirs.Mentions(part, prefixes...); found || err != nil {
			return true
		}
	}
	return false
}

// placeRows settles where each old row goes, before any formula is rewritten.
func (r *refresher) placeRows() {
	for _, t := range r.targets {
		if t.headerless {
			r.placeSummary(t)
			continue
		}
		t.shift = t.lastLine() - max(t.old.lastLine, t.headerLine+1)
		if t.old.lastLine == t.headerLine && len(t.old.below) > 0 {
			t.shift = t.lastLine() - t.headerLine // they may stand right below the header
		}
		arrive := func(row *oldRow, i int) {
			r.byTitle[strings.ToLower(row.sheet.Title)].lines[row.line] = spot{sheet: t, line: t.headerLine + 1 + i}
		}
		for i, row := range t.worked {
			arrive(row, i)
		}
		for i, row := range t.unlisted {
			arrive(row, t.rows+i)
		}
	}
	for _, t := range r.targets {
		t.placePlainRows(r.projects)
	}
}

// placePlainRows places the rows that nobody worked on by their keys, for the sake of what refers to them.
func (t *target) placePlainRows(p projects) {
	if t.old.projectHeader == "" {
		p = projects{} // the keys are all that its rows have
	}
	// A renamed project's rows have other keys, but for a vulnerability's.
	byGist := t.name != vulnerabilitySheet
	gistKey := func(gist uint32) string { return "\n" + strconv.Itoa(int(gist)) }
	waiting := map[scopedKey][]int{}
	for _, old := range t.old.lines {
		key := scopedKey{p.of(t.old, old), old.key}
		if byGist && p.isRenamed(t.old, old) {
			key.key = gistKey(old.gist)
		}
		if _, placed := t.lines[old.line]; !placed {
			waiting[key] = append(waiting[key], old.line)
		}
	}
	var cells []cell
	var texts []string
	for i := 0; i < t.rows && len(waiting) > 0; i++ {
		cells, texts = t.row(i, cells[:0]), texts[:0]
		for _, c := range cells {
			texts = append(texts, c.text)
		}
		text := t.textsOf(cells)
		key := scopedKey{p.scope(text(report.ProjectHeader)), keyOfRow(t.name, text, texts)}
		if len(waiting[key]) == 0 && len(p.renamed) > 0 {
			key.key = gistKey(gistOf(text))
		}
		if lines := waiting[key]; len(lines) > 0 && t.worked[i] == nil {
			t.lines[lines[0]] = spot{sheet: t, line: t.headerLine + 1 + i}
			waiting[key] = lines[1:]
		}
	}
}

// prepare has a sheet written when its turn comes.
func (r *refresher) prepare(t *target) error {
	w := &sheetWriter{refresher: r, target: t, shell: t.old.shell.Clone(), calculated: map[int]string{}}
	if w.shell == nil {
		w.shell = newShell(t)
	} else {
		w.moveShell()
	}
	w.fitColumns()
	w.tellOfVerdicts()
	r.theirs.Stream(t.Part, w.write)
	return w.moveAttachedParts()
}

// addRecord has the record written, which happens after the sheets that it tells of.
func (r *refresher) addRecord() (err error) {
	var tab ooxml.Tab
	if at := r.theirs.Index(recordSheet); at >= 0 {
		tab = r.theirs.Sheets[at]
	} else if tab, err = r.theirs.AddSheet(len(r.theirs.Sheets), recordSheet, recordState); err != nil {
		return err
	}
	fill := func(put func(*ooxml.Node) error) error {
		var sheets []*sheet
		for _, t := range r.targets {
			sheets = append(sheets, t.sheet)
		}
		for i, texts := range recordOf(sheets) {
			cells := map[int]*ooxml.Node{0: ooxml.TextCell(texts[0], ""), 1: ooxml.TextCell(texts[1], "")}
			if err := put(rowOf(i+1, nil, cells)); err != nil {
				return err
			}
		}
		return nil
	}
	r.theirs.Stream(tab.Part, func(w io.Writer) error { return ooxml.WriteSheet(w, ooxml.Element("worksheet"), fill) })
	return nil
}

// rowOf returns a row with the attributes of setting, which may be nil, and cells by their columns.
func rowOf(line int, setting *ooxml.Node, cells map[int]*ooxml.Node) *ooxml.Node {
	row := ooxml.Element("row")
	if setting != nil {
		row = setting.Clone()
	}
	row.Set("r", strconv.Itoa(line))
	for _, column := range slices.Sorted(maps.Keys(cells)) {
		cells[column].Set("r", cellName(column, line))
		row.Add(cells[column])
	}
	return row
}

// displace tells of something of the team's that could not stay as it was.
func (r *refresher) displace(format string, args ...any) {
	r.warn(relnotes.Diagnostic{Code: relnotes.CodeDisplaced, Message: report.OneLine(fmt.Sprintf(format, args...))})
}
