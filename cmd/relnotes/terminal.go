package main

import (
	"io"
	"os"

	"golang.org/x/term"

	"github.com/gorelnotes/go-relnotes/render/text"
)

// forTerminal returns the text format, in the width and colours that w can show.
func forTerminal(w io.Writer) text.Renderer {
	const widest = 120 // longer lines are hard to read
	width, terminal := terminalWidth(w)
	wantsColor := os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return text.Renderer{Width: min(width, widest), Color: terminal && wantsColor}
}

func isTerminal(w io.Writer) bool {
	_, terminal := terminalWidth(w)
	return terminal
}

func terminalWidth(w io.Writer) (width int, terminal bool) {
	file, ok := w.(*os.File)
	if !ok {
		return 0, false
	}
	width, _, err := term.GetSize(int(file.Fd()))
	return width, err == nil
}
