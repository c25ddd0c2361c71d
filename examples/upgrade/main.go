// Command upgrade writes an upgrade workbook, and keeps what the team typed in the last one. It does what this does:
//
//	relnotes upgrade FROM TO INPUT -o WORKBOOK
//
// Try it with:
//
//	go run ./examples/upgrade 2.3.2 2.5.0 testdata/orchard plan.xlsx
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/query"
	"github.com/gorelnotes/go-relnotes/relnotes/source"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/formats"
)

func main() {
	if len(os.Args) != 5 {
		log.Fatal("usage: upgrade FROM TO INPUT WORKBOOK")
	}
	ctx := context.Background()
	c, err := source.Load(ctx, nil, os.Args[3])
	check(err)
	report, err := query.Question{From: os.Args[1], To: os.Args[2]}.Answer(ctx, c)
	check(err)
	warn := func(d relnotes.Diagnostic) { fmt.Fprintln(os.Stderr, render.Sanitize(d.String())) }
	check(formats.WriteFiles(ctx, report, &formats.Options{Warn: warn}, os.Args[4]))
	for _, d := range report.Diagnostics {
		warn(d)
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
