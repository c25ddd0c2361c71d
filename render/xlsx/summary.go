package xlsx

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

const summarySheet = "Summary"

var statusMeanings = map[relnotes.Status]string{
	relnotes.StatusNew:            "in a final release on the path",
	relnotes.StatusLost:           "you have it as a backport, and the target does not have it yet",
	relnotes.StatusUnconfirmed:    "you have it as a backport, and no later note matches",
	relnotes.StatusPrereleaseOnly: "the final release's notes omit it, so it may have been reverted",
	relnotes.StatusAlreadyHave:    "on the path, and the release that you run has it too",
}

// page collects the rows of the summary.
type page struct {
	*book
	rows [][]cell
}

func (p *page) add(cells ...cell) { p.rows = append(p.rows, cells) }

func (p *page) heading(title string) {
	p.add()
	p.add(text(title).styled(p.styles.heading))
}

// list adds a heading and the first of n rows, and says how many it left out.
// The suffix follows that count, as in "… and 3 more kinds".
func (p *page) list(title string, n int, suffix string, row func(i int) []cell) {
	const most = 40
	if n == 0 {
		return
	}
	p.heading(title)
	for i := range min(n, most) {
		p.add(row(i)...)
	}
	if n > most {
		p.add(cell{}, text(fmt.Sprintf("… and %d more%s", n-most, suffix)))
	}
}

func (p *page) facts(facts []report.Fact) {
	for _, f := range facts {
		if f.Urgent {
			p.add(text(f.Label).styled(p.styles.urgent), text(f.Value).styled(p.styles.urgent))
		} else {
			p.add(text(f.Label).styled(p.styles.label), text(f.Value))
		}
	}
}

// summary returns the sheet that the workbook opens on.
func (b *book) summary(c *relnotes.Changelog, items []report.Item, tables []*sheet, cuts []relnotes.Diagnostic) *sheet {
	const longestHeadline = 200
	p := &page{book: b}
	p.add(text(report.OneLine(report.Title(c))).styled(b.styles.title))
	p.add()
	columns := []column{{width: 29}, {width: 78}}
	var urgent []report.Item
	switch u := c.Upgrade; {
	case c.IsPlan():
		p.plan(c)
		p.facts(unlistedFacts(tables))
	case u != nil && u.Error != "": // an agenda would claim that the notes were read
		p.facts(report.Doubts(c))
		p.facts(unlistedFacts(tables))
	case u != nil:
		columns = []column{{width: 32}, {width: 92}, {width: 20}} // the third has the agenda's links
		p.facts([]report.Fact{
			{Label: "Project", Value: u.Project},
			{Label: "Range", Value: string(u.From + " → " + u.To)},
		})
		p.facts(unlistedFacts(tables))
		p.agenda(c)
	default:
		p.facts([]report.Fact{{Label: "Project", Value: report.Join(c.Projects())}})
		p.facts(report.Facts(c, items))
		p.facts(unlistedFacts(tables))
		urgent = report.Where(items, report.Item.Urgent)
	}
	p.facts([]report.Fact{{Label: "How to use this", Value: howToUse(tables)}})
	// An upgrade's chart stands beside its counts, and leaves the first screen to the agenda.
	bars := chart{line: 3}
	if c.Upgrade != nil {
		bars.line = len(p.rows) + 2
	}
	kinds, statuses := report.ByKind(items), report.ByStatus(items)
	p.list("All rows, by status", len(statuses), "", func(i int) []cell {
		return []cell{text(statuses[i].Title), number(float64(len(statuses[i].Items)))}
	})
	firstKindLine := len(p.rows) + 3 // after a blank line and the heading
	p.list(chartTitle, len(kinds), " kinds, on Changes", func(i int) []cell {
		return []cell{text(kinds[i].Kind), number(float64(len(kinds[i].Items)))}
	})
	p.list("What needs action", len(urgent), ", marked red on Changes", func(i int) []cell {
		it := urgent[i]
		return []cell{text(it.Release.Name() + ", " + whyUrgent(it)), text(report.Headline(it.Text, longestHeadline))}
	})
	p.list("What a status means", len(statuses), "", func(i int) []cell {
		return []cell{text(statuses[i].Title), text(statusMeanings[statuses[i].Items[0].Status])}
	})
	diagnostics := slices.Concat(cuts, c.Diagnostics)
	p.list("Diagnostics", len(diagnostics), ", in the export as JSON", func(i int) []cell {
		return []cell{text(diagnostics[i].Code), text(diagnostics[i].String())}
	})
	files := inputs(c)
	p.list("Inputs", len(files), ", under Source on Changes", func(i int) []cell { return []cell{{}, text(files[i])} })
	bars.first = firstKindLine
	bars.count = min(len(kinds), len(relnotes.Kinds())) // the chart has room for no more
	return &sheet{
		name: summarySheet, headerless: true, rows: len(p.rows), columns: columns, bars: bars,
		row: func(i int, cells []cell) []cell { return append(cells, p.rows[i]...) },
		decorate: func() error {
			return errors.Join(b.addChart(bars),
				b.file.SetSheetView(summarySheet, 0, &excelize.ViewOptions{ShowGridLines: new(false)}))
		},
	}
}

func whyUrgent(it report.Item) string {
	switch {
	case it.Status == relnotes.StatusLost:
		return "lost"
	case it.ActionRequired:
		return "action required"
	case it.Impact == relnotes.ImpactBreaks:
		return "breaking"
	}
	return "security"
}

// unlistedFacts tell of the team's rows that the export does not list.
func unlistedFacts(tables []*sheet) []report.Fact {
	var facts []report.Fact
	for _, s := range tables {
		if len(s.unlisted) == 0 {
			continue
		}
		where := "at the foot of " + s.name
		if s.name == orphanSheet {
			where = "on that sheet"
		}
		kept := report.Count(len(s.unlisted), "annotated row") + ", kept " + where
		facts = append(facts, report.Fact{Label: orphanSheet, Value: kept, Urgent: true})
	}
	return facts
}

func howToUse(tables []*sheet) string {
	var names []string
	for _, s := range tables {
		if s.name != orphanSheet && slices.Contains(s.columns, notesColumn) {
			names = append(names, s.name)
		}
	}
	return "Type on " + report.Join(names) + ": in Owner, Decision and Notes, or in columns that you add. " +
		"A new export to this file keeps them, and your own sheets, charts and formatting " +
		"(workbook format " + strconv.Itoa(FormatVersion) + ")."
}

// inputs lists the files that the changes come from.
func inputs(c *relnotes.Changelog) []string {
	var files []string
	add := func(s relnotes.Source) {
		repeated := len(files) > 0 && files[len(files)-1] == s.File // most are, and need not be sorted
		if s.File != "" && !repeated {
			files = append(files, s.File)
		}
	}
	for _, r := range c.Releases {
		add(r.Source)
		for i := range r.Entries {
			add(r.Entries[i].Source)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// chart stands at a line of the third column, and draws the count rows from the line first on.
type chart struct{ line, first, count int }

const chartTitle = "All rows, by kind"

func (b *book) addChart(bars chart) error {
	first, count := bars.first, bars.count
	if count == 0 {
		return nil
	}
	cells := func(column string) string {
		return fmt.Sprintf("%s!$%s$%d:$%s$%d", summarySheet, column, first, column, first+count-1)
	}
	title := excelize.RichTextRun{Text: chartTitle, Font: &excelize.Font{Bold: true, Size: 12, Color: navy}}
	return b.file.AddChart(summarySheet, cellName(2, bars.line), &excelize.Chart{
		Type: excelize.Bar, VaryColors: new(false), GapWidth: new(uint(50)),
		Series: []excelize.ChartSeries{{
			Name: fmt.Sprintf("%s!$A$%d", summarySheet, first-1), Categories: cells("A"), Values: cells("B"),
			Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{navy}},
		}},
		Title:     excelize.ChartTitle{Paragraph: []excelize.RichTextRun{title}},
		Format:    excelize.GraphicOptions{OffsetX: 12, Positioning: "oneCell"},
		Dimension: excelize.ChartDimension{Width: 460, Height: 360},
		Legend:    excelize.ChartLegend{Position: "none"},
		PlotArea:  excelize.ChartPlotArea{ShowVal: true},
		XAxis:     excelize.ChartAxis{ReverseOrder: true, Font: excelize.Font{Color: "000000"}},
		YAxis:     excelize.ChartAxis{None: true},
	})
}
