package csv_test

import (
	"bytes"
	stdcsv "encoding/csv"
	"testing"

	"github.com/gorelnotes/go-relnotes/render/csv"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
)

func TestNoFieldIsAFormula(t *testing.T) {
	c := fixture.Parse(t, "## 1.0.0\n- =A1\n- \\+A1\n- \\-A1\n- @A1(x)\n- a=\"b\";\n\n  c")
	out, marked := bytes.CutPrefix(fixture.Render(t, csv.Renderer{BOM: true, Semicolon: true}, c), []byte("\uFEFF"))
	fixture.Equal(t, marked, true)
	reader := stdcsv.NewReader(bytes.NewReader(out))
	reader.Comma = ';'
	var got []string
	for _, row := range fixture.Must(reader.ReadAll())(t) {
		got = append(got, row[10])
	}
	fixture.Equal(t, got, []string{"Change", "'=A1", "'+A1", "'-A1", "'@A1(x)", "a=\"b\";\n\nc"})
}
