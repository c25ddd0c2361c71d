package template_test

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/template"
)

func ExampleRenderer() {
	ctx := context.Background()
	c, err := relnotes.Parse(ctx, strings.NewReader("## 1.2.0 - 2024-03-05\n- Fix the lid (#12)"), nil)
	if err == nil {
		err = template.Renderer{Text: "{{range changes .}}{{.Release.Version}} {{.Kind}}: {{headline 40 .Text}}{{end}}"}.Render(ctx, os.Stdout, c)
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// 1.2.0 fix: Fix the lid
}
