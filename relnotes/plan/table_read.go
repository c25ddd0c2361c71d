package plan

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/decode"
)

// maxTableBytes is room for tens of thousands of rows.
const maxTableBytes = 4 << 20

// Read reads a table with the columns name, from, to and input, as people save
// it: with commas, semicolons, tabs or pipes, or as Markdown, in any usual
// encoding, and with titles, comments and other columns. File names it in
// messages, and relative inputs start in file's folder.
//
// A row with bad cells is kept, and has an Err. Package render/xlsx reads a workbook.
func Read(r io.Reader, file string) (*Plan, error) {
	text, err := readText(r)
	if err != nil {
		return nil, &relnotes.InputError{Source: relnotes.Source{File: file}, Err: err}
	}
	// The separator is the one under which a header shows. Excel's "sep=;" is then just a title.
	var p *Plan
	for _, rows := range []func(string) []TableRow{
		markdownRows,
		separatedBy('\t'), separatedBy(';'), separatedBy(','), separatedBy('|'), separatedBy(declared(text)),
	} {
		p, err = Table{File: file, Rows: rows(text)}.Plan()
		if !errors.Is(err, ErrNoHeader) {
			break
		}
	}
	return p, err
}

func readText(r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxTableBytes+1))
	if err != nil {
		return "", err
	}
	if len(data) > maxTableBytes {
		return "", fmt.Errorf("over %d MiB, which is too large for a plan", maxTableBytes>>20)
	}
	data, err = decode.Text(data)
	if err != nil {
		return "", fmt.Errorf("%w; save the table as CSV or .xlsx", err)
	}
	return string(data), nil
}

// declared returns the separator that a first line "sep=:" names, or else a comma.
func declared(text string) rune {
	if rest, found := strings.CutPrefix(text, "sep="); found && rest != "" {
		return rune(rest[0])
	}
	return ','
}

// separatedBy reads CSV a record at a time, so that a quote which is never
// closed spoils its own row, and does not swallow those below it.
func separatedBy(separator rune) func(string) []TableRow {
	return func(text string) []TableRow {
		var rows []TableRow
		lines := strings.Split(text, "\n")
		for at := 0; at < len(lines); {
			row, used := readRecord(lines[at:], separator)
			row.Line = at + 1
			rows = append(rows, row)
			at += used
		}
		return rows
	}
}

// readRecord returns the record that starts on the first line, and how many lines it has.
func readRecord(lines []string, separator rune) (row TableRow, used int) {
	const mostLines = 100
	line := lines[0]
	if !strings.Contains(line, `"`) || commentStart.MatchString(line) {
		return rowOf(strings.Split(line, string(separator))), 1
	}
	reader := newReader(strings.Join(lines[:min(len(lines), mostLines)], "\n"), separator)
	if fields, err := reader.Read(); err == nil {
		return rowOf(fields), 1 + strings.Count(strings.Join(fields, ""), "\n")
	}
	// Typed by hand, a cell may have a quote within it, or spaces after its closing one.
	padded := regexp.MustCompile(`" +(` + regexp.QuoteMeta(string(separator)) + `|$)`)
	reader = newReader(padded.ReplaceAllString(line, `"$1`), separator)
	reader.LazyQuotes = true
	fields, err := reader.Read()
	row = rowOf(fields)
	if err != nil || (strings.Count(line, `"`)%2 == 1 && strings.HasSuffix(line, `"`+fields[len(fields)-1])) {
		row.Err = errors.New("a quote in the row is not closed")
	}
	return row, 1
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.TrimLeadingSpace = separator != '\t' // it would take a tab for a space
	return reader
}

func rowOf(fields []string) TableRow {
	row := TableRow{Cells: make([]Cell, len(fields))}
	for i, field := range fields {
		row.Cells[i].Text = field
	}
	return row
}

var (
	// rule is the line below a Markdown table's header.
	rule         = regexp.MustCompile(`^[\s:|+-]*-[\s:|+-]*$`)
	markdownLink = regexp.MustCompile(`^\[([^\]]*)\]\(([^)\s]+)\)$`)
	cellBreak    = regexp.MustCompile(`(?i)<br\s*/?>`)
)

// markdownRows returns the rows of a page's tables, without the prose around
// them, and without the tables that have no header of a plan.
func markdownRows(text string) []TableRow {
	var rows []TableRow
	lines := strings.Split(text, "\n")
	isRule := func(at int) bool { return at < len(lines) && rule.MatchString(lines[at]) }
	inPlan, inTable := false, false
	for at, line := range lines {
		if isRule(at) || strings.HasPrefix(strings.TrimSpace(line), "<!--") {
			continue
		}
		// Some tables have a rule below each row, so only the first row can be a header.
		isFirst := !inTable
		inTable = strings.Contains(line, "|")
		row := TableRow{Line: at + 1, Cells: markdownCells(line)}
		if inTable && isFirst && isRule(at+1) {
			found, err := headerOf(row.Cells)
			inPlan = found != nil || err != nil
		}
		if inTable && inPlan {
			rows = append(rows, row)
		}
	}
	return rows
}

func markdownCells(line string) []Cell {
	const escapedPipe = "\x00" // decode.Text has removed any other
	line = strings.TrimPrefix(strings.TrimSpace(strings.ReplaceAll(line, `\|`, escapedPipe)), "|")
	var cells []Cell
	for text := range strings.SplitSeq(line, "|") {
		var cell Cell
		text = strings.TrimSpace(strings.ReplaceAll(text, escapedPipe, "|"))
		if link := markdownLink.FindStringSubmatch(unwrap(text)); link != nil {
			text, cell.Link = link[1], link[2]
		}
		parts := cellBreak.Split(text, -1)
		for i := range parts {
			parts[i] = unwrap(parts[i])
		}
		cell.Text = strings.Join(parts, "\n")
		cells = append(cells, cell)
	}
	return cells
}

// unwrap takes emphasis, code and angle brackets off a cell.
func unwrap(text string) string {
	text = strings.TrimSpace(strings.ReplaceAll(text, "`", ""))
	for _, marks := range [][2]string{{"**", "**"}, {"*", "*"}, {"<", ">"}} {
		inner, opens := strings.CutPrefix(text, marks[0])
		if inner, closes := strings.CutSuffix(inner, marks[1]); opens && closes {
			text = inner
		}
	}
	return text
}
