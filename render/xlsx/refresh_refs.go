package xlsx

import (
	"bytes"
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gorelnotes/go-relnotes/render/xlsx/internal/ooxml"
)

// lineOf returns where an old line goes. A row that has left the sheet goes nowhere.
func (t *target) lineOf(line int) (spot, bool) {
	if to, found := t.lines[line]; found {
		return to, true
	}
	switch {
	case line <= t.old.headerLine || t.headerless:
		return spot{sheet: t, line: line}, true
	case line > t.old.lastLine:
		return spot{sheet: t, line: min(line+t.shift, ooxml.MaxLine)}, true
	}
	return spot{}, false
}

// columnIn returns where an old column is on the sheet that its cell goes to.
func (t *target) columnIn(to *target, column int) int {
	if column >= 0 && column < len(t.old.headers) && t.old.headers[column] != "" {
		if at := to.columnOf(t.old.headers[column]); at >= 0 {
			return at
		}
	}
	return column
}

// outcome is what becomes of a ref.
type outcome int

const (
	follows   outcome = iota
	vanishes          // its row has left the export
	scattered         // its rows are no longer next to each other, so it stays as it is
)

// follow returns what a ref to the old sheet becomes, and the sheet that it then is on.
func (t *target) follow(ref ooxml.Ref) (ooxml.Ref, *target, outcome) {
	from, to := &ref.From, &ref.To
	home := t
	switch {
	case t.headerless:
		return t.followOnSummary(ref), t, follows
	case from.Line == 0: // whole columns
	case to.Line > from.Line && t.old.isWhole(ref):
		from.Line, to.Line = min(from.Line, t.headerLine+1), t.endOfAll(to.Line)
	case to.Line <= t.old.headerLine:
	case from.Line > t.old.lastLine:
		from.Line, to.Line = from.Line+t.shift, min(to.Line+t.shift, ooxml.MaxLine)
	case from.Line == to.Line:
		moved, found := t.lineOf(from.Line)
		if !found {
			return ref, t, vanishes
		}
		from.Line, to.Line, home = moved.line, moved.line, moved.sheet
	default:
		runs := t.runsOf(from.Line, to.Line)
		if len(runs) != 1 {
			return ref, t, scattered
		}
		from.Line, to.Line = runs[0][0], runs[0][1]
	}
	from.Column, to.Column = t.columnIn(home, from.Column), t.columnIn(home, to.Column)
	return ref, home, follows
}

// endOfAll returns the new end of a range that holds every row. One with room to spare, such as A2:A999, keeps its end.
func (t *target) endOfAll(end int) int {
	lastUsed := max(t.old.lastLine, t.old.headerLine+1)
	if n := len(t.old.below); n > 0 {
		lastUsed = t.old.below[n-1].line
	}
	if end > lastUsed {
		return min(max(end, lastUsed+t.shift), ooxml.MaxLine)
	}
	return max(end+t.shift, t.lastLine())
}

// runsOf returns the first and the last line of each run of rows that some old lines become on the same sheet.
func (t *target) runsOf(first, last int) [][2]int {
	var lines []int
	for line := first; line <= min(last, t.old.lastLine); line++ {
		if to, found := t.lineOf(line); found && to.sheet == t {
			lines = append(lines, to.line)
		}
	}
	slices.Sort(lines)
	var runs [][2]int
	extend := func(first, last int) {
		if n := len(runs); n > 0 && runs[n-1][1]+1 == first {
			runs[n-1][1] = last
		} else {
			runs = append(runs, [2]int{first, last})
		}
	}
	for _, line := range lines {
		extend(line, line)
	}
	if last > t.old.lastLine {
		extend(t.lastLine()+1, max(t.lastLine()+1, min(last+t.shift, ooxml.MaxLine)))
	}
	return runs
}

// followAll returns the ranges on the same sheet that a list such as "A2:A9 C4" becomes.
func (t *target) followAll(list string) []ooxml.Ref {
	var all []ooxml.Ref
	for text := range strings.FieldsSeq(list) {
		old, isRef := ooxml.ParseRef(text)
		if !t.headerless && old.From.Line == old.To.Line && t.old.isWhole(old) {
			old.To.Line++ // the rule of a table with one row or none is for all rows
		}
		ref, home, outcome := t.follow(old)
		switch {
		case isRef && outcome == follows && home == t:
			all = append(all, ref)
		case isRef && outcome == scattered:
			for _, run := range t.runsOf(old.From.Line, old.To.Line) {
				ref.From.Line, ref.To.Line = run[0], run[1]
				all = append(all, ref)
			}
		}
	}
	return all
}

// formula is the place of a formula that is to follow the rows.
type formula struct {
	// was is the sheet that it stood on, and is the one that it goes to. Both are nil outside the export's sheets.
	was, is *target
	// name says where it is, for a diagnostic.
	name string
	// oldLine and line are those of its cell, if it has one.
	oldLine, line int
	// relative, if set, takes the refs that are relative to the cell, as those of a conditional format are.
	relative func(ooxml.Ref) ooxml.Ref
}

func (r *refresher) rewrite(text string, f formula) string {
	return ooxml.Rewrite(text, func(old ooxml.Ref) (ooxml.Ref, bool) {
		t := f.was
		if old.Sheet != "" {
			t = r.byTitle[strings.ToLower(old.Sheet)]
		}
		if f.relative != nil && !old.From.FixedLine && old.From.Line > 0 {
			return f.relative(old), true
		}
		if t == nil {
			return old, true
		}
		// A running total, such as SUM($U$2:U5) on line 5, ends at its own row wherever that goes.
		if t == f.is && old.From.FixedLine && !old.To.FixedLine && old.To.Line == f.oldLine && !t.headerless {
			old.To.Line = f.line
			return old, true
		}
		ref, home, outcome := t.follow(old)
		switch outcome {
		case vanishes:
			r.displace("%s referred to %s, whose row has left the export; it is #REF! now", f.name, old)
			return ref, false
		case scattered:
			r.displace("%s refers to %s, whose rows are no longer together; check it", f.name, old)
		case follows:
		}
		if home != f.is && (home != t || old.Sheet == "") {
			ref.Sheet = home.Title
		}
		if home == f.is && home != t {
			ref.Sheet = ""
		}
		return ref, true
	})
}

func holdsFormulas(part string) bool {
	folders := []string{"/worksheets/", "/charts/"}
	inFolder := slices.ContainsFunc(folders, func(folder string) bool { return strings.Contains(part, folder) })
	return inFolder && strings.HasSuffix(part, ".xml")
}

// formulaElement matches a formula of a cell, a chart, a conditional format or a drop-down.
// Before it may stand the start of its cell, and after it the cell's last result.
var formulaElement = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:<c [^>]*?\br="(\w+)"[^>]*>)?<(?:\w+:)?(?:f|formula[12]?)( [^>]*[^/])?>([^<]*![^<]*)` +
		`</[\w:]+>(<v>[^<]+</v>)?`)
})

// followInOtherParts lets the team's names, sheets and charts follow the rows. A part with nothing to mend is left alone.
func (r *refresher) followInOtherParts() error {
	for _, n := range r.theirs.Root.Child("definedNames").All() {
		f := formula{name: "the name " + n.Get("name")}
		n.Text = r.rewrite(n.Text, f)
	}
	for _, part := range r.theirs.Names() {
		var err error
		switch {
		case r.theirs.Changed(part):
		case holdsFormulas(part):
			err = r.followIn(part)
		case strings.Contains(part, "/pivotCacheDefinition") && strings.HasSuffix(part, ".xml"):
			err = r.followPivot(part)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *refresher) followIn(part string) error {
	data, err := r.theirs.Bytes(part)
	if err != nil {
		return err
	}
	title := ""
	if at := slices.IndexFunc(r.theirs.Sheets, func(tab ooxml.Tab) bool { return tab.Part == part }); at >= 0 {
		title = r.theirs.Sheets[at].Title
	}
	var out []byte
	copied := 0
	for _, m := range formulaElement().FindAllSubmatchIndex(data, -1) {
		group := func(n int) string { return string(data[max(0, m[2*n]):max(0, m[2*n+1])]) }
		f := formula{name: cmp.Or(title, "a chart")}
		if group(1) != "" {
			f.name += "!" + group(1)
		}
		// A formula that was filled down is stored once, so its cells cannot each follow a row.
		if strings.Contains(group(2), "shared") {
			f.relative = func(ref ooxml.Ref) ooxml.Ref { return r.keepFilled(ref, f.name) }
		}
		old := html.UnescapeString(group(3))
		if text := r.rewrite(old, f); text != old {
			out = append(append(out, data[copied:m[6]]...), ooxml.Escape(text)...)
			copied = m[7]
		}
		// LibreOffice would go on showing the old result.
		if group(4) != "" && r.dependsOnExport(old) {
			out = append(out, data[copied:m[8]]...)
			copied = m[9]
		}
	}
	out = r.followLinks(append(out, data[copied:]...), title)
	if !bytes.Equal(out, data) {
		r.theirs.SetBytes(part, out)
	}
	return nil
}

// linkElement matches the start of a link, and linkLocation the place in a workbook that it leads to.
var (
	linkElement  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<(?:\w+:)?hyperlink [^>]*>`) })
	linkLocation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` location="([^"]*)"`) })
)

// followLinks lets the links on a sheet of the team's follow the rows that they lead to.
func (r *refresher) followLinks(data []byte, title string) []byte {
	return linkElement().ReplaceAllFunc(data, func(link []byte) []byte {
		m := linkLocation().FindSubmatch(link)
		if m == nil || bytes.Contains(link, []byte(`:id="`)) { // one with an id leads to another file
			return link
		}
		old := html.UnescapeString(string(m[1]))
		place := r.rewrite(old, formula{name: "a link on " + title})
		if place == old {
			return link
		}
		return bytes.Replace(link, m[0], []byte(` location="`+html.EscapeString(place)+`"`), 1)
	})
}

func (r *refresher) keepFilled(ref ooxml.Ref, name string) ooxml.Ref {
	if t := r.byTitle[strings.ToLower(ref.Sheet)]; t != nil {
		if moved, _, outcome := t.follow(ref); moved != ref || outcome != follows {
			r.displace("%s and the cells that were filled from it go on reading the same lines of %s", name, t.Title)
		}
	}
	return ref
}

func (r *refresher) dependsOnExport(text string) (depends bool) {
	ooxml.Rewrite(text, func(ref ooxml.Ref) (ooxml.Ref, bool) {
		depends = depends || r.byTitle[strings.ToLower(ref.Sheet)] != nil
		return ref, true
	})
	return depends
}

func (r *refresher) followPivot(part string) error {
	root, err := r.theirs.Tree(part)
	for _, source := range root.Find("worksheetSource") {
		if t := r.byTitle[strings.ToLower(source.Get("sheet"))]; t != nil {
			t.moveRange(source)
			root.Set("refreshOnLoad", "1")
			r.theirs.SetTree(part, root)
		}
	}
	return err
}

// moveRange lets the range in an element's ref attribute follow, if it stays in one piece.
func (t *target) moveRange(n *ooxml.Node) bool {
	moved := t.followAll(n.Get("ref"))
	if len(moved) == 1 {
		n.Set("ref", moved[0].String())
	}
	return len(moved) == 1
}
