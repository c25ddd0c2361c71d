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
	// patterns stand for the addresses that are left out, since one line tells them all.
	patterns []pattern
}

// facts prints labels and values in two columns.
func (p printer) facts(facts []report.Fact) {
	widest := 0
	for _, f := range facts {
		widest = max(widest, columns(report.OneLine(f.Label)))
	}
	for _, f := range facts {
		label := report.OneLine(f.Label)
		s := plain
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
		// A line keeps its own indent, as long as that leaves room for words.
		indent := strings.Repeat(" ", min(len(line)-len(body), p.width/2))
		hanging := margin + indent
		if strings.HasPrefix(body, "- ") {
			hanging += "  "
		}
		p.fill(s, prefix+indent, hanging, body)
		prefix = margin
	}
}

// fill prints words in as few rows as fit. The first row starts with first, and each other with the spaces of hanging.
func (p printer) fill(s style, first, hanging, words string) {
	row := []byte(first)
	used := columns(first)
	started := false
	for word := range strings.FieldsSeq(words) {
		wordWidth := columns(word)
		switch {
		case !started:
			started = true
		case used+1+wordWidth > p.width:
			p.line(s, string(row))
			row = append(row[:0], hanging...)
			used = len(hanging)
		default:
			row = append(row, ' ')
			used++
		}
		row = append(row, word...)
		used += wordWidth
	}
	p.line(s, strings.TrimRight(string(row), " "))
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
	const firstCombiningMark = 0x300 // all below it are one column wide, which saves looking them up
	n := 0
	for _, r := range s {
		switch {
		case r < firstCombiningMark:
			n++
		case unicode.In(r, unicode.Mn, unicode.Cf): // accents and joiners take no room
		case isWide(r):
			n += 2
		default:
			n++
		}
	}
	return n
}

func isWide(r rune) bool {
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth
}
