// Command feed prints an Atom feed of fixes whose items keep their ids and dates from run to run.
//
//	go run ./examples/feed testdata/orchard state.json
package main

import (
	"context"
	"errors"
	"log"
	"os"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/feed"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: feed FOLDER STATE-FILE")
	}
	state, err := feed.OpenState(os.Args[2])
	if err == nil {
		err = errors.Join(publish(context.Background(), os.Args[1], state), state.Close())
	}
	if err != nil {
		log.Fatal(err)
	}
}

func publish(ctx context.Context, folder string, state *feed.StateFile) error {
	c, err := relnotes.ParseFS(ctx, os.DirFS(folder), nil, ".")
	if err != nil {
		return err
	}
	// The state sees every change, whatever this feed then selects.
	if c, err = state.Link(ctx, c, time.Now(), nil); err != nil {
		return err
	}
	if err := state.Save(); err != nil {
		return err
	}
	fixes, err := relnotes.Filter{Kinds: []relnotes.Kind{relnotes.KindFix, relnotes.KindSecurity}}.Apply(c)
	if err != nil {
		return err
	}
	return feed.Renderer{Syntax: feed.Atom}.WithDefaults(c).Render(ctx, os.Stdout, relnotes.Collapse(fixes, c))
}
