package uses_test

import (
	"errors"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes/uses"
)

func TestEachPathSettlesAndFailsAlone(t *testing.T) {
	inFolder(t, "a/a.yaml", "oak_lid: 1", "b.yaml", "\noak_lid: 1")
	synctest.Test(t, func(t *testing.T) {
		c := parse(t, "mill", "## 1.0.0\n- Remove `oak_lid`")
		files := &uses.Files{Paths: []string{"a", "b.yaml"}, Settle: time.Second, KeepLastGood: true}
		after := func(edit error, want string) {
			t.Helper()
			marked, err := files.Mark(t.Context(), c)
			if err := errors.Join(edit, err); err != nil {
				t.Fatal(err)
			}
			got := marksOf(marked)
			for _, d := range marked.Diagnostics {
				got += " | " + string(d.Code) + " " + d.Source.File
			}
			if got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
		after(nil, "oak_lid:1 oak_lid:2")
		after(os.Rename("a", "away"), "oak_lid:1 oak_lid:2 | stale a")
		after(os.WriteFile("b.yaml", []byte("\n\noak_lid: 1"), 0o600), "oak_lid:1 oak_lid:2 | stale a | stale b.yaml")
		time.Sleep(time.Second)
		after(nil, "oak_lid:1 oak_lid:3 | stale a")
		after(os.Rename("away", "a"), "oak_lid:1 oak_lid:3")
		after(os.Remove("a/a.yaml"), "oak_lid:1 oak_lid:3 | stale a/a.yaml")
		time.Sleep(time.Second)
		after(nil, "oak_lid:3")
	})
}
