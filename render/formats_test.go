package render_test

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render"
	"github.com/gorelnotes/go-relnotes/render/csv"
	"github.com/gorelnotes/go-relnotes/render/feed"
	"github.com/gorelnotes/go-relnotes/render/html"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/json"
	"github.com/gorelnotes/go-relnotes/render/markdown"
	"github.com/gorelnotes/go-relnotes/render/template"
	"github.com/gorelnotes/go-relnotes/render/text"
	"github.com/gorelnotes/go-relnotes/render/xlsx"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func feedOf(syntax feed.Syntax) render.Format {
	return feed.Renderer{Syntax: syntax, Link: "https://example.org/", Limit: feed.NoLimit, Now: time.Unix(1e9, 0)}.Format()
}

var formats = render.Registry{
	json.Renderer{Indent: true}.Format(), xlsx.Renderer{}.Format(), markdown.Renderer{}.Format(), text.Renderer{}.Format(),
	csv.Renderer{}.Format(), html.Renderer{}.Format(), feedOf(feed.RSS), feedOf(feed.Atom), feedOf(feed.JSON),
	template.Renderer{Text: "{{title .}}\n{{range changes .}}{{.Text}}\n{{end}}"}.Format(),
}

func eachFormat(t *testing.T, test func(*testing.T, render.Renderer)) {
	t.Helper()
	for _, f := range formats {
		t.Run(f.Name, func(t *testing.T) { test(t, f.Renderer) })
	}
}

func TestGoldenFiles(t *testing.T) {
	sample := fixture.Orchard(t)
	latest := fixture.Must(relnotes.Filter{Releases: []string{"2.4"}}.Apply(fixture.Dedup(t, sample)))(t)
	found := fixture.Must(relnotes.Find(t.Context(), sample, "512", nil))(t)
	for name, c := range map[string]*relnotes.Changelog{
		"export.md": latest, "export.txt": latest, "export.rss": found, "export.atom": found, "export.jsonfeed": found,
		"upgrade.md": fixture.Upgrade(t), "upgrade.txt": fixture.Upgrade(t), "upgrade.csv": fixture.Upgrade(t),
		"find.md": found, "find.txt": found, "find.json": found,
	} {
		t.Run(name, func(t *testing.T) {
			path := fixture.Root("testdata/golden/" + name)
			got := fixture.Render(t, fixture.Must(formats.ByExtension(name))(t).Renderer, c)
			if *update {
				fixture.Check(t, os.WriteFile(path, got, 0o600))
			}
			fixture.Equal(t, string(got), string(fixture.Must(os.ReadFile(path))(t)))
		})
	}
}

func TestConcurrentRendersGiveTheSameBytesAndLeaveTheInput(t *testing.T) {
	c := fixture.Upgrade(t)
	eachFormat(t, func(t *testing.T, r render.Renderer) {
		want := fixture.Render(t, r, c)
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() {
				var got bytes.Buffer
				if err := r.Render(t.Context(), &got, c); err != nil || !bytes.Equal(got.Bytes(), want) {
					t.Errorf("the output differs (%v)", err)
				}
			})
		}
		group.Wait()
		fixture.Equal(t, c, fixture.Upgrade(t))
	})
}

func TestEmptyAndHandMadeChangelogsAreRendered(t *testing.T) {
	handMade := &relnotes.Changelog{Releases: []relnotes.Release{{Entries: []relnotes.Entry{{Text: "a *b*", Refs: []relnotes.Ref{{}}}, {}}}}}
	eachFormat(t, func(t *testing.T, r render.Renderer) {
		for _, c := range []*relnotes.Changelog{nil, {}, handMade, {Upgrade: &relnotes.UpgradeInfo{}}, {Search: &relnotes.SearchInfo{}}} {
			if len(fixture.Render(t, r, c)) == 0 {
				t.Errorf("nothing was written for %+v", c)
			}
		}
	})
}

// fullDisk fails after some bytes.
type fullDisk struct{ room int }

var errFull = errors.New("no space left")

func (d *fullDisk) Write(p []byte) (int, error) {
	if d.room -= len(p); d.room < 0 {
		return 0, errFull
	}
	return len(p), nil
}

func TestErrorsReachTheCaller(t *testing.T) {
	c := fixture.Upgrade(t)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	eachFormat(t, func(t *testing.T, r render.Renderer) {
		for _, room := range []int{0, len(fixture.Render(t, r, c)) - 1} {
			if err := r.Render(t.Context(), &fullDisk{room}, c); !errors.Is(err, errFull) {
				t.Errorf("with room for %d bytes: got %v", room, err)
			}
		}
		if err := r.Render(ended, io.Discard, c); !errors.Is(err, context.Canceled) {
			t.Errorf("with an ended context: got %v", err)
		}
	})
}

func TestRegistry(t *testing.T) {
	replaced := append(render.Registry{}, append(formats, render.Format{Name: "mine", Extensions: []string{".md"}})...)
	fixture.Equal(t, fixture.Must(replaced.ByExtension("dir/NOTES.MD"))(t).Name, "mine")
	_, err := formats[:2].ByName("pdf")
	fixture.Equal(t, errors.Is(err, relnotes.ErrInvalid), true)
	fixture.Equal(t, err.Error(), `unknown format "pdf"; the known ones are json, xlsx`)
}

func TestWriteFilesReplacesAllOrNothing(t *testing.T) {
	dir := t.TempDir()
	kept, link := filepath.Join(dir, "kept"), filepath.Join(dir, "link")
	fixture.Check(t, errors.Join(os.WriteFile(kept, []byte("old"), 0o600), os.Symlink(kept, link)))
	writing := func(err error) render.Renderer {
		return render.Func(func(_ context.Context, w io.Writer, _ *relnotes.Changelog) error {
			_, writeErr := io.WriteString(w, "new")
			return errors.Join(writeErr, err)
		})
	}
	state := func() string {
		return string(fixture.Must(os.ReadFile(kept))(t)) + strconv.Itoa(len(fixture.Must(os.ReadDir(dir))(t))) + fixture.Must(os.Stat(kept))(t).Mode().String()
	}
	for _, second := range []render.File{{Path: filepath.Join(dir, "b"), Renderer: writing(errFull)}, {Path: filepath.Join(dir, "none", "b"), Renderer: writing(nil)}, {Path: dir, Renderer: writing(nil)}} {
		if err := render.WriteFiles(t.Context(), nil, render.File{Path: link, Renderer: writing(nil)}, second); err == nil {
			t.Errorf("%s: no error", second.Path)
		}
		fixture.Equal(t, state(), "old2-rw-------")
	}
	fixture.Check(t, render.WriteFiles(t.Context(), nil, render.File{Path: link, Renderer: writing(nil)}))
	fixture.Equal(t, state(), "new2-rw-------")
}

func TestOutsideReadersReadTheWholeCorpus(t *testing.T) {
	c := fixture.Dedup(t, fixture.Corpus(t, "kubernetes", "fastapi.md"))
	changes, final := 0, 0
	for r := range c.Entries() {
		if changes++; r.Final() {
			final++
		}
	}
	schema := filepath.Join(t.TempDir(), "schema.json")
	fixture.Check(t, os.WriteFile(schema, json.Schema(), 0o600))
	const parseFeed = "f = feedparser.parse(sys.argv[1]); assert not f.bozo; print(len({e.id for e in f.entries}))"
	for _, tc := range []struct {
		format, module, script string
		want                   int
	}{
		{"json", "jsonschema", "d = json.load(open(sys.argv[1])); jsonschema.validate(d, json.load(open(sys.argv[2])), jsonschema.Draft202012Validator)\n" +
			"print(sum(len(r.get('entries', [])) for r in d['releases']))", changes},
		{"xlsx", "openpyxl", "print(sum(1 for _ in openpyxl.load_workbook(sys.argv[1], read_only=True)['Changes'].values) - 1)", changes},
		{"csv", "csv", "print(len(list(csv.DictReader(open(sys.argv[1], newline='', encoding='utf-8')))))", changes},
		{"rss", "feedparser", parseFeed, final},
		{"atom", "feedparser", parseFeed, final},
	} {
		t.Run(tc.format, func(t *testing.T) {
			t.Parallel()
			file := filepath.Join(t.TempDir(), "all."+tc.format)
			fixture.Check(t, render.WriteFiles(t.Context(), c, render.File{Path: file, Renderer: fixture.Must(formats.ByName(tc.format))(t).Renderer}))
			fixture.Equal(t, fixture.Python(t, tc.module, "import sys, json, "+tc.module+"\n"+tc.script, file, schema), strconv.Itoa(tc.want))
		})
	}
}

func BenchmarkRender(b *testing.B) {
	c := fixture.Dedup(b, fixture.Corpus(b, "kubernetes"))
	for _, f := range formats {
		b.Run(f.Name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				fixture.Check(b, f.Renderer.Render(b.Context(), io.Discard, c))
			}
		})
	}
}
