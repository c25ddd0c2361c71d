package credit

import (
	"strings"
	"testing"
)

func TestToken(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"#12.", "#12"},
		{`\#12`, "#12"},
		{"PR#12", "pull:#12"},
		{"gh#12", "#12"},
		{"GH-12", "#12"},
		{"!12", "pull:#12"},
		{"acme/mill.go#12", "acme/mill.go#12"},
		{"a1b2c3d", "commit:#a1b2c3d"},
		{pull12, linked12},
		{"Mill#12", "word"},
		{"a+b/c#12", "word"},
		{"#1234567890", "word"},
		{"GH-x", "word"},
		{"a1b2c3", "word"},
		{"defaced", "word"},
		{"1234567", "word"},
		{strings.Repeat("a1", 33), "word"},
		{"`#12`", "word"},
		{"!x", "punct !"},
		{"，", "punct ,"},
		{`\]`, "punct ]"},

		{"**@ada**", "@ada"},
		{`@ada\_l-2`, "@ada_l-2"},
		{"@oiler[bot]", "@oiler[bot]"},
		{"@acme/mill", "word"},
		{"@", "word"},
		{"[`@ada`](x)", "@ada"},
		{"[Ada](https://github.com/ada)", "@Ada"},
		{"[oiler[bot]](https://github.com/apps/oiler)", "@oiler[bot]"},
		{"[acme/mill](https://github.com/acme/mill)", "word"},
		{"[ada](https://example.org/ada)", "word"},

		{"[GH-9](" + pull12 + ")", linked12},
		{"[12](" + pull12 + ")", linked12},
		{"[PR 12](" + pull12 + ")", linked12},
		{"[PR](" + pull12 + ")", linked12},
		{"[mill#12](" + pull12 + ")", linked12},
		{"[" + pull12 + "](" + pull12 + ")", linked12},
		{"[as in #12](" + pull12 + ")", "word"},
		{"[1234567](" + mill + "/commit/1234567abc)", "commit:acme/mill#1234567abc+url"},
		{"[123](" + mill + "/commit/1234567abc)", "word"},
		{"[#12](https://example.org/12)", "#12+url"},
		{"[#12](../12)", "#12"},
		{"[OPS-12](https://example.org/OPS-12)", "#OPS-12+url"},
		{"[OPS-12](https://example.org/)", "word"},
		{"[ops-12](https://example.org/ops-12)", "word"},
		{"[RFC-12](https://example.org/RFC-12)", "word"},
	} {
		first := next(c.text, 0)
		got := map[tokenKind]string{
			word:      "word",
			punct:     "punct " + first.text,
			reference: refSummary(first.ref),
			author:    "@" + first.text,
		}[first.kind]
		if got != c.want {
			t.Errorf("%q is %q, want %q", c.text, got, c.want)
		}
	}
}

func TestFromURL(t *testing.T) {
	for _, c := range []struct{ path, want string }{
		{"/pull/12/files", linked12},
		{"/pulls/12#top", linked12},
		{"/pull-requests/12?w=1", linked12},
		{"/wheel/-/merge_requests/12", "pull:acme/mill/wheel#12+url"},
		{"/issues/3", "issue:acme/mill#3+url"},
		{"/commits/1234567", "commit:acme/mill#1234567+url"},
		{"/commit/main", ""},
		{"/issues/new", ""},
		{"/wiki/12", ""},
	} {
		got := ""
		if ref, ok := FromURL(mill + c.path); ok {
			got = refSummary(ref)
		}
		if got != c.want {
			t.Errorf("%q gives %q, want %q", c.path, got, c.want)
		}
	}
}

func TestSplitURL(t *testing.T) {
	for _, c := range []struct{ address, root, repo, rest string }{
		{pull12, mill, "acme/mill", "pull/12"},
		{"http://example.org/acme/mill", "http://example.org/acme/mill", "acme/mill", ""},
		{mill + "/wheel/-/tags", mill + "/wheel", "acme/mill/wheel", "tags"},
		{address: "ftp://example.org/acme/mill"},
		{address: "https://example.org/acme"},
		{address: "https://example.org//mill"},
		{address: "https://example.org/acme/mill?tab=1"},
	} {
		root, repo, rest := SplitURL(c.address)
		if root != c.root || repo != c.repo || rest != c.rest {
			t.Errorf("SplitURL(%q) = %q, %q, %q", c.address, root, repo, rest)
		}
	}
}
