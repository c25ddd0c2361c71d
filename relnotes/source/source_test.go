package source_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/source"
)

func ExampleLoad() {
	opts := &source.Options{Stdin: strings.NewReader("## 1.0.0\n- Oil the wheel")}
	c, err := source.Load(context.Background(), opts, "../../testdata/orchard", "mill=-")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(c.Projects())
	// Output: [example/orchard mill]
}

// inMill makes a folder named mill the working directory.
func inMill(t *testing.T) {
	t.Helper()
	dir := t.TempDir() + "/mill"
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	for name, text := range map[string]string{
		"CHANGELOG.md": "## 1.0.0\n- Oil the wheel (#1)",
		"a=b.txt":      "## 1.0.0\n- Oil the wheel (#1)",
		"doc.data":     `{"schema_version": 1, "releases": [{"project": "barn", "version": "3.0.0"}]}`,
		"dates.csv":    "1.0.0,2024-03-05",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func describe(c *relnotes.Changelog) string {
	var releases []string
	for _, r := range c.Releases {
		facts := fmt.Sprintf("%s %s %s %s", r.Project, r.Version, r.Date, r.Repository)
		releases = append(releases, strings.Join(strings.Fields(facts), " "))
	}
	return strings.Join(releases, "; ")
}

func TestLoad(t *testing.T) {
	inMill(t)
	const repository = "https://example.org/example/oak"
	own := relnotes.Importer{
		Detect: func([]byte) bool { return true },
		Import: func(context.Context, []byte, *relnotes.ParseOptions) (*relnotes.Changelog, error) {
			return &relnotes.Changelog{Releases: []relnotes.Release{{Project: "own", Version: "9.0.0"}}}, nil
		},
	}
	for _, tc := range []struct {
		inputs string
		opts   *source.Options
		want   string
	}{
		{".", nil, "mill 1.0.0"},
		{"a=b.txt", nil, "mill 1.0.0"},
		{"CHANGELOG.md oak=CHANGELOG.md", nil, "mill 1.0.0; oak 1.0.0"},
		{"doc.data", nil, "barn 3.0.0"},
		{"doc.data", &source.Options{ParseOptions: relnotes.ParseOptions{Importers: []relnotes.Importer{own}}}, "own 9.0.0"},
		{"CHANGELOG.md", &source.Options{Dates: "dates.csv"}, "mill 1.0.0 2024-03-05"},
		{". oak=.", &source.Options{Repositories: []string{"oak=" + repository}}, "mill 1.0.0; oak 1.0.0 " + repository},
		{". oak=.", &source.Options{ParseOptions: relnotes.ParseOptions{Project: "elm", Repository: repository}}, "elm 1.0.0 " + repository + "; oak 1.0.0"},
		{"oak=- elm=-", &source.Options{Stdin: strings.NewReader("## 2.0.0\n- Prune")}, "oak 2.0.0"},
	} {
		c, err := source.Load(t.Context(), tc.opts, strings.Fields(tc.inputs)...)
		if err != nil {
			t.Errorf("%s: %v", tc.inputs, err)
		} else if describe(c) != tc.want {
			t.Errorf("%s: got %q, want %q", tc.inputs, describe(c), tc.want)
		}
	}
}

func TestLoadFails(t *testing.T) {
	inMill(t)
	for _, tc := range []struct {
		inputs string
		opts   *source.Options
		want   error
	}{
		{"", nil, relnotes.ErrInvalid},
		{"http://", nil, relnotes.ErrInvalid},
		{". missing.md", nil, fs.ErrNotExist},
		{".", &source.Options{Dates: "missing.csv"}, fs.ErrNotExist},
		{".", &source.Options{Repositories: []string{"oak=https://example.org/oak"}}, source.ErrRepository},
		{".", &source.Options{Repositories: []string{"example/oak"}}, source.ErrRepository},
		{"-", &source.Options{Stdin: strings.NewReader("")}, relnotes.ErrNotChangelog},
	} {
		c, err := source.Load(t.Context(), tc.opts, strings.Fields(tc.inputs)...)
		if c != nil || !errors.Is(err, tc.want) || strings.Contains(err.Error(), "--") {
			t.Errorf("%s: got %v, want %v", tc.inputs, err, tc.want)
		}
	}
}

func TestAPipeOutlastsACancelledLoad(t *testing.T) {
	reader, writer := io.Pipe()
	loader, err := source.New(&source.Options{Stdin: reader}, "mill=-")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = io.WriteString(writer, "## 2.0.0\n- Sand the axle\n")
		cancel()
	}()
	if _, err := loader.Load(ctx); !errors.Is(err, context.Canceled) {
		t.Fatalf("a blocked load gave %v", err)
	}
	_, _ = io.WriteString(writer, "## 1.0.0\n- Oil the wheel\n")
	_ = writer.Close()
	for range 2 {
		c, err := loader.Load(t.Context())
		if err != nil || describe(c) != "mill 2.0.0; mill 1.0.0" {
			t.Errorf("got %v (%v)", c, err)
		}
	}
}
