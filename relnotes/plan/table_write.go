package plan

import (
	"cmp"
	"encoding/csv"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// WriteTable writes the plan as CSV, for someone to edit. Read gives the same
// rows and requirements again, apart from their Source; an Err keeps its text.
// Inputs are written as they are, so relative ones need the table in the working folder.
func (p *Plan) WriteTable(w io.Writer) error {
	p = cmp.Or(p, &Plan{})
	var records []map[column]string
	for _, row := range p.Rows {
		cells := map[column]string{
			nameColumn: row.Name, fromColumn: row.From, toColumn: row.To, inputColumn: strings.Join(row.Inputs, "\n"),
			indirectColumn: yesIf(row.Indirect), commitsColumn: formatCommits(row.Commits),
		}
		if row.Err != nil {
			cells[skipColumn] = row.Err.Error()
		}
		records = append(records, cells)
	}
	for _, r := range p.Requirements {
		records = append(records, map[column]string{
			nameColumn: r.Name, fromColumn: r.From, toColumn: r.To,
			indirectColumn: yesIf(r.Indirect), changeColumn: r.Change,
		})
	}
	table := make([][]string, 1+len(records))
	for _, c := range columnsFor(records) {
		table[0] = append(table[0], string(c))
		for i, cells := range records {
			table[i+1] = append(table[i+1], asText(cells[c]))
		}
	}
	return csv.NewWriter(w).WriteAll(table)
}

// columnsFor returns the four usual columns, and those others that a record fills.
func columnsFor(records []map[column]string) []column {
	columns := []column{nameColumn, fromColumn, toColumn, inputColumn}
	for _, c := range []column{indirectColumn, commitsColumn, changeColumn, skipColumn} {
		if slices.ContainsFunc(records, func(cells map[column]string) bool { return cells[c] != "" }) {
			columns = append(columns, c)
		}
	}
	return columns
}

// asText keeps a cell from passing for a formula or a comment, and from driving a terminal.
func asText(cell string) string {
	cell = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' {
			return ' '
		}
		return r
	}, cell)
	cell = strings.TrimSpace(cell)
	if strings.IndexAny(cell, "=+-@'") == 0 || commentStart.MatchString(cell) {
		return "'" + cell
	}
	return cell
}

func yesIf(set bool) string {
	if set {
		return "yes"
	}
	return ""
}

func formatCommits(commits map[relnotes.Version]string) string {
	var pairs []string
	for _, version := range slices.Sorted(maps.Keys(commits)) {
		pairs = append(pairs, string(version)+"="+commits[version])
	}
	return strings.Join(pairs, " ")
}
