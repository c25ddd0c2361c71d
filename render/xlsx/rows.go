package xlsx

import (
	"io"
	"strconv"

	"github.com/gorelnotes/go-relnotes/render/xlsx/internal/ooxml"
)

// rowSource writes the rows of a new workbook's sheet as XML.
type rowSource func(io.Writer) error

func (b *book) rowsOf(s *sheet) rowSource {
	return func(out io.Writer) error {
		w := rowWriter{out: out}
		return b.generate(s, func(_ int, cells []cell, height float64) error { return w.write(cells, height) })
	}
}

func recordRows(sheets []*sheet) rowSource {
	return func(out io.Writer) error {
		w := rowWriter{out: out}
		for _, texts := range recordOf(sheets) {
			if err := w.write([]cell{{text: texts[0]}, {text: texts[1]}}, 0); err != nil {
				return err
			}
		}
		return nil
	}
}

// rowWriter writes rows one below the other.
type rowWriter struct {
	out  io.Writer
	line int
	// xml is used again for each row.
	xml []byte
}

func (w *rowWriter) write(cells []cell, height float64) error {
	w.line++
	line := strconv.Itoa(w.line)
	w.xml = w.xml[:0]
	w.add(`<row r="`, line)
	// The height is an estimate. Since it is not marked as custom, a row fits itself again when it is sorted or typed in.
	if height > 0 {
		w.add(`" ht="`, strconv.FormatFloat(height, 'f', -1, 64))
	}
	w.add(`">`)
	for i, c := range cells {
		if c.empty() && c.style == 0 {
			continue
		}
		w.add(`<c r="`, columnName(i), line, `" s="`, strconv.Itoa(c.style), `"`)
		if c.kind == textCell {
			w.xml = ooxml.AppendTextCell(w.xml, c.text, c.formula)
		} else {
			w.add("><v>", c.text, "</v></c>")
		}
	}
	w.add("</row>")
	_, err := w.out.Write(w.xml)
	return err
}

func (w *rowWriter) add(pieces ...string) {
	for _, piece := range pieces {
		w.xml = append(w.xml, piece...)
	}
}
