package relnotes

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/dates"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/decode"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
)

// Dates gives dates to releases whose changelog has none. The zero value gives none.
type Dates struct {
	byKey map[releaseKey]Date
}

// dateRow is a line of a dates file.
type dateRow struct {
	key  releaseKey
	date dates.Match
	line int
}

// ReadDates reads a version and a date from each line of r, in either order,
// apart by a comma, a semicolon, a tab or spaces. A header, comments that start
// with #, and tags that are no version are skipped. A version written as
// name@1.2.3 is for that project only. Of the options, File and
// MaxMarkdownBytes apply. Every error is an *InputError.
func ReadDates(ctx context.Context, r io.Reader, opts *ParseOptions) (*Dates, error) {
	o := opts.withDefaults()
	data, _, err := readInput(ctx, r, &o)
	if err == nil {
		data, err = decode.Text(data)
	}
	if err != nil {
		return nil, &InputError{Source: Source{File: o.File}, Err: err}
	}
	fail := func(line int, message string) error {
		return &InputError{Source: Source{File: o.File, Line: line}, Err: errors.New(message)}
	}
	var rows []dateRow
	var all []dates.Match
	for i, line := range strings.Split(string(data), "\n") {
		row, ok, err := readDateRow(line, len(rows) == 0)
		if err != nil {
			return nil, fail(i+1, err.Error())
		}
		if ok {
			row.line = i + 1
			rows = append(rows, row)
			all = append(all, row.date)
		}
	}
	if len(rows) == 0 {
		return nil, fail(0, "no line has a version and a date, such as v1.2.3,2024-03-05")
	}
	d := &Dates{byKey: make(map[releaseKey]Date, len(rows))}
	order := dates.Settle(all)
	for _, row := range rows {
		date := Date(row.date.Resolve(order))
		if date == "" {
			return nil, fail(row.line, "this date could be day first or month first; write it as YYYY-MM-DD")
		}
		if earlier, seen := d.byKey[row.key]; seen && earlier != date {
			return nil, fail(row.line, fmt.Sprintf("%s already has the date %s", row.key.version, earlier))
		}
		d.byKey[row.key] = date
	}
	return d, nil
}

// readDateRow reads a line of a dates file. It returns false and no error for one that is to be skipped.
func readDateRow(line string, mayBeHeader bool) (row dateRow, ok bool, err error) {
	const longestLine = 500
	line = strings.TrimSpace(line)
	empty := strings.Trim(line, ",;\t\" ") == ""
	if empty || line[0] == '#' || line[0] == '`' { // a backtick is the fence of a pasted list
		return row, false, nil
	}
	if len(line) > longestLine {
		return row, false, errors.New("this line is too long to be a version and a date")
	}
	withCommas := strings.NewReplacer(";", ",", "\t", ",").Replace(line)
	fields := csv.NewReader(strings.NewReader(withCommas))
	fields.LazyQuotes, fields.TrimLeadingSpace = true, true
	record, err := fields.Read()
	if err != nil {
		return row, false, err
	}
	// Without its commas, a row reads like a release's heading.
	c, named := heading.ReadRelease(strings.TrimPrefix(strings.Join(record, " "), "refs/tags/"))
	_, dated := dates.Find(line)
	versioned := named && len(c.Versions) > 0
	switch {
	case versioned && c.Dated && !c.Date.Valid():
		return row, false, errors.New("this date is not in the calendar")
	case versioned && c.Dated:
		release := Release{Version: Version(c.Versions[0].Version)}
		if c.Versions[0].Package {
			release.Project = strings.ToLower(c.Versions[0].Name)
		}
		return dateRow{key: release.key(), date: c.Date}, true, nil
	case !versioned && (dated || mayBeHeader):
		return row, false, nil
	}
	return row, false, errors.New("expected a version and a date, such as v1.2.3,2024-03-05")
}

// Apply returns c with a date on each release that has none and that d knows.
// Where the dates show that the numbers started anew, the releases get their Epoch.
func (d *Dates) Apply(c *Changelog) *Changelog {
	releases := slices.Clone(c.releases())
	learnt := false
	for i := range releases {
		r := &releases[i]
		if d != nil && r.Date == "" {
			r.Date = d.dateOf(r)
			learnt = learnt || r.Date != ""
		}
	}
	if learnt && findEpochsByDate(releases) {
		sortReleases(releases)
	}
	return c.with(releases)
}

// dateOf prefers a row for "orchard/mill" to one for "mill", and both to one that names no project.
func (d *Dates) dateOf(r *Release) Date {
	fullName := strings.ToLower(r.Project)
	shortName := fullName[strings.LastIndexByte(fullName, '/')+1:]
	key := r.textKey()
	for _, project := range []string{fullName, shortName, ""} {
		key.project = project
		if date := d.byKey[key]; date != "" {
			return date
		}
	}
	return ""
}
