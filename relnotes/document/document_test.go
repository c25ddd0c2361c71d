package document_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/document"
)

func ExampleRead() {
	text := `{"schema_version": 1, "releases": [{"version": "1.2.0", "date": "soon"}]}`
	_, err := document.Read(context.Background(), strings.NewReader(text), nil)
	fault, ok := errors.AsType[*document.ValidationError](err)
	if !ok {
		log.Fatal(err)
	}
	fmt.Println(fault.Path)
	// Output: /releases/0/date
}

func TestWriteLaysOutReleases(t *testing.T) {
	two := &relnotes.Changelog{Releases: []relnotes.Release{{Version: "2.0"}, {Version: "1.0"}}}
	indent := &document.WriteOptions{Indent: true}
	for _, tc := range []struct {
		c    *relnotes.Changelog
		opts *document.WriteOptions
		want string
	}{
		{nil, nil, "{\"schema_version\":1,\"releases\":[]}\n"},
		{nil, indent, "{\n  \"schema_version\": 1,\n  \"releases\": []\n}\n"},
		{two, nil, "{\"schema_version\":1,\"releases\":[\n{\"version\":\"2.0\"},\n{\"version\":\"1.0\"}\n]}\n"},
	} {
		var got strings.Builder
		err := document.Write(t.Context(), &got, tc.c, tc.opts)
		if err != nil || got.String() != tc.want {
			t.Errorf("got %q (%v), want %q", &got, err, tc.want)
		}
	}
}

func TestANameRenamesOnlyASingleProject(t *testing.T) {
	opts := &relnotes.ParseOptions{Project: "barn", Importers: []relnotes.Importer{document.Importer()}}
	for releases, want := range map[string][]string{
		`{"project": "mill"}`:                         {"barn"},
		`{"project": "mill"}, {"project": "orchard"}`: {"mill", "orchard"},
	} {
		text := `{"schema_version": 1, "releases": [` + releases + `]}`
		c, err := relnotes.Parse(t.Context(), strings.NewReader(text), opts)
		if err != nil || !slices.Equal(c.Projects(), want) {
			t.Errorf("%s: got %v (%v), want %v", releases, c.Projects(), err, want)
		}
	}
}
