// Command plugin adds a house style of changelog and an output format, both from outside the library.
// With those two additions, it does what this does:
//
//	relnotes export - -f FORMAT
//
// Try it with:
//
//	go run ./examples/plugin checklist < examples/plugin/batches.md
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/query"
	"github.com/gorelnotes/go-relnotes/relnotes/source"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/formats"
)

// houseStyle reads "Batch 12" as a release, "Mended" as fixes, and "!!" as action required.
var houseStyle = relnotes.Dialect{
	Release: func(h relnotes.Heading) ([]relnotes.Release, bool) {
		rest, ok := strings.CutPrefix(h.Text, "Batch ")
		number, _, _ := strings.Cut(rest, ",")
		return []relnotes.Release{{Version: relnotes.Version(number)}}, ok
	},
	Section: func(h relnotes.Heading, s *relnotes.Section) bool {
		if h.Text != "Mended" {
			return false
		}
		s.Kind = relnotes.KindFix
		return true
	},
	Entry: func(e *relnotes.Entry) bool {
		if rest, urgent := strings.CutPrefix(e.Markdown, "!! "); urgent {
			e.Markdown = rest
			e.ActionRequired = true
		}
		return false // the built-in rules still read the credit
	},
}

// checklist is a format: a box to tick for each change.
type checklist struct{}

func (checklist) Render(ctx context.Context, w io.Writer, c *relnotes.Changelog) error {
	for release, entry := range c.Entries() {
		mark := ""
		if entry.ActionRequired {
			mark = ", urgent"
		}
		// %q keeps any control character in the note from reaching a terminal.
		_, err := fmt.Fprintf(w, "[ ] %s (%s) %q (%s%s)\n", release.Version, release.Date, entry.Text, entry.Kind, mark)
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: plugin FORMAT < CHANGELOG")
	}
	ctx := context.Background()
	registry := append(formats.Registry(nil), render.Format{Name: "checklist", Renderer: checklist{}})
	format, err := registry.ByName(os.Args[1])
	check(err)
	parse := relnotes.ParseOptions{Dialects: []relnotes.Dialect{houseStyle}}
	c, err := source.Load(ctx, &source.Options{ParseOptions: parse}, "-")
	check(err)
	changes, err := query.Question{}.Answer(ctx, c)
	check(err)
	check(format.Renderer.Render(ctx, os.Stdout, changes))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
