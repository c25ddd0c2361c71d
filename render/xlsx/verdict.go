package xlsx

import "slices"

// verdict is a generated cell of Changes that a team is apt to overrule, as in setting Kind to fix.
// Without a ledger that cannot be told from a new reading of the note, so a difference is named and not refused.
type verdict struct {
	column, line int
	text         string
}

func (t *tableReader) noteVerdicts(row *oldRow) {
	if t.name != changesSheet || t.ledger.headers != nil || !t.found.edited {
		return
	}
	for _, header := range []string{"Kind", "Action required"} {
		if t.generated[header] {
			column := slices.Index(t.headers, header)
			t.verdicts = append(t.verdicts, verdict{column: column, line: row.line, text: t.textUnder(row, header)})
		}
	}
}

// tellOfVerdicts names those that the export writes otherwise.
func (w *sheetWriter) tellOfVerdicts() {
	var cells []cell
	for _, v := range w.old.verdicts {
		to := w.lines[v.line]
		i := to.line - w.headerLine - 1
		if to.sheet != w.target || i >= w.rows {
			continue
		}
		cells = w.row(i, cells[:0])
		if text := cells[w.columnIn(w.target, v.column)].text; text != v.text {
			w.displace("%s said %q, and the export writes %q; if that was your verdict, put it in Decision",
				w.old.place(v.column, v.line), v.text, text)
		}
	}
}
