package xlsx

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// tableReader reads a sheet that has headers.
type tableReader struct {
	*bookReader
	*oldSheet
	prints fingerprints
	// ownHeaders are the headers that the export wrote, if the workbook records them.
	ownHeaders fingerprints
	ledger     ledger
	// form is nil for a view.
	form   *form
	layout *layout
	// generated holds those of the headers whose columns the export filled.
	generated map[string]bool
	// firstTexts are those of the generated columns' first row.
	firstTexts map[string]string
	// err is the first error in reading the sheet again.
	err error
}

func (r *bookReader) readTable(s *oldSheet, attached attachments) error {
	t := &tableReader{
		bookReader: r, oldSheet: s, prints: r.record.prints[s.name], ownHeaders: r.record.prints[headersEntry(s.name)],
		ledger: readLedger(r.record.ledgers[s.name]), generated: map[string]bool{}, firstTexts: map[string]string{},
	}
	s.telling = map[string]bool{}
	family := s.name
	if s.name == changesSheet || s.name == orphanSheet {
		t.form, family = changesForm, changesSheet
	}
	if at := slices.IndexFunc(registers, func(r *register) bool { return r.name == s.name }); at >= 0 {
		t.form = &registers[at].form
	}
	if r.found.layouts[family] == nil {
		r.found.layouts[family] = &layout{}
	}
	t.layout = r.found.layouts[family]
	err := r.eachRow(s, attached, r.ownStyle, t.read)
	if s.header == nil && len(s.above) > 0 {
		r.lose("the sheet %q has lost its row of headers", s.Title)
		s.above = nil
	}
	if s.name != orphanSheet { // which follows Changes
		t.layout.setOrder(s.headers)
	}
	t.markPlainRows()
	s.wanted = s.wanted || len(s.above)+len(s.below) > 0
	return errors.Join(err, t.err)
}

func (t *tableReader) read(row *oldRow) {
	hasContent := slices.ContainsFunc(row.cells, func(c *oldCell) bool { return !c.empty() || c.comment != "" })
	switch {
	case t.header == nil && t.isHeader(row):
		t.readHeaders(row)
	case t.header == nil && (hasContent || row.setting != nil):
		t.above = append(t.above, row)
	case !hasContent:
	case t.isRemark(row):
		t.below = append(t.below, row)
	default:
		// What seemed to be below the table is within it.
		for _, added := range t.below {
			t.readRow(added)
		}
		t.below = nil
		t.readRow(row)
	}
}

func (t *tableReader) isHeader(row *oldRow) bool {
	const enough = 2 // of a view's headers
	own := 0
	for _, c := range row.cells {
		if t.form != nil && (c.Text == report.IDHeader || c.Text == t.form.textHeader) {
			return true
		}
		if t.form == nil && c.Text != "" && (t.prints == nil || t.prints.has(c.Text)) {
			own++
		}
	}
	return own >= enough
}

// isRemark reports whether a row is no row of the table, as totals are not. A person's
// own change is one: it has words under Change, and no formula that sums up others.
func (t *tableReader) isRemark(row *oldRow) bool {
	isEntry, sumsUp := false, false
	for _, c := range row.cells {
		header := t.headerOf(c)
		if c.empty() {
			continue
		}
		if t.generated[header] && t.wrote(c) && (t.form == nil || header == report.IDHeader) {
			return false
		}
		isEntry = isEntry || header == report.IDHeader || (t.form != nil && header == t.form.textHeader)
		sumsUp = sumsUp || (strings.ContainsAny(c.Formula, ":[") && linkLabel(c.Formula) == "")
	}
	hasIDs := t.generated[report.IDHeader]
	return (!isEntry || (sumsUp && hasIDs)) && t.name != orphanSheet
}

func (t *tableReader) headerOf(c *oldCell) string {
	if c.Column >= len(t.headers) {
		return ""
	}
	return t.headers[c.Column]
}

func (t *tableReader) wrote(c *oldCell) bool {
	return slices.ContainsFunc(t.spellings(c), t.prints.has)
}

// readRow keeps a row whole if it holds a person's work.
func (t *tableReader) readRow(row *oldRow) {
	t.lastLine = row.line
	id := t.textUnder(row, report.IDHeader)
	isKept := t.name == orphanSheet || t.textUnder(row, unlistedHeader) != ""
	// An export made the row, and so will write it anew.
	isListed := !isKept && id != "" && t.prints.has(id)
	worked, restyled := isKept, false
	var texts []string
	for _, c := range row.cells {
		header := t.headerOf(c)
		worked = worked || c.link != nil || c.comment != ""
		restyled = restyled || (c.restyled && header != "") || c.Marked
		if !t.generated[header] {
			worked = worked || !c.empty()
			continue
		}
		t.noteTelling(header, c.Text)
		texts = append(texts, c.Text)
		c.typed = !t.wrote(c) && !isListed
		worked = worked || c.typed
	}
	if isListed {
		t.checkGenerated(row, id)
		t.noteVerdicts(row)
	}
	if isListed || isKept || t.form == nil {
		t.firstOwn = cmp.Or(t.firstOwn, row.line)
		t.lastOwn = row.line
	}
	textUnder := func(header string) string { return t.textUnder(row, header) }
	row.key = keyOfRow(t.name, textUnder, texts)
	row.project = t.textUnder(row, t.projectHeader)
	row.gist = gistOf(textUnder)
	t.lines = append(t.lines, row.oldLine)
	// Without a record, a view holds nothing that is known to be the team's.
	if (!worked && !restyled) || (t.prints == nil && t.form == nil) {
		return
	}
	for _, c := range row.cells {
		if t.headerOf(c) == "" && (!c.empty() || c.link != nil || c.comment != "") {
			t.nameColumn(c.Column, "Column "+columnName(c.Column))
		}
	}
	row.plain = !worked
	t.index(row)
	t.rows = append(t.rows, row)
}

// keyOfRow returns a row's id, or else a hash of its generated texts.
func keyOfRow(sheet string, text func(header string) string, texts []string) string {
	if sheet == agendaSheet {
		return agendaKey(text)
	}
	if id := text(report.IDHeader); id != "" {
		return id
	}
	var sum uint32 // a sum, since the columns may have moved
	for _, text := range texts {
		sum += fingerprint(text) - fingerprint("")
	}
	return strconv.Itoa(int(sum))
}

func (t *tableReader) index(row *oldRow) {
	row.byHeader = map[string]*oldCell{}
	for _, c := range row.cells {
		if header := t.headerOf(c); header != "" {
			row.byHeader[header] = c
		}
	}
}

// cellUnder returns the row's cell in a generated column, which is empty if the file has none.
func (t *tableReader) cellUnder(row *oldRow, column int) *oldCell {
	if at, found := row.find(column); found {
		return row.cells[at]
	}
	return &oldCell{}
}

func (t *tableReader) textUnder(row *oldRow, header string) string {
	if !t.generated[header] {
		return ""
	}
	return t.cellUnder(row, slices.Index(t.headers, header)).Text
}

// checkGenerated refuses what a person did to the cells that an export writes anew.
func (t *tableReader) checkGenerated(row *oldRow, id string) {
	const shown = 30
	for column, header := range t.headers {
		if !t.generated[header] {
			continue
		}
		c := t.cellUnder(row, column)
		texts := t.spellings(c)
		// A workbook without a ledger still shows that a cell which every change has was cleared.
		isAlwaysFilled := slices.Contains([]string{report.ChangeHeader, report.ReleaseHeader, "Kind"}, header)
		emptied := c.empty() && isAlwaysFilled && t.ledger.headers == nil
		switch {
		case t.wrote(c) && !emptied && !t.ledger.contradicts(id, header, texts):
		case c.empty():
			t.lose("%s was cleared, and an export writes it anew", t.place(column, row.line))
		default:
			t.lose("%q was typed in %s, which an export writes anew (move it to Notes)",
				report.Headline(texts[0], shown), t.place(column, row.line))
		}
	}
}

// noteTelling is tellsNothing for the sheet as it is.
func (t *tableReader) noteTelling(header, text string) {
	if _, seen := t.firstTexts[header]; !seen && header == report.ProjectHeader {
		t.firstTexts[header] = text
	}
	t.telling[header] = t.telling[header] || text != t.firstTexts[header]
}

// markPlainRows lets a colour keep a row that leaves the export, unless most rows have one: then it marks nothing.
func (t *tableReader) markPlainRows() {
	restyled := 0
	for _, row := range t.rows {
		if row.plain {
			restyled++
		}
	}
	for _, row := range t.rows {
		row.plain = row.plain && 2*restyled > len(t.lines)
	}
}
