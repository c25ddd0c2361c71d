package render_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/csv"
	"github.com/gorelnotes/go-relnotes/render/html"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/json"
	"github.com/gorelnotes/go-relnotes/render/markdown"
	"github.com/gorelnotes/go-relnotes/render/template"
	"github.com/gorelnotes/go-relnotes/render/text"
)

func TestAReportOfFormat1ShowsItsImpacts(t *testing.T) {
	frozen := fixture.Must(os.ReadFile(fixture.Root("testdata/format-1/upgrade.json")))(t)
	stored := fixture.Must(json.Read(t.Context(), bytes.NewReader(frozen), nil))(t)
	judged := stored.Judged()
	if judged == stored {
		t.Fatal("the report has no impact to show")
	}
	for name, renderer := range map[string]render.Renderer{
		"csv":      csv.Renderer{},
		"html":     html.Renderer{},
		"markdown": markdown.Renderer{Brief: true},
		"template": template.Renderer{Text: "{{range .Releases}}{{range .Entries}}{{.Impact}},{{end}}{{end}}"},
		"text":     text.Renderer{Brief: true},
	} {
		t.Run(name, func(t *testing.T) {
			fixture.Equal(t, string(fixture.Render(t, renderer, stored)), string(fixture.Render(t, renderer, judged)))
		})
	}
}
