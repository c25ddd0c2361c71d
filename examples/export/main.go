// Command export writes changelogs to files, each in the format of its extension. It does what this does:
//
//	relnotes export INPUT -o FILE -o FILE...
//
// Try it with:
//
//	go run ./examples/export testdata/orchard all.json all.xlsx all.atom
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/gorelnotes/go-relnotes/relnotes/query"
	"github.com/gorelnotes/go-relnotes/relnotes/source"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/formats"
)

func main() {
	if len(os.Args) < 3 {
		log.Fatal("usage: export INPUT FILE...")
	}
	ctx := context.Background()
	c, err := source.Load(ctx, nil, os.Args[1])
	check(err)
	changes, err := query.Question{}.Answer(ctx, c)
	check(err)
	check(formats.WriteFiles(ctx, changes, nil, os.Args[2:]...))
	for _, d := range changes.Diagnostics {
		fmt.Fprintln(os.Stderr, render.Sanitize(d.String()))
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
