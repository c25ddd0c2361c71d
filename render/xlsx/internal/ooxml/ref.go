package ooxml

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Ref is a cell or a range, as a formula names it.
type Ref struct {
	// Sheet is "" for the formula's own.
	Sheet    string
	From, To Corner
}

// Corner is one end of a Ref. A whole column has the line 0, and a whole row the column -1.
type Corner struct {
	Column, Line           int
	FixedColumn, FixedLine bool
}

// At returns the Ref of one cell.
func At(column, line int) Ref {
	return Ref{From: Corner{Column: column, Line: line}, To: Corner{Column: column, Line: line}}
}

const (
	cellPattern  = `\$?[A-Z]{1,3}\$?\d{1,7}`
	rangePattern = cellPattern + `(?::` + cellPattern + `)?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?\d{1,7}:\$?\d{1,7}`
)

var (
	// token matches a string, a table's column, a sheet with what follows it, or a word. The last two may be refs.
	token = sync.OnceValue(func() *regexp.Regexp {
		const word = `[\pL\pN_.$\\]+`
		return regexp.MustCompile(`"[^"]*"|\[[^\]]*\](?:` + word + `![\w$:]+)?|` +
			`(?:((?:'[^']*')+|` + word + `)!)?(` + word + `(?::\$?[A-Z]{0,3}\$?\d*)?\(?)`)
	})
	wholeRange = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + rangePattern + `)$`) })
)

// ParseRef reads "B2", "$B$2:C9", "B:C" or "2:9".
func ParseRef(text string) (Ref, bool) {
	if !wholeRange().MatchString(text) {
		return Ref{}, false
	}
	first, second, isRange := strings.Cut(text, ":")
	if !isRange {
		second = first
	}
	r := Ref{From: readCorner(first), To: readCorner(second)}
	return r, max(r.From.Column, r.To.Column) <= MaxColumn && max(r.From.Line, r.To.Line) <= MaxLine
}

func readCorner(text string) Corner {
	letters := strings.TrimRight(text, "0123456789")
	var c Corner
	c.Line, _ = strconv.Atoi(text[len(letters):])
	letters, c.FixedLine = strings.CutSuffix(letters, "$")
	letters, c.FixedColumn = strings.CutPrefix(letters, "$")
	c.Column = readColumn(letters)
	return c
}

// readColumn returns 0 for "A", and -1 for no letters or too many.
func readColumn(letters string) (column int) {
	if len(letters) > len("XFD") {
		return -1
	}
	for _, letter := range []byte(letters) {
		column = column*26 + int(letter-'A') + 1
	}
	return column - 1
}

func (c Corner) String() string {
	text := ""
	for n := c.Column + 1; n > 0; n = (n - 1) / 26 {
		text = string(rune('A'+(n-1)%26)) + text
	}
	if c.FixedColumn {
		text = "$" + text
	}
	if c.FixedLine {
		text += "$"
	}
	if c.Line > 0 {
		text += strconv.Itoa(c.Line)
	}
	return text
}

func (r Ref) String() string {
	text := r.From.String()
	if r.To != r.From || r.From.Line == 0 || r.From.Column < 0 {
		text += ":" + r.To.String()
	}
	if r.Sheet == "" {
		return text
	}
	// Only a plain word goes without quotes, since "Q1" would be a cell.
	if strings.ContainsFunc(r.Sheet, func(r rune) bool { return r|' ' < 'a' || r|' ' > 'z' }) || len(r.Sheet) < 4 {
		return "'" + strings.ReplaceAll(r.Sheet, "'", "''") + "'!" + text
	}
	return r.Sheet + "!" + text
}

// Shifted returns r as it reads in a formula that was copied by some columns and lines.
func (r Ref) Shifted(columns, lines int) Ref {
	for _, c := range []*Corner{&r.From, &r.To} {
		if !c.FixedColumn && c.Column >= 0 {
			c.Column = max(0, c.Column+columns)
		}
		if !c.FixedLine && c.Line > 0 {
			c.Line = max(1, c.Line+lines)
		}
	}
	return r
}

// Rewrite passes each ref of a formula through move. One for which that returns
// false becomes #REF!. Refs to other workbooks, and those that stay, keep their text.
func Rewrite(formula string, move func(Ref) (Ref, bool)) string {
	var out strings.Builder
	copied := 0
	for _, m := range token().FindAllStringSubmatchIndex(formula, -1) {
		if m[4] < 0 {
			continue
		}
		r, isRef := ParseRef(formula[m[4]:m[5]])
		if m[2] >= 0 {
			r.Sheet = formula[m[2]:m[3]]
		}
		if quoted, isQuoted := strings.CutPrefix(r.Sheet, "'"); isQuoted {
			r.Sheet = strings.ReplaceAll(strings.TrimSuffix(quoted, "'"), "''", "'")
		}
		if !isRef {
			continue
		}
		moved, found := move(r)
		text := moved.String()
		if !found {
			text = "#REF!"
		} else if moved == r {
			continue
		}
		out.WriteString(formula[copied:m[0]] + text)
		copied = m[1]
	}
	return out.String() + formula[copied:]
}
