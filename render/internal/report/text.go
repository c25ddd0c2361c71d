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
	return r < ' ' && r != '\n' && r != '\t' || 0x7F <= r && r <= 0x9F || r == 0xFFFE || r == 0xFFFF ||
		0x202A <= r && r <= 0x202E || 0x2066 <= r && r <= 0x2069
}

// Clean replaces control characters and invalid UTF-8 with U+FFFD.
func Clean(s string) string {
	for i := range len(s) {
		if c := s[i]; c >= 0x7F || c < ' ' && c != '\n' {
			return strings.Map(func(r rune) rune {
				if isControl(r) {
					return utf8.RuneError
				}
				return r
			}, s)
		}
	}
	return s
}

// OneLine is Clean for text that must not break a line.
func OneLine(s string) string { return strings.Join(strings.Fields(Clean(s)), " ") }

// Headline shortens a note to its first sentence, and that to about limit characters.
func Headline(text string, limit int) string {
	const shortestSentence = 30
	text, _, _ = strings.Cut(text, "\n")
	text = OneLine(text)
	if len(text) > shortestSentence {
		if end := strings.Index(text[shortestSentence:], ". "); end >= 0 && !strings.HasSuffix(text[:shortestSentence+end], ".g") && !strings.HasSuffix(text[:shortestSentence+end], ".e") {
			text = text[:shortestSentence+end]
		}
	}
	runes := []rune(text)
	if len(runes) <= limit {
		return strings.TrimRight(text, ".:")
	}
	text = string(runes[:limit])
	if space := strings.LastIndexByte(text, ' '); space > len(text)/2 {
		text = text[:space]
	}
	return strings.TrimRight(text, " ,;:") + "…"
}

// NewWriter returns a buffered writer that fails once ctx is done. Its first
// error sticks, so a renderer need only check Flush.
func NewWriter(ctx context.Context, w io.Writer) *Writer {
	guard := &guardedWriter{ctx: ctx, w: w}
	return &Writer{bufio.NewWriterSize(guard, 32<<10), guard}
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

type guardedWriter struct {
	ctx context.Context
	w   io.Writer
	err error
}

func (g *guardedWriter) Write(p []byte) (n int, err error) {
	if g.err = g.ctx.Err(); g.err == nil {
		n, g.err = g.w.Write(p)
	}
	return n, g.err
}
