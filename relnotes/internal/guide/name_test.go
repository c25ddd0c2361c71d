package guide

import (
	"strings"
	"testing"
)

func TestNamedFiles(t *testing.T) {
	for notes, want := range map[string]string{
		"See `docs/7.0-Upgrade.md` for the steps":     "docs/7.0-Upgrade.md",
		"UPGRADING.md has the steps.":                 "UPGRADING.md",
		"Oil it (see UPGRADE-2.0.rst).":               "UPGRADE-2.0.rst",
		"Read README.md and MIGRATING.md.":            "MIGRATING.md",
		"Remove the lid, see UPGRADING.md":            "UPGRADING.md",
		"Remove the lid. UPGRADING.md has the steps":  "UPGRADING.md",
		"See [`UPGRADING.md`](docs/UPGRADING.md)":     "docs/UPGRADING.md",
		"See https://mill.example/docs/UPGRADING.md":  "docs/UPGRADING.md",
		"See [a pull request](o/r/pull/1/UPGRADE.md)": "",
		"[Steps](UPGRADING.md#v2). See UPGRADING.md":  "UPGRADING.md#v2",
		"Remove UPGRADING.md":                         "",
		"Fix a typo in upgrade.md":                    "",
		"See the mill. Fix a typo in upgrade.md":      "",
		"See the mill\n- Fix a typo in upgrade.md":    "",
		"See UPGRADING.mdx":                           "",
		"See upgrade/sieves.md":                       "",
	} {
		var list List
		list.Read("2.0", notes, resolve)
		var found []string
		for _, l := range list.Links() {
			found = append(found, strings.TrimPrefix(l.URL, "https://mill.example/"))
			if l.Release != "2.0" || (l.Title == "" && !strings.Contains(notes, "://")) {
				t.Errorf("%q gives %+v, which lacks its release or its title", notes, l)
			}
		}
		if got := strings.Join(found, " "); got != want {
			t.Errorf("%q names %q, want %q", notes, got, want)
		}
	}
}

func TestNamedFileNeedsARepository(t *testing.T) {
	var list List
	list.Read("2.0", "See UPGRADING.md", func(string) string { return "" })
	if links := list.Links(); len(links) > 0 {
		t.Errorf("got %+v, want no guide without an address", links)
	}
}
