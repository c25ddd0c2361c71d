package relnotes_test

import (
	"os"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func FuzzParse(f *testing.F) {
	f.Add(string(must(os.ReadFile("../docs/styles.md"))(f)))
	f.Add(string(must(os.ReadFile("../testdata/orchard/CHANGELOG-2.5.md"))(f)))
	for _, example := range strings.Split(string(must(os.ReadFile("../docs/styles.md"))(f)), "```") {
		f.Add(example)
	}
	f.Add("- a\n\n\t-")
	f.Add("- a\nb\n  - \n\tc\n")
	f.Add("<!-- relnotes layout 1 -->\n# a changelog\n## 1.0 - 2024-01-01\nx\n### Fixed\n- a (PR #1, @b) [SIG C]\n")
	f.Fuzz(func(t *testing.T, text string) {
		c, err := relnotes.Parse(t.Context(), strings.NewReader(text), nil)
		if err != nil && strings.Contains(err.Error(), "a fault in the parser") {
			t.Fatal(err)
		}
		if err != nil || len(c.Releases) == 0 {
			return
		}
		for _, e := range c.Entries() {
			if e.Text == "" || e.Kind == "" || e.Source.Line < 1 || e.Source.Line > len(text)+1 || !utf8.ValidString(e.Text+e.Markdown+e.Scope+e.Section) {
				t.Errorf("a faulty entry: %+v", e)
			}
		}
		// An error is a fine answer to these; a panic is not.
		_, _ = relnotes.Upgrade(t.Context(), c, string(c.Releases[len(c.Releases)-1].Version), "latest", &relnotes.UpgradeOptions{AllowGaps: true})
		_, _ = relnotes.Find(t.Context(), c, text[len(text)/2:min(len(text), len(text)/2+9)], nil)
		var state relnotes.State
		first := must(state.Link(t.Context(), c, time.Unix(1, 0), nil))(t)
		equal(t, ids(must(state.Link(t.Context(), c, time.Unix(2, 0), nil))(t)), ids(first))
	})
}

func FuzzVersionOrder(f *testing.F) {
	f.Add("1.0.0-rc.1", "v1.0.0rc01", "1.0.post1+a")
	f.Add("2024-03-05", "sprint 9", "1.15.0.pre.rc")
	f.Fuzz(func(t *testing.T, x, y, z string) {
		a, b, c := relnotes.Version(x), relnotes.Version(y), relnotes.Version(z)
		if a.Compare(relnotes.Version(x)) != 0 || a.Compare(b) != -b.Compare(a) || a.Compare(b) <= 0 && b.Compare(c) <= 0 && a.Compare(c) > 0 {
			t.Errorf("%q, %q and %q are in no order", a, b, c)
		}
	})
}

// FuzzDates covers both the dates of headings and the dates file.
func FuzzDates(f *testing.F) {
	for _, seed := range []string{"2024-03-05", "Sept 30, 2022", "6th December, 2024", "03/04/24", "version;date\n\"v1.0.0\";25.03.2024"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := relnotes.Parse(t.Context(), strings.NewReader("## 1.0.0 ("+text+")"), nil)
		if err != nil {
			return
		}
		dates, _ := relnotes.ReadDates(t.Context(), strings.NewReader("1.0.0,"+text), nil) // nil gives no dates
		for _, r := range dates.Apply(c).Releases {
			if r.Date != "" && r.Date.Time().IsZero() {
				t.Errorf("%q is no date", r.Date)
			}
		}
	})
}
