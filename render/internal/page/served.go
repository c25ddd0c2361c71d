package page

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/query"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// Request is what a served page is asked.
type Request struct {
	Question query.Question
	// Values are the parameters that gave it, with the page's own.
	Values url.Values
	// Page counts from 1.
	Page int
	// Title names the site. Base leads from the request's route to the page, and is empty on the page itself.
	Title, Base string
}

// allView is the value of ViewParameter that lists a report's changes.
const allView = "all"

// WriteServed writes the page that answers a request. If there is no answer, it writes nothing and returns why.
func WriteServed(ctx context.Context, w io.Writer, c *relnotes.Changelog, asked Request) error {
	at, q := address(asked.Values), asked.Question
	isReport := q.From != "" || c.Upgrade != nil || c.IsPlan()
	if !isReport {
		q.Search, q.Filter.Search = strings.TrimSpace(q.Filter.Search), ""
	}
	answer, err := q.Answer(ctx, c)
	if err != nil {
		return err
	}
	p := &page{Served: newControls(c, asked), Title: report.Title(answer)}
	p.Served.setSelection(at)
	p.Alternates = slices.Concat(p.Served.Feeds, p.Served.Downloads)
	p.setDiagnostics(answer.Diagnostics)
	theRange := address{}
	if isReport {
		theRange = at.only("from", "to", "project", "allow-gaps")
	} else if q.Search == "" {
		p.Title = p.Served.Home.Name
	} else if matches := answer.Search.Matches; slices.ContainsFunc(matches, isAsked(q.Search)) {
		p.Title = "A change in " + matches[0].Project
	}
	v := servedView(c, theRange)
	v.isOneRelease = len(q.Filter.Releases) == 1
	showsList := !isReport || len(at.without(slices.Collect(maps.Keys(theRange))...)) > 0
	if isReport {
		v.addReport(p, answer, theRange, showsList)
		theRange = theRange.with(ViewParameter, allView)
		if at.get(ViewParameter) == "" {
			at = at.with(ViewParameter, allView) // so that the list stays when its last filter goes
		}
	}
	if showsList {
		facets, err := q.Facets(ctx, c)
		if err != nil {
			return err
		}
		p.Facts = append(p.Facts, report.FilesFacts(answer)...)
		v.spelling = spellings(facets)
		p.List = &list{Facets: v.facets(facets), Search: at.get(SearchParameter), HasSearch: isReport}
		v.addRows(p, rowsOf(answer), at, asked.Page)
		p.Served.setFilters(at, theRange, p.List)
	}
	return p.write(ctx, w)
}

func isAsked(id string) func(relnotes.Match) bool {
	return func(m relnotes.Match) bool { return m.ID == id }
}

func servedView(c *relnotes.Changelog, theRange address) view {
	severalProjects := len(c.Projects()) > 1
	v := view{
		whole: c,
		changeAddress: func(_, id string) string {
			return theRange.with(SearchParameter, id).String() + "#" + url.PathEscape(id)
		},
		rowAddress: func(project string) string { return theRange.with("project", project).String() },
	}
	if len(theRange) == 0 && !c.IsPlan() && c.Upgrade == nil {
		v.releaseAddress = func(r *relnotes.Release) string {
			return theRange.with("release", r.Name()).with("project", labelIf(severalProjects, r.Project)).String()
		}
	}
	return v
}

// addReport gives an upgrade or a plan its two tabs, and the first one its agenda or its table.
func (v view) addReport(p *page, answer *relnotes.Changelog, theRange address, showsList bool) {
	first := "Agenda"
	isOneRow := len(answer.Upgrades)-len(answer.NotCovered()) == 1
	if answer.IsPlan() && !isOneRow {
		first = "Projects"
	}
	p.Served.Tabs = []link{
		{Name: first, URL: theRange.String(), Current: !showsList},
		{Name: "All changes", URL: theRange.with(ViewParameter, allView).String(), Current: showsList},
	}
	switch {
	case showsList:
		// A list must not look complete where the report is not.
		p.Facts = report.Doubts(answer)
	case answer.IsPlan():
		v.addPlan(p, answer, isOneRow)
	default:
		p.Agendas = []agenda{v.agenda(answer)}
	}
}

// addRows shows one page of the rows. A page beyond the last is the last.
func (v view) addRows(p *page, rows []row, at address, number int) {
	pages := paginate(rows)
	number = min(max(number, 1), len(pages))
	l := p.List
	l.Sections, l.Empty = v.sections(pages[number-1]), len(rows) == 0
	l.Count = report.Count(countChanges(rows), "change")
	if len(pages) > 1 {
		l.Count += fmt.Sprintf(", page %d of %d", number, len(pages))
	}
	if number > 1 {
		p.Served.Previous = at.with(PageParameter, labelIf(number > 2, strconv.Itoa(number-1))).String() + "#results"
	}
	if number < len(pages) {
		p.Served.Next = at.with(PageParameter, strconv.Itoa(number+1)).String() + "#results"
	}
}

// paginate bounds a page by its rows and by their text. There is always one page.
func paginate(rows []row) [][]row {
	const mostRows, mostBytes = 100, 60 << 10
	var pages [][]row
	start, bytes := 0, 0
	for i, r := range rows {
		if i-start == mostRows || bytes > mostBytes {
			pages, start, bytes = append(pages, rows[start:i]), i, 0
		}
		if r.Entry != nil {
			bytes += max(len(r.Markdown), len(r.Text))
		}
	}
	return append(pages, rows[start:])
}

// WriteProblem writes a page that says what is wrong with a request, and keeps what was typed.
func WriteProblem(ctx context.Context, w io.Writer, c *relnotes.Changelog, asked Request, fault error) error {
	p := &page{Served: newControls(c, asked), Title: "That cannot be answered"}
	at := address(asked.Values)
	message := strings.Replace(fault.Error(), relnotes.ErrInvalid.Error()+": ", "", 1)
	p.Served.Problem = &problem{Message: report.OneLine(message), Ways: waysOut(at, fault)}
	for i := range p.Served.Problem.Ways {
		p.Served.Problem.Ways[i].URL = asked.Base + p.Served.Problem.Ways[i].URL
	}
	return p.write(ctx, w)
}

// waysOut offers the nearest versions, or else the same question without the value that the message quotes.
func waysOut(at address, fault error) []link {
	var ways []link
	if _, isGap := errors.AsType[*relnotes.GapError](fault); isGap {
		return []link{{Name: "Report on it anyway", URL: at.with("allow-gaps", "true").String()}}
	}
	isQuoted := func(text string) bool { return strings.Contains(fault.Error(), strconv.Quote(text)) }
	unknown, isVersion := errors.AsType[*relnotes.VersionError](fault)
	for _, name := range slices.Sorted(maps.Keys(at)) {
		values := query.SplitList(strings.Join(at[name], ","))
		blamed := slices.IndexFunc(values, isQuoted)
		switch {
		case isVersion && at.get(name) == unknown.Version:
			for _, near := range unknown.Nearest {
				ways = append(ways, link{Name: name + " " + string(near), URL: at.with(name, string(near)).String()})
			}
		case blamed >= 0:
			rest := strings.Join(slices.Concat(values[:blamed], values[blamed+1:]), ",")
			ways = append(ways, link{Name: "Go on without " + values[blamed], URL: at.with(name, rest).String()})
		case isQuoted(name):
			ways = append(ways, link{Name: "Go on without " + name, URL: at.with(name, "").String()})
		}
	}
	return ways
}
