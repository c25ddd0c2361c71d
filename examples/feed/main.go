// Command feed writes a feed of fixes whose items keep their ids and dates from run to run. It does what this does:
//
//	relnotes export INPUT --kind fix,security --state STATE -o FEED
//
// Try it with:
//
//	go run ./examples/feed testdata/orchard state.json fixes.atom
package main

import (
	"context"
	"log"
	"os"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/query"
	"github.com/gorelnotes/go-relnotes/relnotes/source"
	"github.com/gorelnotes/go-relnotes/render/feed"
	"github.com/gorelnotes/go-relnotes/render/formats"
)

func main() {
	if len(os.Args) != 4 {
		log.Fatal("usage: feed INPUT STATE FEED")
	}
	ctx := context.Background()
	state, err := feed.OpenState(os.Args[2])
	check(err)
	c, err := source.Load(ctx, nil, os.Args[1])
	check(err)
	// The state sees every change, whatever this feed selects, and is saved before the feed is published.
	c, err = state.Link(ctx, c, time.Now(), nil)
	check(err)
	check(state.Save())
	filter := relnotes.Filter{Kinds: []relnotes.Kind{relnotes.KindFix, relnotes.KindSecurity}}
	fixes, err := query.Question{Filter: filter}.Answer(ctx, c)
	check(err)
	check(formats.WriteFiles(ctx, fixes, &formats.Options{Whole: c}, os.Args[3]))
	check(state.Close())
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
