package feed_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/feed"
)

func ExampleRenderer() {
	ctx := context.Background()
	c, err := relnotes.Parse(ctx, strings.NewReader("## 1.2.0 - 2024-03-05\n- Fix the lid (#12)"), nil)
	var out bytes.Buffer
	if err == nil {
		err = feed.Renderer{Title: "The mill", Link: "https://example.org/"}.Render(ctx, &out, c)
	}
	if err != nil {
		log.Fatal(err)
	}
	for line := range strings.Lines(out.String()) {
		if strings.Contains(line, "<title>") || strings.Contains(line, "<pubDate>") {
			fmt.Println(strings.TrimSpace(line))
		}
	}
	// Output:
	// <title>The mill</title>
	// <title>1.2.0: Fix the lid</title>
	// <pubDate>Tue, 05 Mar 2024 00:00:00 +0000</pubDate>
}
