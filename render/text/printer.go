package text

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// style is the parameter of an ANSI colour sequence.
type style string

const (
	plain style = ""
	bold  style = "1"
	dim   style = "2"
	red   style = "1;31"
	cyan  style = "1;36"
)

type printer struct {
	*report.Writer
	width int
	color bool
}

// facts prints labels and values in two columns.
func (p printer) facts(facts []report.Fact) {
	widest := 0
	for _, f := range facts {
		widest = max(widest, columns(report.OneLine(f.Label)))
	}
	for _, f := range facts {
		s, label := plain, report.OneLine(f.Label)
		if f.Urgent {
			s = red
		}
		p.wrap(s, "  "+label+strings.Repeat(" ", widest-columns(label)+2), f.Value)
	}
}

// wrap prints text after a prefix, and indents its further lines as far. A
// word longer than a line, such as an address, is left whole.
func (p printer) wrap(s style, prefix, text string) {
	margin := strings.Repeat(" ", columns(prefix))
	for line := range strings.SplitSeq(report.Clean(text), "\n") {
		body := strings.TrimLeft(line, " \t")
		if body == "" && prefix == margin {
			p.Print("\n")
			continue
		}
		indent := strings.Repeat(" ", min(len(line)-len(body), p.width/2))
		row := []byte(prefix + indent)
		if strings.HasPrefix(body, "- ") {
			indent += "  "
		}
		used, empty := columns(string(row)), true
		for word := range strings.FieldsSeq(body) {
			n := columns(word)
			if !empty && used+1+n > p.width {
				p.line(s, string(row))
				row = append(append(row[:0], margin...), indent...)
				used, empty = len(row), true
			}
			if !empty {
				row, used = append(row, ' '), used+1
			}
			row, used, empty = append(row, word...), used+n, false
		}
		p.line(s, strings.TrimRight(string(row), " "))
		prefix = margin
	}
}

func (p printer) line(s style, text string) {
	if p.color && s != plain {
		p.Print("\x1b[", string(s), "m", text, "\x1b[0m\n")
	} else {
		p.Print(text, "\n")
	}
}

// columns returns how wide s is in a terminal.
func columns(s string) int {
	n := 0
	for _, r := range s {
		switch {
		case r < 0x300:
			n++
		case unicode.In(r, unicode.Mn, unicode.Cf):
		case width.LookupRune(r).Kind() == width.EastAsianWide, width.LookupRune(r).Kind() == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
