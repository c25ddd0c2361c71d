package report

import (
	"bufio"
	"context"
	"io"
	"strings"
	"unicode/utf8"
)

// isControl covers what steers a terminal, breaks XML, or reorders the text around it.
func isControl(r rune) bool {
	switch {
	case r < ' ':
		return r != '\n' && r != '\t'
	case r <= 0x9F:
		return r >= 0x7F // DEL and the C1 controls
	case 0x202A <= r && r <= 0x202E, 0x2066 <= r && r <= 0x2069: // they set the direction of text
		return true
	default:
		return r == 0xFFFE || r == 0xFFFF // XML forbids them
	}
}

// Clean replaces control characters and invalid UTF-8 with U+FFFD.
func Clean(s string) string {
	// Most text is printable ASCII, which needs no decoding.
	for i := range len(s) {
		c := s[i]
		if c >= 0x7F || (c < ' ' && c != '\n') {
			return strings.Map(replaceControl, s)
		}
	}
	return s
}

func replaceControl(r rune) rune {
	if isControl(r) {
		return utf8.RuneError
	}
	return r
}

// OneLine is Clean for text that must not break a line.
func OneLine(s string) string { return strings.Join(strings.Fields(Clean(s)), " ") }

// Headline shortens a note to its first sentence, and that to about limit characters.
func Headline(text string, limit int) string {
	text, _, _ = strings.Cut(text, "\n")
	return strings.TrimRight(shorten(firstSentence(OneLine(text)), limit), ".:")
}

// shorten cuts text to about limit characters.
func shorten(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	text = string(runes[:limit])
	// End on a whole word, unless that costs half of the text.
	if space := strings.LastIndexByte(text, ' '); space > len(text)/2 {
		text = text[:space]
	}
	return strings.TrimRight(text, " ,;:") + "…"
}

// firstSentence returns text up to its first full stop, or all of it if that stop is doubtful.
func firstSentence(text string) string {
	const shortest = 30 // an opening such as "Fixed." says too little alone
	if len(text) <= shortest {
		return text
	}
	end := strings.Index(text[shortest:], ". ")
	if end < 0 {
		return text
	}
	sentence := text[:shortest+end]
	if strings.HasSuffix(sentence, ".g") || strings.HasSuffix(sentence, ".e") { // "e.g." and "i.e." end nothing
		return text
	}
	return sentence
}

// NewWriter returns a buffered writer that fails once ctx is done. Its first
// error sticks, so a renderer need only check Flush.
func NewWriter(ctx context.Context, w io.Writer) *Writer {
	guard := &guardedWriter{ctx: ctx, w: w}
	return &Writer{Writer: bufio.NewWriterSize(guard, 32<<10), guard: guard}
}

// Writer is the writer of NewWriter.
type Writer struct {
	*bufio.Writer
	guard *guardedWriter
}

// Print writes each of the strings.
func (w *Writer) Print(parts ...string) {
	for _, s := range parts {
		_, _ = w.WriteString(s) // Flush reports it
	}
}

// Failed reports whether further work is in vain.
func (w *Writer) Failed() bool { return w.guard.err != nil || w.guard.ctx.Err() != nil }

// Flush writes what is buffered, and returns the first error or the context's.
func (w *Writer) Flush() error {
	if err := w.Writer.Flush(); err != nil {
		return err
	}
	return w.guard.ctx.Err()
}

// guardedWriter refuses to write once ctx is done, and keeps the error for Failed.
type guardedWriter struct {
	ctx context.Context
	w   io.Writer
	err error
}

func (g *guardedWriter) Write(p []byte) (n int, err error) {
	g.err = g.ctx.Err()
	if g.err == nil {
		n, g.err = g.w.Write(p)
	}
	return n, g.err
}
