package xlsx

import (
	"slices"
	"strconv"
)

// summaryWidth is the most columns that an export fills on the Summary.
const summaryWidth = 3

// readSummary keeps every row. The cells that the export did not write are marked as typed.
func (r *bookReader) readSummary(s *oldSheet, attached attachments) error {
	prints := r.record.prints[s.name]
	seen := labels{}
	var rows []*oldRow
	err := r.eachRow(s, attached, r.ownHeading, func(row *oldRow) {
		label := ""
		for _, c := range row.cells {
			written := c.Column < summaryWidth && slices.ContainsFunc(r.spellings(c), prints.has)
			c.typed = !c.empty() && !written
			if label == "" && written {
				label = c.Text
			}
		}
		// A person's own row may start with one of the export's words, but has a formula beside it.
		hasOwnValue := slices.ContainsFunc(row.cells, func(c *oldCell) bool {
			return c.typed && c.Formula != "" && c.Column < summaryWidth-1
		})
		if label != "" && !hasOwnValue {
			row.key = seen.next(label)
			s.lastLine = row.line
		}
		rows = append(rows, row)
	})
	for _, row := range rows {
		for _, c := range row.cells {
			c.typed = c.typed || (row.key == "" && !c.empty())
		}
		if prints != nil { // without a record nothing tells the team's cells from stale ones
			s.rows = append(s.rows, row)
		}
	}
	return err
}

// labels tells apart the rows of the Summary that start with the same words.
type labels map[uint32]int

func (seen labels) next(label string) string {
	hash := fingerprint(label)
	seen[hash]++
	return strconv.Itoa(int(hash)) + "/" + strconv.Itoa(seen[hash])
}
