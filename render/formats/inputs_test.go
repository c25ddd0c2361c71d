package formats_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/source"
	"github.com/gorelnotes/go-relnotes/render/formats"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
)

const millNotes = "## 1.0.0\n- Oil the wheel\n"

func ExampleWriteFiles() {
	ctx := context.Background()
	loader, err := source.New(nil, "../../testdata/orchard")
	if err != nil {
		log.Fatal(err)
	}
	c, err := loader.Load(ctx)
	if err != nil {
		log.Fatal(err)
	}
	// The next run would read this file as a changelog.
	err = formats.WriteFiles(ctx, c, &formats.Options{Inputs: loader}, "../../testdata/orchard/all.md")
	fmt.Println(errors.Is(err, relnotes.ErrInvalid))
	// Output: true
}

// enterMill makes a working directory with a folder of notes and many ways into it.
func enterMill(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	fixture.Check(t, errors.Join(
		os.MkdirAll("notes/wheel", 0o700),
		os.Mkdir("public", 0o700),
		os.WriteFile("notes/CHANGELOG.md", []byte(millNotes), 0o600),
		os.WriteFile("notes/CHANGELOG.zh.md", []byte(millNotes), 0o600),
		os.WriteFile("outside.md", []byte("## 0.9.0\n- Dress the stones\n"), 0o600),
		os.WriteFile("dates.csv", []byte("1.0.0,2024-02-01\n"), 0o600),
		os.Link("notes/CHANGELOG.md", "hard.md"),
		os.Symlink("notes/CHANGELOG.md", "soft.md"),
		os.Symlink("../outside.md", "notes/older.md"),
		os.Symlink("notes/wheel", "wheel"),
		os.Symlink("notes/new.md", "inward.md"),
		os.Symlink("public/new.md", "outward.md"),
	))
}

func TestWriteFilesSparesTheInputs(t *testing.T) {
	for _, tc := range []struct {
		paths string
		// refused is with the loader, and byDefault without it.
		refused, byDefault bool
	}{
		{"notes/CHANGELOG.md", true, true},
		{"hard.md", true, true},
		{"soft.md", true, true},
		{"wheel/../CHANGELOG.md", true, true},
		{"outside.md", true, true},
		{"a.md ./a.md", true, true},
		{"outward.md public/new.md", true, true},
		{"wheel/a.csv notes/wheel/a.csv", true, true},
		{"notes/CHANGELOG.zh.md", true, true},
		{"dates.csv", true, false},
		{"notes/all.json", true, false},
		{"inward.md", true, false},
		{"wheel/NEWS", true, false},
		{"wheel/../report.md", true, false},
		{"wheel/report.md", false, false},
		{"notes/.report.md notes/README.md notes/page.html", false, false},
		{"outward.md CHANGELOG.md", false, false},
	} {
		t.Run(tc.paths, func(t *testing.T) {
			enterMill(t)
			loader := fixture.Must(source.New(&source.Options{Dates: "dates.csv"}, "notes"))(t)
			c := fixture.Must(loader.Load(t.Context()))(t)
			refuses := func(opts *formats.Options) bool {
				err := formats.WriteFiles(t.Context(), c, opts, strings.Fields(tc.paths)...)
				if !errors.Is(err, relnotes.ErrInvalid) {
					fixture.Check(t, err)
				}
				return err != nil
			}
			fixture.Equal(t, refuses(&formats.Options{Inputs: loader}), tc.refused)
			fixture.Equal(t, refuses(nil), tc.byDefault)
			fixture.Equal(t, string(fixture.Must(os.ReadFile("soft.md"))(t)), millNotes)
			fixture.Equal(t, fixture.Must(os.Readlink("outward.md"))(t), filepath.FromSlash("public/new.md"))
		})
	}
}

func TestTheFileSystemDecidesOnCase(t *testing.T) {
	enterMill(t)
	_, err := os.Stat("HARD.md")
	ignoresCase := err == nil
	err = formats.WriteFiles(t.Context(), nil, nil, "public/a.md", "public/A.md")
	fixture.Equal(t, errors.Is(err, relnotes.ErrInvalid), ignoresCase)
	fixture.Equal(t, len(fixture.Must(filepath.Glob("public/.*"))(t)), 0)
}
