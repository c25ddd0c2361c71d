package ooxml

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// The size of a sheet.
const (
	MaxLine   = 1 << 20
	MaxColumn = 1<<14 - 1
)

// SheetOrder is the sequence of a sheet's elements, for [Node.Ensure].
var SheetOrder = strings.Fields(`sheetPr dimension sheetViews sheetFormatPr cols sheetData sheetCalcPr sheetProtection
	protectedRanges scenarios autoFilter sortState dataConsolidate customSheetViews mergeCells phoneticPr
	conditionalFormatting dataValidations hyperlinks printOptions pageMargins pageSetup headerFooter rowBreaks colBreaks
	customProperties cellWatches ignoredErrors smartTags drawing legacyDrawing legacyDrawingHF drawingHF picture oleObjects
	controls AlternateContent webPublishItems tableParts extLst`)

// Row is a row of a sheet. Lines count from 1.
type Row struct {
	Line int
	// Node has the row's attributes.
	Node  *Node
	Cells []Cell
}

// Cell is a cell as the file has it. Columns count from 0.
type Cell struct {
	Column int
	// Text is its value, wherever that is stored, and Formula has any shared formula spelled out.
	Text, Formula string
	Node          *Node
	// Marked is set if some of its words are formatted otherwise than the rest.
	Marked bool
}

// Scan visits the rows of a sheet until visit returns false. If it reaches the
// end, it returns the sheet's shell, which is all of it but the rows.
func (b *Workbook) Scan(part string, visit func(Row) bool) (shell *Node, err error) {
	if err := b.loadStrings(); err != nil {
		return nil, err
	}
	s := scanner{strings: b.strings, marked: b.marked, shared: map[string]sharedFormula{}}
	err = b.read(part, func(r io.Reader) error {
		shell, err = parse(r, func(parent, n *Node) (bool, error) {
			if !parent.Is("sheetData") {
				return false, nil
			}
			row, err := s.row(n)
			if err == nil && !visit(row) {
				err = errStop
			}
			return true, err
		})
		return err
	})
	if errors.Is(err, errStop) {
		return nil, nil
	}
	return shell, err
}

func (b *Workbook) loadStrings() error {
	part := targetOf(b.relations, "sharedStrings")
	if b.strings != nil || !b.Has(part) {
		return nil
	}
	b.strings = []string{}
	b.marked = map[string]bool{}
	return b.read(part, func(r io.Reader) error {
		_, err := parse(r, func(parent, n *Node) (bool, error) {
			if parent.Is("sst") {
				if hasMarks(n) {
					b.marked[strconv.Itoa(len(b.strings))] = true
				}
				b.strings = append(b.strings, n.RichText())
			}
			return parent.Is("sst"), nil
		})
		return err
	})
}

// hasMarks reports whether the runs of a string differ in emphasis or colour.
// The typeface does not count, since LibreOffice changes it unasked where the script changes.
func hasMarks(text *Node) bool {
	if text.Child("r") == nil {
		return false
	}
	looks := map[string]bool{}
	for _, run := range text.Find("r") {
		font := run.Child("rPr")
		looks[colourOf(font.Child("color"))+strings.Join(emphasisOf(font), " ")] = true
	}
	return len(looks) > 1
}

func (s *scanner) isMarked(c *Node) bool {
	if c.Get("t") == "s" && c.Child("v") != nil {
		return s.marked[c.Child("v").Text]
	}
	return hasMarks(c.Child("is"))
}

type scanner struct {
	strings []string
	marked  map[string]bool
	line    int
	shared  map[string]sharedFormula
}

// sharedFormula is one that Excel stores once, for the first of the cells that it was filled into.
type sharedFormula struct {
	text         string
	column, line int
}

func (s *scanner) row(n *Node) (Row, error) {
	line := max(n.Int("r"), s.line+1) // a file need not number its rows
	if line > MaxLine {
		return Row{}, errors.New("a sheet has too many rows")
	}
	s.line = line
	row := Row{Line: line, Node: &Node{Name: "row", Attrs: n.Attrs}, Cells: make([]Cell, 0, len(n.Children))}
	column := -1
	for _, c := range n.Children {
		if !c.Is("c") {
			continue
		}
		stated := readColumn(strings.TrimRight(c.Get("r"), "0123456789"))
		column = max(stated, column+1)
		if column > MaxColumn {
			return Row{}, errors.New("a sheet has too many columns")
		}
		row.Cells = append(row.Cells, Cell{
			Column: column, Text: s.text(c), Formula: s.formula(c, column), Node: c, Marked: s.isMarked(c),
		})
	}
	return row, nil
}

func (s *scanner) text(c *Node) string {
	v := c.Child("v")
	switch {
	case v == nil:
		return c.Child("is").RichText()
	case c.Get("t") != "s":
		return unescape(v.Text)
	}
	if i, err := strconv.Atoi(v.Text); err == nil && i >= 0 && i < len(s.strings) {
		return s.strings[i]
	}
	return ""
}

func (s *scanner) formula(c *Node, column int) string {
	f := c.Child("f")
	switch {
	case f == nil:
		return ""
	case f.Get("t") != "shared":
		return f.Text
	case f.Text != "":
		s.shared[f.Get("si")] = sharedFormula{text: f.Text, column: column, line: s.line}
	}
	first := s.shared[f.Get("si")]
	return Rewrite(first.text, func(r Ref) (Ref, bool) { return r.Shifted(column-first.column, s.line-first.line), true })
}

// RichText returns the text of a string or a comment, without its phonetic hints.
func (n *Node) RichText() string {
	var text strings.Builder
	for _, child := range n.All() {
		if child.Is("r") {
			child = child.Child("t")
		}
		if child.Is("t") {
			text.WriteString(child.Text)
		}
	}
	return unescape(text.String())
}

// escapeCode matches what a workbook writes for a character that XML lacks, such as _x000D_.
var escapeCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`) })

func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapeCode().ReplaceAllStringFunc(text, func(code string) string {
		n, _ := strconv.ParseUint(code[2:6], 16, 16)
		return string(rune(n))
	})
}

func escape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapeCode().ReplaceAllString(text, "_x005F$0")
}

// TextCell returns a cell that holds text, or a formula with text as its result.
func TextCell(text, formula string) *Node {
	c := Element("c")
	switch {
	case formula != "":
		c.Set("t", "str")
		c.Children = []*Node{{Name: "f", Text: formula}, {Name: "v", Text: escape(text)}}
	case text != "":
		c.Set("t", "inlineStr")
		t := &Node{Name: "t", Text: escape(text)}
		if needsSpaceKept(text) {
			t.Set("xml:space", "preserve")
		}
		c.Children = []*Node{{Name: "is", Children: []*Node{t}}}
	}
	return c
}

// AppendTextCell is TextCell without a Node. out ends in the cell's start tag, which is still open.
func AppendTextCell(out []byte, text, formula string) []byte {
	start, end := ` t="inlineStr"><is><t>`, "</t></is></c>"
	switch {
	case formula != "":
		start, end = ` t="str"><f>`+Escape(formula)+"</f><v>", "</v></c>"
	case text == "":
		return append(out, "/>"...)
	case needsSpaceKept(text):
		start = ` t="inlineStr"><is><t xml:space="preserve">`
	}
	return append(append(append(out, start...), Escape(escape(text))...), end...)
}

func needsSpaceKept(text string) bool {
	return strings.TrimSpace(text) != text || strings.Contains(text, "\n")
}

// NumberCell returns a cell that holds a number.
func NumberCell(number string) *Node {
	return &Node{Name: "c", Children: []*Node{{Name: "v", Text: number}}}
}

// WriteSheet writes a shell around the rows that fill hands over. The part of
// the shell that follows the rows is taken after them, so fill may add to it.
func WriteSheet(w io.Writer, shell *Node, fill func(put func(row *Node) error) error) error {
	shell.UseSpaces()
	data := shell.Ensure("sheetData", SheetOrder)
	*data = Node{Name: "sheetData"}
	const mark = "<sheetData/>"
	before, _, _ := bytes.Cut(shell.Document(), []byte(mark))
	_, err := w.Write(append(before, "<sheetData>"...))
	if err != nil {
		return err
	}
	var buffer []byte
	err = fill(func(row *Node) error {
		buffer = row.Append(buffer[:0])
		_, err := w.Write(buffer)
		return err
	})
	if err != nil {
		return err
	}
	_, after, _ := bytes.Cut(shell.Document(), []byte(mark))
	_, err = w.Write(append([]byte("</sheetData>"), after...))
	return err
}
