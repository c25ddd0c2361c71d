package json_test

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/json"
)

func pathOf(err error) string {
	if fault, ok := errors.AsType[*json.ValidationError](err); ok {
		return fault.Path
	}
	return ""
}

func TestAViolationNamesItsPath(t *testing.T) {
	for document, want := range map[string]string{
		`{"releases": []}`:                        "/",
		`[{"a": 1}]`:                              "/",
		"## 1.0.0":                                "/",
		`{"schema_version": 0, "releases": []}`:   "/schema_version",
		`{"schema_version": 1, "releases": null}`: "/releases",
		`{"schema_version": 1, "releases": [{}, {"date": "soon"}]}`:                                                  "/releases/1/date",
		`{"schema_version": 1, "releases": [{"entries": [{"kind": 5, "text": "a"}]}]}`:                               "/releases/0/entries/0/kind",
		`{"schema_version": 1, "releases": [], "diagnostics": [{"code": "a"}]}`:                                      "/diagnostics/0",
		`{"schema_version": 1, "later": 1, "releases": [{"entries": [{"kind": "later", "text": "a", "later": 1}]}]}`: "",
	} {
		_, err := json.Read(t.Context(), strings.NewReader(document), nil)
		if pathOf(err) != want || (err == nil) != (want == "") {
			t.Errorf("%s: got %v, want a fault at %q", document, err, want)
		}
	}
}

func TestANewerDocumentIsRefused(t *testing.T) {
	_, err := json.Read(t.Context(), strings.NewReader(`{"schema_version": 2, "releases": 7}`), nil)
	fixture.Equal(t, errors.Is(err, relnotes.ErrNewerFormat), true)
}

func TestInvalidOutputIsNotWritten(t *testing.T) {
	entries := make([]relnotes.Entry, 5000)
	entries[4321].Status = "odd"
	var out bytes.Buffer
	err := json.Renderer{}.Render(t.Context(), &out, &relnotes.Changelog{Releases: []relnotes.Release{{}, {Entries: entries}}})
	fixture.Equal(t, pathOf(err), "/releases/1/entries/4321/status")
	fixture.Equal(t, out.Len(), 0)

	entries[4321].Status = ""
	long := &relnotes.Changelog{Releases: []relnotes.Release{{Entries: entries}}}
	fixture.Equal(t, fixture.Must(json.Read(t.Context(), bytes.NewReader(fixture.Render(t, json.Renderer{}, long)), nil))(t), long)
}

func TestFormatVersion1OpensWhole(t *testing.T) {
	for _, name := range []string{"export.json", "upgrade.json", "find.json"} {
		frozen := fixture.Must(os.ReadFile(fixture.Root("testdata/format-1/" + name)))(t)
		c := fixture.Must(json.Read(t.Context(), bytes.NewReader(frozen), nil))(t)
		fixture.Equal(t, string(fixture.Render(t, json.Renderer{Indent: true}, c)), string(frozen))
	}
}
