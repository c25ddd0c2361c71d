package xlsx_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/json"
	"github.com/gorelnotes/go-relnotes/render/xlsx"
)

// replacing is an empty working directory, and what to put in it.
type replacing struct {
	t             *testing.T
	report        *relnotes.Changelog
	blank, worked []byte
}

func newReplacing(t *testing.T) *replacing {
	t.Helper()
	r := &replacing{t: t, report: fixture.Upgrade(t)}
	r.blank = fixture.Render(t, xlsx.Renderer{}, r.report)
	r.worked = fixture.Must(os.ReadFile(fixture.Root("testdata/format-1/annotated.xlsx")))(t)
	t.Chdir(t.TempDir())
	return r
}

func (r *replacing) put(path string, data []byte) {
	r.t.Helper()
	fixture.Check(r.t, os.WriteFile(path, data, 0o600))
}

func (r *replacing) holds(path string, data []byte) {
	r.t.Helper()
	if !bytes.Equal(fixture.Must(os.ReadFile(path))(r.t), data) {
		r.t.Errorf("%s has other content", path)
	}
}

func (r *replacing) write(path string, renderer render.Renderer) error {
	return render.WriteFiles(r.t.Context(), r.report, render.File{Path: path, Renderer: renderer})
}

func (r *replacing) lists(want string) {
	r.t.Helper()
	fixture.Equal(r.t, strings.Join(fixture.Must(filepath.Glob("*"))(r.t), " "), want)
}

func TestNoBackupIsReplaced(t *testing.T) {
	r := newReplacing(t)
	r.put("plan.xlsx", r.blank)
	fixture.Check(t, r.write("plan.xlsx", xlsx.Renderer{}))
	r.lists("plan.xlsx")

	for _, old := range [][]byte{r.worked, r.worked, []byte("grain")} {
		r.put("plan.xlsx", old)
		fixture.Check(t, r.write("plan.xlsx", xlsx.Renderer{Force: true}))
	}
	r.lists("plan.backup-1.xlsx plan.backup-2.xlsx plan.xlsx")
	r.holds("plan.backup-1.xlsx", r.worked)
	r.holds("plan.backup-2.xlsx", []byte("grain"))
	mode := fixture.Must(os.Stat("plan.backup-1.xlsx"))(t).Mode()
	fixture.Equal(t, mode, fixture.Must(os.Stat("plan.xlsx"))(t).Mode())

	// The next number is that of another output, and the work that Force drops is another file's.
	r.put("plan.xlsx", r.worked)
	fixture.Check(t, render.WriteFiles(t.Context(), r.report,
		render.File{Path: "plan.xlsx", Renderer: xlsx.Renderer{Carry: carry(t, r.blank), Force: true}},
		render.File{Path: "plan.backup-3.xlsx", Renderer: xlsx.Renderer{}}))
	r.holds("plan.backup-4.xlsx", r.worked)
}

func TestOnlyAWorkbookReplacesATeamsWorkbook(t *testing.T) {
	r := newReplacing(t)
	r.put("NEWS", r.worked)
	for _, other := range []render.Renderer{json.Renderer{}, render.Func(json.Renderer{}.Render)} {
		fixture.Equal(t, errors.Is(r.write("NEWS", other), relnotes.ErrInvalid), true)
		r.holds("NEWS", r.worked)
	}
	fixture.Check(t, r.write("NEWS", render.Func(xlsx.Renderer{}.Render)))
	r.lists("NEWS NEWS.backup-1.xlsx")
	r.holds("NEWS.backup-1.xlsx", r.worked)
}

func TestAnOpenWorkbookStays(t *testing.T) {
	r := newReplacing(t)
	r.put("mill-plan.xlsx", r.worked)
	fixture.Check(t, os.Symlink("mill-plan.xlsx", "link.xlsx"))
	for _, lock := range []string{"~$mill-plan.xlsx", "~$ll-plan.xlsx", ".~lock.mill-plan.xlsx#", "~$link.xlsx"} {
		r.put(lock, nil)
		open, isOpen := errors.AsType[*render.OpenError](r.write("link.xlsx", xlsx.Renderer{Force: true}))
		if !isOpen || filepath.Base(open.Lock) != lock {
			t.Errorf("%s: got %v", lock, open)
		}
		r.holds("mill-plan.xlsx", r.worked)
		fixture.Check(t, os.Remove(lock))
	}
	r.put("ll-plan.xlsx", r.blank)
	r.put("~$ll-plan.xlsx", nil)
	fixture.Check(t, r.write("link.xlsx", xlsx.Renderer{}))
}

func TestWhatHappensDuringTheRunStopsIt(t *testing.T) {
	r := newReplacing(t)
	during := func(renderer render.Renderer, path string, saved []byte) error {
		meddle := render.Func(func(context.Context, io.Writer, *relnotes.Changelog) error {
			r.put(path, saved)
			return nil
		})
		return render.WriteFiles(t.Context(), r.report,
			render.File{Path: "plan.xlsx", Renderer: renderer}, render.File{Path: "other", Renderer: meddle})
	}
	sameSize := bytes.Clone(r.worked)
	sameSize[len(sameSize)/2]++
	for _, tc := range []struct {
		old, saved []byte
		renderer   render.Renderer
	}{
		{r.worked, sameSize, xlsx.Renderer{Force: true}},
		{r.blank, r.worked, xlsx.Renderer{}},
		{nil, r.worked, xlsx.Renderer{}},
		{nil, r.worked, json.Renderer{}},
	} {
		if tc.old != nil {
			r.put("plan.xlsx", tc.old)
		}
		fixture.Equal(t, errors.Is(during(tc.renderer, "plan.xlsx", tc.saved), render.ErrChanged), true)
		r.holds("plan.xlsx", tc.saved)
		r.lists("plan.xlsx")
		fixture.Check(t, os.Remove("plan.xlsx"))
	}
	r.put("plan.xlsx", r.worked)
	_, isOpen := errors.AsType[*render.OpenError](during(xlsx.Renderer{}, "~$plan.xlsx", nil))
	fixture.Equal(t, isOpen, true)
	r.lists("plan.xlsx ~$plan.xlsx")
}

func TestAReadyRendererNoticesALaterSave(t *testing.T) {
	r := newReplacing(t)
	r.put("plan.xlsx", r.blank)
	ready := fixture.Must(xlsx.Renderer{Force: true}.Replacing(t.Context(), "plan.xlsx"))(t)
	r.put("plan.xlsx", r.worked)
	fixture.Equal(t, errors.Is(r.write("plan.xlsx", ready), render.ErrChanged), true)
	r.put("plan.xlsx", r.blank)
	fixture.Check(t, r.write("plan.xlsx", ready))
}
