package render_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/feed"
	builtin "github.com/gorelnotes/go-relnotes/render/formats"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
)

func TestEveryFormatSaysWhatWasNotUnderstood(t *testing.T) {
	c := fixture.Parse(t, "## 1.3.0\n- Oil\n\nThe autumn harvest edition, number 1.2.0 (2024-03-05)\n\n- Sand\n## 1.1.0\n- Wax")
	report := fixture.Must(relnotes.Upgrade(t.Context(), c, "1.1.0", "1.3.0", nil))(t)
	report.Diagnostics = nil // so that only the summary can say it
	for _, format := range builtin.Registry(&builtin.Options{Feed: feed.Renderer{Link: "https://example.org"}}) {
		if format.Name == "template" {
			continue
		}
		out := string(fixture.Render(t, format.Renderer, report))
		if format.Name == "xlsx" {
			book := fixture.Must(excelize.OpenReader(bytes.NewReader([]byte(out))))(t)
			out = ""
			for _, row := range fixture.Must(book.GetRows("Summary"))(t) {
				out += strings.Join(row, " ")
			}
			fixture.Check(t, book.Close())
		}
		if !strings.Contains(strings.Join(strings.Fields(out), " "), "looks like the heading of 1.2.0") {
			t.Errorf("%s does not say it:\n%s", format.Name, out)
		}
	}
}
