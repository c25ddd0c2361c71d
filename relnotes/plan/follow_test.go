package plan_test

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/plan"
	"github.com/gorelnotes/go-relnotes/relnotes/source"
)

func TestAFollowerKeepsTheLastGoodRowsAndTable(t *testing.T) {
	const table, oak = "name,from,input\nmill,1.0.0,mill.md\n", "## 0.5.0\n- Fix a leak\n## 0.4.0\n- Grow"
	inFolderWith(t, map[string]string{"mill.md": millNotes, "oak.md": oak, "stack.csv": table})
	read := func(_ context.Context, r io.Reader) (*plan.Plan, error) { return plan.Read(r, "stack.csv") }
	follower := plan.Follow("stack.csv", read, &plan.Options{Source: source.Options{KeepLastGood: true}})
	after := func(edit error, wantStale []string, rows ...string) {
		t.Helper()
		c, err := follower.Load(t.Context())
		if err := errors.Join(edit, err); err != nil {
			t.Fatal(err)
		}
		wantRows(t, c, rows...)
		var stale []string
		for _, d := range c.Diagnostics {
			if d.Code == relnotes.CodeStale {
				stale = append(stale, d.Source.File)
			}
		}
		if !slices.Equal(stale, wantStale) {
			t.Errorf("stale are %v, want %v", stale, wantStale)
		}
	}
	write := func(name, text string) error { return os.WriteFile(name, []byte(text), 0o600) }
	const mill = "mill 1.0.0 2.0.0 3"
	after(nil, nil, mill)
	after(os.Remove("mill.md"), []string{"mill.md"}, mill)
	after(write("stack.csv", table+"oak,0.4.0,oak.md\n"), []string{"mill.md"}, mill, "oak 0.4.0 0.5.0 1")
	after(os.Remove("stack.csv"), []string{"mill.md", "stack.csv"}, mill, "oak 0.4.0 0.5.0 1")
	after(write("oak.md", "## 0.6.0\n- Bud\n"+oak), []string{"mill.md", "stack.csv"}, mill, "oak 0.4.0 0.6.0 2")
	after(errors.Join(write("mill.md", millNotes), write("stack.csv", table)), nil, mill)
}
