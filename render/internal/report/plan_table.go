package report

import (
	"cmp"
	"slices"
	"strconv"
)

// Line is a row of a plan in words, as its table has it. One that is not covered has no counts.
type Line struct {
	Project, From, To, Breaks, Vulnerabilities, Target, Trust string
	// Marked counts the notes that affect the user's files. It has a cell only if those were read.
	Marked    string
	hasMarked bool
}

// LineHeaders names the fields of a Line.
func LineHeaders(rows []Overview) Line {
	hasMarked := len(rows) > 0 && rows[0].Report.Uses != nil
	return Line{"Project", "From", "To", "Breaks", "Vulnerabilities", "Better target", "Trust", UsesHeader, hasMarked}
}

// Cells returns the fields in their order.
func (l Line) Cells() []string {
	if l.hasMarked {
		return []string{l.Project, l.From, l.To, l.Marked, l.Breaks, l.Vulnerabilities, l.Target, l.Trust}
	}
	return []string{l.Project, l.From, l.To, l.Breaks, l.Vulnerabilities, l.Target, l.Trust}
}

const weakMark = " (weak)"

// Line returns the row in words, each on one line.
func (o Overview) Line() Line {
	l := Line{Project: OneLine(o.Project), From: OneLine(string(o.From)), To: OneLine(string(o.To)), Trust: o.Trust}
	l.hasMarked = o.Report.Uses != nil
	if o.Error != "" {
		return l
	}
	if l.hasMarked {
		l.Marked = markedCount(o.Marked, o.WeaklyMarked)
		if o.Report.Uses.Files == 0 { // a zero would claim that they were searched
			l.Marked = "not read"
		}
	}
	if targetYanked(o.Report) {
		l.To += " (yanked)"
	}
	l.Breaks = strconv.Itoa(o.Breaks) + o.breaksMark()
	l.Vulnerabilities = o.Vulnerabilities()
	switch {
	case o.Open+o.Closed+o.Unconfirmed > 0:
	case o.Security > 0: // a zero would deny them
		l.Vulnerabilities = Count(o.Security, "security note")
	case o.Weak:
		l.Vulnerabilities += weakMark
	}
	l.Target = OneLine(string(o.Recommended))
	if o.Lost > 0 {
		l.Target = cmp.Or(l.Target, "none") + " (" + strconv.Itoa(o.Lost) + " lost)"
	}
	return l
}

// breaksMark says that the count of breaks is no all-clear, or "".
func (o Overview) breaksMark() string {
	unlikely := o.Breaks == 0 && crossesMajor(o.Report.Upgrade)
	if o.Weak || unlikely {
		return weakMark
	}
	return ""
}

// Title names the project and its range.
func (o Overview) Title() string { return Title(o.Report) }

// Summary is Line for a format without columns. It follows the Title.
func (o Overview) Summary() string {
	if o.Error != "" {
		return NotCovered + ": " + o.Reason()
	}
	l := o.Line()
	text := Count(o.Breaks, "break") + o.breaksMark() + "; vulnerabilities: " + l.Vulnerabilities
	if targetYanked(o.Report) {
		text += "; yanked"
	}
	if l.hasMarked {
		text += "; notes that affect your files: " + l.Marked
	}
	if l.Target != "" {
		text += "; better target: " + l.Target
	}
	return text + "; trust: " + l.Trust
}

// Urgent reports whether the row speaks against its upgrade, or could not be answered.
func (o Overview) Urgent() bool {
	return o.Error != "" || o.Breaks+o.Lost+o.Open+o.Marked > 0 || targetYanked(o.Report)
}

// Table is a run of a plan's rows.
type Table struct {
	// Title is empty for the direct rows.
	Title string
	Rows  []Overview
}

// Tables sets the indirect rows apart from the direct ones. Neither table is empty.
func Tables(rows []Overview) []Table {
	var direct, indirect Table
	for _, o := range rows {
		if o.Indirect {
			indirect.Rows = append(indirect.Rows, o)
		} else {
			direct.Rows = append(direct.Rows, o)
		}
	}
	t := tallyOf(indirect.Rows)
	// The title must do for a table that is folded away.
	indirect.Title = "Indirect: " + Join([]string{
		Count(len(indirect.Rows), "project"), ifAny(len(indirect.Rows)-t.covered, "not covered"),
		ifAny(t.breaking, "with breaks"), ifAny(t.vulnerable, "vulnerable"), ifAny(t.losing, "losing fixes"),
		ifAny(t.weak, "with weak counts"),
	})
	return slices.DeleteFunc([]Table{direct, indirect}, func(t Table) bool { return len(t.Rows) == 0 })
}

// Legend says what the counts of the rows do not claim, or "" if there are no counts.
func Legend(rows []Overview) string {
	t := tallyOf(rows)
	if t.covered == 0 {
		return ""
	}
	text := "Vulnerabilities are only those that the notes name."
	if slices.ContainsFunc(rows, func(o Overview) bool { return o.Error == "" && o.breaksMark() != "" }) {
		text += " A weak count may miss changes, and Trust says why."
	}
	if slices.ContainsFunc(rows, func(o Overview) bool { return o.Unconfirmed > 0 }) {
		text += " Of the unconfirmed ones no note says whether To has the fix, or needs it."
	}
	if rows[0].Report.Uses != nil {
		text += " " + UsesHeader + " counts the notes that name something in them."
	}
	if t.losing > 0 {
		text += " Lost are the fixes that you have and To lacks."
	}
	return text
}

// Failures returns the section that gives the reason of each row that is not covered. It may be empty.
func Failures(rows []Overview) Section {
	s := Section{Title: "Not covered", Urgent: true}
	for _, o := range rows {
		if o.Error != "" {
			s.Points = append(s.Points, Point{Text: o.Title() + ": " + o.Reason()})
		}
	}
	return s
}

// Covered returns the rows that have details to show.
func Covered(rows []Overview) []Overview {
	return slices.DeleteFunc(slices.Clone(rows), func(o Overview) bool { return o.Error != "" })
}
