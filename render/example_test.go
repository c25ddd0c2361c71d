package render_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render"
)

func ExampleRegistry() {
	count := render.Func(func(_ context.Context, w io.Writer, c *relnotes.Changelog) error {
		_, err := fmt.Fprintln(w, len(c.Releases), "releases")
		return err
	})
	formats := render.Registry{{Name: "count", Extensions: []string{".count"}, Renderer: count}}

	format, err := formats.ByExtension("report.count")
	if err == nil {
		err = format.Renderer.Render(context.Background(), os.Stdout, &relnotes.Changelog{Releases: make([]relnotes.Release, 2)})
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output: 2 releases
}
