// Command upgrade writes an upgrade workbook, and keeps what the team typed in the last one.
//
//	go run ./examples/upgrade testdata/orchard 2.3.2 2.5.0 plan.xlsx
package main

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"log"
	"os"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/xlsx"
)

func main() {
	if len(os.Args) != 5 {
		log.Fatal("usage: upgrade FOLDER FROM TO WORKBOOK")
	}
	if err := plan(context.Background(), os.Args[1], os.Args[2], os.Args[3], os.Args[4]); err != nil {
		log.Fatal(err)
	}
}

func plan(ctx context.Context, folder, from, to, workbook string) error {
	c, err := relnotes.ParseFS(ctx, os.DirFS(folder), nil, ".")
	if err != nil {
		return err
	}
	report, err := relnotes.Upgrade(ctx, c, from, to, nil)
	if err != nil {
		return err
	}
	var renderer xlsx.Renderer
	old, err := os.ReadFile(workbook)
	if err == nil {
		renderer.Carry, err = xlsx.ReadAnnotations(ctx, bytes.NewReader(old), nil)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return render.WriteFiles(ctx, report, render.File{Path: workbook, Renderer: renderer})
}
