package xlsx_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/xlsx"
)

func TestWriteFilesKeepsTheTeamsWork(t *testing.T) {
	const refused = -1
	report := fixture.Upgrade(t)
	blank := fixture.Render(t, xlsx.Renderer{}, report)
	worked := fixture.Must(os.ReadFile(fixture.Root("testdata/format-1/annotated.xlsx")))(t)
	book := fixture.Must(excelize.OpenReader(bytes.NewReader(worked)))(t)
	fixture.Check(t, book.SetCellStr("Changes", "K3", "not for us"))
	typedOver := fixture.Must(book.WriteToBuffer())(t).Bytes()
	fixture.Check(t, book.Close())
	forced := fixture.Must(xlsx.ReadAnnotations(t.Context(), bytes.NewReader(typedOver), &xlsx.ReadOptions{Force: true}))(t)

	path := filepath.Join(t.TempDir(), "plan.xlsx")
	other := filepath.Join(t.TempDir(), "other.xlsx")
	fixture.Check(t, os.WriteFile(other, worked, 0o600))
	for _, tc := range []struct {
		name     string
		old      []byte
		renderer render.Renderer
		rows     int
	}{
		{"a value", worked, xlsx.Renderer{}, 2},
		{"a pointer", worked, &xlsx.Renderer{}, 2},
		{"an empty file", nil, xlsx.Renderer{}, 0},
		{"a cell typed over", typedOver, xlsx.Renderer{}, refused},
		{"a cell typed over, forced", typedOver, xlsx.Renderer{Force: true}, 2},
		{"no workbook", []byte("grain"), xlsx.Renderer{}, refused},
		{"its own Carry", worked, xlsx.Renderer{Carry: carry(t, worked)}, 2},
		{"its own forced Carry", typedOver, xlsx.Renderer{Carry: forced}, 2},
		{"the Carry of a copy without that", typedOver, xlsx.Renderer{Carry: carry(t, worked)}, refused},
		{"another's Carry", worked, xlsx.Renderer{Carry: carry(t, blank)}, refused},
		{"another's Carry, forced", worked, xlsx.Renderer{Carry: carry(t, blank), Force: true}, 0},
		{"another's Carry over nothing", blank, xlsx.Renderer{Carry: carry(t, worked)}, 2},
		{"its own CarryFile", worked, xlsx.Renderer{CarryFile: path}, 2},
		{"another CarryFile", worked, xlsx.Renderer{CarryFile: other}, refused},
		{"another CarryFile over nothing", blank, xlsx.Renderer{CarryFile: other}, 2},
	} {
		t.Run(tc.name, func(t *testing.T) {
			fixture.Check(t, os.WriteFile(path, tc.old, 0o600))
			err := render.WriteFiles(t.Context(), report, render.File{Path: path, Renderer: tc.renderer})
			written := fixture.Must(os.ReadFile(path))(t)
			if tc.rows == refused {
				_, isLoss := errors.AsType[*xlsx.LossError](err)
				fixture.Equal(t, isLoss, true)
				fixture.Equal(t, bytes.Equal(written, tc.old), true)
				return
			}
			fixture.Check(t, err)
			fixture.Equal(t, carry(t, written).Len(), tc.rows)
		})
	}
	fixture.Equal(t, carry(t, fixture.Render(t, xlsx.Renderer{CarryFile: other}, report)).Len(), 2)
}

// stamp embeds the renderer, and so has its Replacing.
type stamp struct{ xlsx.Renderer }

func (stamp) Render(_ context.Context, w io.Writer, _ *relnotes.Changelog) error {
	_, err := io.WriteString(w, "stamped")
	return err
}

func TestAnEmbeddingTypeKeepsItsRender(t *testing.T) {
	path := filepath.Join(t.TempDir(), "plan.xlsx")
	fixture.Check(t, render.WriteFiles(t.Context(), nil, render.File{Path: path, Renderer: stamp{}}))
	fixture.Equal(t, string(fixture.Must(os.ReadFile(path))(t)), "stamped")
}
