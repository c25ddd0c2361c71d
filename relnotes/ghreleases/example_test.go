package ghreleases_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/ghreleases"
)

func ExampleImporter() {
	const saved = `[{"tag_name": "v1.2.0", "published_at": "2024-03-05T10:00:00Z", "body": "* Fix the lid by @team-a in #12",
		"html_url": "https://github.com/example/mill/releases/tag/v1.2.0"}]`
	c, err := relnotes.Parse(context.Background(), strings.NewReader(saved), &relnotes.ParseOptions{
		File: "releases.json", Importers: []relnotes.Importer{ghreleases.Importer()},
	})
	if err != nil {
		log.Fatal(err)
	}
	for r, e := range c.Entries() {
		fmt.Println(r.Project, r.Version, r.Date, e.Text, e.Refs)
	}
	// Output:
	// example/mill 1.2.0 2024-03-05 Fix the lid [#12]
}
