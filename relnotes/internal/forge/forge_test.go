package forge

import (
	"strings"
	"testing"
)

func TestByHost(t *testing.T) {
	for address, want := range map[string]Kind{
		"https://github.com/acme/mill": GitHub, "https://github.example.org/acme/mill": GitHub,
		"http://GitLab.example.org/acme/mill": GitLab, "https://salsa.debian.org/acme/mill": GitLab,
		"https://bitbucket.org/acme/mill": Bitbucket, "https://codeberg.org/acme/mill": Gitea,
		"https://gitea.example.org/acme/mill": Gitea, "https://forgejo.example.org/acme/mill": Gitea,
		"https://github.com/acme/gitlab": GitHub, "https://example.org/acme/gitlab": "", "ssh://gitlab.com/a/b": "",
		"https://codeberg.org": Gitea,
	} {
		if got := ByHost(address); got != want {
			t.Errorf("%s is on %q, want %q", address, got, want)
		}
	}
}

func TestByLink(t *testing.T) {
	const mill = "https://example.org/acme/mill"
	for link, want := range map[string]Kind{
		mill + "/-/tags": GitLab, mill + "/pulls/1": Gitea, mill + "/pull-requests/1": Bitbucket,
		mill + "/issues/1": "", mill + "race/-/tags": "", "/-/tags": "",
	} {
		if got := ByLink(mill, link); got != want {
			t.Errorf("%s is on %q, want %q", link, got, want)
		}
	}
}

func TestSplit(t *testing.T) {
	for address, want := range map[string]string{
		"https://github.com/a/b/c/pull/1":            "https://github.com/a/b a/b c/pull/1",
		"https://example.org/a/b/c/-/tags":           "https://example.org/a/b/c a/b/c tags",
		"https://example.org/a/b/c/merge_requests/1": "https://example.org/a/b/c a/b/c merge_requests/1",
		"https://example.org/a/b/c/issues/1":         "https://example.org/a/b a/b c/issues/1",
		"https://gitlab.com/a/b/c/d/issues/1":        "https://gitlab.com/a/b/c/d a/b/c/d issues/1",
		"https://gitlab.com/a/b/c":                   "https://gitlab.com/a/b/c a/b/c",
		"https://github.com/azAZ/09-_.":              "https://github.com/azAZ/09-_. azAZ/09-_.",
		"https://github.com/a":                       "",
		"https://github.com//b":                      "",
		"https://github.com/a/b?c":                   "",
		"a/b/-/tags":                                 "",
	} {
		root, name, rest := Split(address)
		if got := strings.TrimSpace(root + " " + name + " " + rest); got != want {
			t.Errorf("%s gives %q, want %q", address, got, want)
		}
	}
}

func TestPages(t *testing.T) {
	for kind, want := range map[Kind]string{
		GitHub:    "~/pull/1 ~/issues/1 ~/commit/c ~/releases?q=1%2B2 ~/blob/HEAD/f https://example.org/ada",
		GitLab:    "~/-/merge_requests/1 ~/-/issues/1 ~/-/commit/c ~/-/tags?search=1%2B2 ~/-/blob/HEAD/f https://example.org/ada",
		Bitbucket: "~/pull-requests/1 ~/issues/1 ~/commits/c ~/downloads/?tab=tags ~/src/HEAD/f ",
		Gitea:     "~/pulls/1 ~/issues/1 ~/commit/c ~/releases?q=1%2B2 ~/src/f https://example.org/ada",
		"":        "~/pull/1 ~/issues/1 ~/commit/c ~ ~/blob/HEAD/f ",
	} {
		s := At("https://example.org/acme/mill.git/", kind)
		all := []string{s.Pull("1"), s.Issue("1"), s.Commit("c"), s.Release("1+2"), s.Resolve("", "f"), s.Author("ada")}
		if got := strings.ReplaceAll(strings.Join(all, " "), "https://example.org/acme/mill", "~"); got != want {
			t.Errorf("%q gives %s, want %s", kind, got, want)
		}
		if got := s.Author("mill[bot]"); got != "" {
			t.Errorf("an app has the profile %s", got)
		}
	}
}

func TestName(t *testing.T) {
	for kind, want := range map[Kind]string{GitLab: "a/b/c", GitHub: "a/b"} {
		if got := At("https://example.org/a/b/c", kind).Name(); got != want {
			t.Errorf("on %s the name is %s, want %s", kind, got, want)
		}
	}
}

func TestResolve(t *testing.T) {
	const hub, lab = "https://github.com/acme/mill", "https://gitlab.com/acme/mill"
	for _, c := range []struct{ root, folder, target, want string }{
		{hub, "a/b", "./c.md?x=1#top", hub + "/blob/HEAD/a/b/c.md?x=1#top"},
		{hub, "a b", "c%20d", hub + "/blob/HEAD/a%20b/c%20d"},
		{hub, "a/b", "../c", hub + "/blob/HEAD/a/c"},
		{hub, "a/b", "/c", hub + "/blob/HEAD/c"},
		{hub, "a", "../../../../../c", hub + "/blob/HEAD/c"},
		{hub, "", "../../c", hub + "/blob/HEAD/c"},
		{hub, "", "../../issues/12", hub + "/issues/12"},
		{hub, "a", "../../../pull/12", hub + "/pull/12"},
		{hub, "", "issues/12", hub + "/blob/HEAD/issues/12"},
		{hub, "", "/uploads/c", hub + "/blob/HEAD/uploads/c"},
		{lab, "", "/uploads/c", lab + "/uploads/c"},
		{hub, "", "//example.org/c", "https://example.org/c"},
		{hub, "", "mailto:mill@example.org", "mailto:mill@example.org"},
		{hub, "", "#top", ""},
		{hub, "", "%", ""},
		{"", "", "c", ""},
	} {
		if got := At(c.root, "").Resolve(c.folder, c.target); got != c.want {
			t.Errorf("%s from %q gives %s, want %s", c.target, c.folder, got, c.want)
		}
	}
}
