package relnotes_test

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func TestParseFS(t *testing.T) {
	const cited, bare = "\n- Oil it https://github.com/example/mill/pull/1", "\n- Oil it"
	for _, tc := range []struct {
		name  string
		files map[string]string
		want  string
	}{
		{"skips what is no changelog", map[string]string{
			"d/CHANGELOG.md": "## 1.0.0" + cited, "d/README.md": "## 9.0.0" + bare, "d/package.json": `{"a":1}`, "d/main.go": "## 8.0.0",
			"d/docs/guide.md": "## 7.0.0" + bare, "d/node_modules/x/CHANGELOG.md": "## 6.0.0" + bare, "d/ideas.md": bare,
		}, "example/mill 1.0.0, skipped:0"},
		{"takes the project of its neighbours", map[string]string{"d/a.md": "## 1.0.0" + cited, "d/b.txt": "## 2.0.0" + bare}, "example/mill 2.0.0, example/mill 1.0.0"},
		{"takes its folder's name", map[string]string{"d/CHANGELOG/CHANGELOG-1.0.md": "## 1.0.0" + bare}, "d 1.0.0"},
		{"takes a version from its name", map[string]string{"d/changelogs/v1.2.3.md": bare}, "d 1.2.3"},
		{"tells packages apart", map[string]string{"d/packages/a/CHANGELOG.md": "## 1.0.0" + cited, "d/packages/b/CHANGELOG.md": "## 1.0.0" + cited},
			"example/mill/a 1.0.0, example/mill/b 1.0.0"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			fsys := fstest.MapFS{}
			for name, text := range tc.files {
				fsys[name] = &fstest.MapFile{Data: []byte(text)}
			}
			c := must(relnotes.ParseFS(t.Context(), fsys, nil, "d"))(t)
			var got []string
			for _, r := range c.Releases {
				got = append(got, r.Project+" "+r.Name())
			}
			equal(t, strings.Join(append(got, codes(c)...), ", "), tc.want)
		})
	}
}

func TestParseFSNamesWhatItCannotRead(t *testing.T) {
	fsys := fstest.MapFS{"a/CHANGELOG.md": {}, "a/ok.md": {Data: []byte("## 1.0.0")}, "b/README.md": {Data: []byte("## 1.0.0")}}
	for _, tc := range []struct {
		name, file string
		want       error
	}{{"a", "a/CHANGELOG.md", relnotes.ErrNotChangelog}, {"b", "b", relnotes.ErrNotChangelog}, {"c", "c", fs.ErrNotExist}} {
		_, err := relnotes.ParseFS(t.Context(), fsys, nil, tc.name)
		if !errors.Is(err, tc.want) || !strings.HasPrefix(err.Error(), tc.file+": ") {
			t.Errorf("%s: got %v", tc.name, err)
		}
	}
}
