// Command query parses a folder of changelogs and prints where a fix first shipped.
//
//	go run ./examples/query testdata/orchard 512
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: query FOLDER QUERY")
	}
	ctx := context.Background()
	c, err := relnotes.ParseFS(ctx, os.DirFS(os.Args[1]), nil, ".")
	if err != nil {
		log.Fatal(err)
	}
	found, err := relnotes.Find(ctx, c, os.Args[2], nil)
	if err != nil {
		log.Fatal(err)
	}
	for release, entry := range found.Entries() {
		fmt.Println(release.Version, entry.Refs, entry.Text)
	}
	for _, match := range found.Search.Matches {
		fmt.Println("first fixed in", match.FirstFixed)
	}
}
