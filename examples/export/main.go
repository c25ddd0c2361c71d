// Command export writes a folder of changelogs as JSON, a workbook and Markdown,
// and its fixes as two feeds.
//
//	go run ./examples/export testdata/orchard OUTPUT-FOLDER
package main

import (
	"context"
	"log"
	"os"
	"path/filepath"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/feed"
	"github.com/gorelnotes/go-relnotes/render/json"
	"github.com/gorelnotes/go-relnotes/render/markdown"
	"github.com/gorelnotes/go-relnotes/render/xlsx"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: export FOLDER OUTPUT-FOLDER")
	}
	ctx := context.Background()
	to := func(name string, r render.Renderer) render.File {
		return render.File{Path: filepath.Join(os.Args[2], name), Renderer: r}
	}

	c, err := relnotes.ParseFS(ctx, os.DirFS(os.Args[1]), nil, ".")
	check(err)
	c, err = relnotes.Dedup(ctx, c, nil)
	check(err)
	check(render.WriteFiles(ctx, c, to("all.json", json.Renderer{}), to("all.xlsx", xlsx.Renderer{}), to("all.md", markdown.Renderer{})))
	fixes, err := relnotes.Filter{Kinds: []relnotes.Kind{relnotes.KindFix, relnotes.KindSecurity}}.Apply(c)
	check(err)
	check(render.WriteFiles(ctx, fixes, to("fixes.rss", feed.Renderer{}), to("fixes.atom", feed.Renderer{Syntax: feed.Atom})))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
