package relnotes_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func TestFoldersOfOtherMarkups(t *testing.T) {
	const (
		english = "## 1.1.0\n- Oil it."
		other   = "## 1.1.0\n- Huile."
		debian  = "mill (1.2-1) sid; urgency=low\n\n  * Oil it.\n\n -- A <a@example.org>  Tue, 05 Mar 2024 10:00:00 +0000\n# End"
		readme  = "=== Mill ===\n== Changelog ==\n= 1.2 =\n* Oil it.\n== Upgrade Notice ==\n= 1.2 =\nBack up."
	)
	for _, c := range []struct {
		files      map[string]string
		name, want string
	}{
		{map[string]string{"debian/changelog": debian}, ".", "1.2-1 2024-03-05 debian/changelog:3"},
		{map[string]string{"NEWS": "Changes in 1.2, 2024-03-05\n\n  Oil it."}, ".", "1.2 2024-03-05 NEWS:3"},
		{map[string]string{"NEWS": "Changes in 1.2\n o a\n\nChanges in 1.x"}, ".", "1.2 NEWS:2 unread NEWS:4"},
		{map[string]string{"readme.txt": readme}, ".", "1.2 readme.txt:4"},
		{map[string]string{"a.mdx": "<Update label=\"1.2\">\n    - Oil it.\n</Update>"}, ".", "1.2 a.mdx:2"},
		{map[string]string{"docs/releases/a.adoc": english}, ".", "1.1.0 docs/releases/a.adoc:2"},
		{map[string]string{"NEWS.md": english, "NEWS.zh-CN.md": other}, ".", "1.1.0 NEWS.md:2 skipped NEWS.zh-CN.md"},
		{map[string]string{"NEWS_EN.md": english, "NEWS_CN.md": other}, ".", "1.1.0 NEWS_EN.md:2 skipped NEWS_CN.md"},
		{map[string]string{"NEWS.md": english, "docs/zh/NEWS.md": other}, ".", "1.1.0 NEWS.md:2 skipped docs/zh/NEWS.md"},
		{map[string]string{"NEWS.md": english, "NEWS-ja.md": other}, "NEWS-ja.md", "1.1.0 NEWS-ja.md:2"},
		{map[string]string{"NEWS-ja.md": other}, ".", "1.1.0 NEWS-ja.md:2"},
		{
			map[string]string{"NEWS.md": english, "packages/i18n/NEWS.md": other},
			".", "1.1.0 NEWS.md:2 1.1.0 packages/i18n/NEWS.md:2",
		},
	} {
		fsys := fstest.MapFS{}
		for name, text := range c.files {
			fsys[name] = &fstest.MapFile{Data: []byte(text)}
		}
		log, err := relnotes.ParseFS(t.Context(), fsys, nil, c.name)
		if err != nil {
			t.Errorf("%s: %v", c.want, err)
			continue
		}
		var got strings.Builder
		for r, e := range log.Entries() {
			fmt.Fprintln(&got, r.Version, r.Date, e.Source)
		}
		for _, d := range log.Diagnostics {
			fmt.Fprintln(&got, d.Code, d.Source)
		}
		if got := strings.Join(strings.Fields(got.String()), " "); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
