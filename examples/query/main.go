// Command query prints every release that carries a change, and where it first shipped. It asks what this asks:
//
//	relnotes find QUERY INPUT
//
// Try it with:
//
//	go run ./examples/query 512 testdata/orchard
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/gorelnotes/go-relnotes/relnotes/query"
	"github.com/gorelnotes/go-relnotes/relnotes/source"
)

func main() {
	if len(os.Args) != 3 || os.Args[1] == "" {
		log.Fatal("usage: query QUERY INPUT")
	}
	ctx := context.Background()
	c, err := source.Load(ctx, nil, os.Args[2])
	check(err)
	found, err := query.Question{Search: os.Args[1]}.Answer(ctx, c)
	check(err)
	for release, entry := range found.Entries() {
		fmt.Println(release.Version, entry.Refs, entry.Text)
	}
	for _, match := range found.Search.Matches {
		fmt.Println("first fixed in", match.FirstFixed)
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
