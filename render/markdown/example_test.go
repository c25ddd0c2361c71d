package markdown_test

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/markdown"
)

func ExampleRenderer() {
	ctx := context.Background()
	c, err := relnotes.Parse(ctx, strings.NewReader("## 1.2.0 - 2024-03-05\n- Fix the lid (#12)"), nil)
	if err == nil {
		err = markdown.Renderer{}.Render(ctx, os.Stdout, c)
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// <!-- relnotes layout 1 -->
	//
	// # Changelog
	//
	// ## 1.2.0 - 2024-03-05
	//
	// ### Fixed
	//
	// - Fix the lid (#12)
}
