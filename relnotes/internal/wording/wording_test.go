package wording

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// checkPredicate wants true for each text of yes, and false for each of no.
func checkPredicate(t *testing.T, predicate func(string) bool, yes, no []string) {
	t.Helper()
	for _, text := range yes {
		if !predicate(text) {
			t.Errorf("%q gives false", text)
		}
	}
	for _, text := range no {
		if predicate(text) {
			t.Errorf("%q gives true", text)
		}
	}
}

func TestKindOfLabel(t *testing.T) {
	for word, want := range map[string]string{"bugfixes": Fix, "improvements": Feature, "性能": Performance, "lid": ""} {
		if got := KindOfLabel(word); got != want {
			t.Errorf("KindOfLabel(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestInferKind(t *testing.T) {
	for want, texts := range map[string][]string{
		Security: {
			"Fix CVE-2024-1234", "Fix GHSA-2c3f-4g5h-6j7m", "Fix a Vulnerability", "A security fix", "Fix a security issue",
		},
		Fix: {
			"🐛 Add oil", "FIXED the lid", "* Fix it", "Bug: it rattles", "Bug fix for the lid",
			"mill: lid: Fix it", "[mill]: Fix it", "(mill) Fix it", "The old mill wheel: Fix it",
			"The lid has been fixed", "It no longer panics", "The leak has been resolved",
		},
		Feature:     {"Add a lid", "Exposes the lid", "You can now oil it", "A lid has been added"},
		Dependency:  {"Update flour to 1.2", "Bump flour", "It is now built with flour"},
		Deprecation: {"Deprecated the lid", "Deprecated lids will be removed", "The lid is deprecated"},
		Removal: {
			"Drop support for rye", "Deprecated lids are removed", "Rye is no longer supported",
			"The lid is deprecated and has been removed",
		},
		"": {
			"", "Oil it", "Update the lid", "Update v.2 and 2.x", "Drop the sack", "Bug reports go by post",
			"Add-on lids turn", "Oil it. The lid is fixed", "The very old mill wheel: Fix it", "Mill) Fix it",
			strings.Repeat("m", 50) + ": Fix it", strings.Repeat("oil ", 60) + "is fixed",
		},
	} {
		for _, text := range texts {
			if got := InferKind(text); got != want {
				t.Errorf("InferKind(%q) = %q, want %q", text, got, want)
			}
		}
	}
}

func TestUrgent(t *testing.T) {
	checkPredicate(t, Urgent, []string{
		"💥 Oil it", "(SEMVER-MAJOR) Oil it",
		"Action required: oil it", "ACTION_REQUIRED", "[action-required]", "Some action is required",
		"No lid is left on the old mill, so action required",
		"Backwards-incompatible: no lid", "No lid (backward incompatible)", "[Backwards incompatible] No lid",
		"This is a backward-incompatible lid",
		"Breaking", "⚠ Breaking - no lid", "⚠ Breaking changes - no lid", "Breaking change to the lid",
		"Lid [breaking]", "Lid (breaking)", "Lid, breaking: gone", "Lid, breaking change: gone",
		"This is a breaking change", "The lid is BREAKING now",
	}, []string{
		"Oil it", "Oil is required", "No action required", "Oiled (no user action required)",
		"Oiled.\nNo action required", "Interaction required",
		"Undo a backwards incompatible lid",
		"Breaking a sack is safe", "Oil it without breaking it", "Non-breaking: a lid", "A NON-BREAKING lid",
		"S3 is working",
	})
}

func TestBracketTag(t *testing.T) {
	for _, c := range []struct{ markdown, kind string }{
		{"[BUGFIX] Oil it", Fix},
		{"[Bug fix]: Oil it", Fix},
		{"**[FEATURE]** Oil it", Feature},
		{"[BUILD] Oil it", Internal},
		{"[BUGFX] Oil it", Fix},
		{"[FEAUTRE] Oil it", Feature},
		{"[CHANGR] Oil it", Change},
		{markdown: "[bugfx] Oil it"},
		{markdown: "[UGFIX] Oil it"},
		{markdown: "[CHAN] Oil it"},
		{markdown: "[CHAIRS] Oil it"},
		{markdown: "[build] Oil it"},
		{markdown: "[API] Oil it"},
		{markdown: "[docs](x) Oil it"},
		{markdown: "**[FIX] Oil it**"},
		{markdown: "(FIX] Oil it"},
		{markdown: "[FIX]"},
		{markdown: "[] Oil it"},
		{markdown: ""},
	} {
		wantRest := c.markdown
		if c.kind != "" {
			wantRest = "Oil it"
		}
		if kind, rest := BracketTag(c.markdown); kind != c.kind || rest != wantRest {
			t.Errorf("BracketTag(%q) = %q, %q, want %q, %q", c.markdown, kind, rest, c.kind, wantRest)
		}
	}
}

func TestReadPrefix(t *testing.T) {
	plain := strings.NewReplacer("**", "", "`", "")
	for _, c := range []struct {
		markdown string
		want     Prefix
	}{
		{"fix: oil it", Prefix{Kind: Fix}},
		{"feat(lid)!: oil it", Prefix{Kind: Feature, Scope: "lid", Breaking: true}},
		{"chore(deps): bump flour", Prefix{Kind: Dependency, Scope: "deps"}},
		{"fix(deps): bump flour", Prefix{Kind: Fix, Scope: "deps"}},
		{"**docs:** oil it", Prefix{Kind: Documentation, Scope: "docs"}},
		{"`docs`: oil it", Prefix{Kind: Documentation, Scope: "docs"}},
		{"**fix:** oil it", Prefix{Kind: Fix}},
		{"`Fix` the lid", Prefix{Kind: Fix}},
		{"api: oil it", Prefix{Scope: "api"}},
		{"🔧 Lid: oil it", Prefix{Scope: "lid"}},
		{"lid:\n- oil it", Prefix{Scope: "lid"}},
		{"lid:", Prefix{Scope: "lid"}},
		{"[lid] Oil it", Prefix{Scope: "lid"}},
		{"**(lid)** Oil it", Prefix{Scope: "lid"}},
		{"**(SEMVER-MINOR)** **Old mill lid**: oil it", Prefix{Scope: "Old mill lid"}},
		{markdown: ""},
		{markdown: "Oil it"},
		{markdown: "**Lid**"},
		{markdown: "`test` the lid"},
		{markdown: "(lid) Oil it"},
		{markdown: "mill::Wheel turns"},
		{markdown: "Other lids:\n- tin"},
		{markdown: "`Old` mill lid: oil it"},
		{markdown: "fix(" + strings.Repeat("lid ", 25) + "): oil it"},
	} {
		if got := ReadPrefix(plain.Replace(c.markdown), c.markdown); got != c.want {
			t.Errorf("ReadPrefix(%q) = %+v, want %+v", c.markdown, got, c.want)
		}
	}
}

func TestScope(t *testing.T) {
	for _, c := range []struct{ name, plain, marked string }{
		{" Lid ", "lid", "Lid"},
		{"MillWheel", "MillWheel", "MillWheel"},
		{"Étang", "Étang", "Étang"},
		{"Mill wheel", "Mill wheel", "Mill wheel"},
		{"lid, axle, cog", "lid, axle, cog", "lid, axle, cog"},
		{name: "Old mill wheel lid", marked: "Old mill wheel lid"},
		{name: "Fixed", marked: "Fixed"},
		{name: "Tests", marked: "Tests"},
		{name: "Very old mill wheel lid"},
		{name: "Note"},
		{name: "CVE-2024-1234"},
		{name: "lid=tin"},
		{name: strings.Repeat("m", 91)},
		{name: ""},
	} {
		plain, marked := Scope(c.name, false), Scope(c.name, true)
		if plain != c.plain || marked != c.marked {
			t.Errorf("Scope(%q) = %q, and %q if marked", c.name, plain, marked)
		}
	}
}

func TestPlaceholder(t *testing.T) {
	checkPredicate(t, Placeholder,
		[]string{"", "_None._", "(N/A)", "No known issues", "Nothing has changed here", "Nothing yet, sorry"},
		[]string{"None of the lids fit", "Nothing has changed but the lid, which is made of tin"})
}

func TestCVEs(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"cve-2024-12345, CVE-2024-12345 and CVE-2023-0001.", "CVE-2023-0001 CVE-2024-12345"},
		{"CVE-1999-0001", "CVE-1999-0001"},
		{"CVE-2024-123, CVE-20245-1234, CVE-2024 1234, CVE-", ""},
		{"CVE-0000-0000", ""},
	} {
		if got := strings.Join(CVEs(c.text), " "); got != c.want {
			t.Errorf("CVEs(%q) = %q, want %q", c.text, got, c.want)
		}
	}
}

func TestStartsWithCVE(t *testing.T) {
	checkPredicate(t, StartsWithCVE,
		[]string{"CVE-2024-1234: a leak", "**[cve-2024-1234]", "GHSA-2c3f-4g5h-6j7m"},
		[]string{"", "CVE-2024", "CVE-related leaks", "Fix CVE-2024-1234"})
}

func TestAdvisoryPart(t *testing.T) {
	checkPredicate(t, AdvisoryPart,
		[]string{"Am I vulnerable?", "Mitigations", "Fixed Versions", "Acknowledgements"},
		[]string{"Fixed", "Leak detection"})
}

func TestReadAdvisory(t *testing.T) {
	for _, c := range []struct {
		text string
		want Advisory
	}{
		{"CVSS Rating: HIGH (7.5)", Advisory{Severity: "High", Score: 7.5}},
		{"Severity: critical 10", Advisory{Severity: "Critical", Score: 10}},
		{"A leak.\nIt is rated low.", Advisory{Severity: "Low"}},
		{"CVSS:3.1/AV:N/AC:L.", Advisory{Vector: "CVSS:3.1/AV:N/AC:L"}},
		{"Affected Versions:\n\n- 1.0\n- 1.1\nThanks to:\n- Ada", Advisory{Affected: []string{"1.0", "1.1"}}},
		{"A leak.\n- Fixed in: 1.2", Advisory{Fixed: []string{"1.2"}}},
		{text: "The flour is rated low."},
		{text: "A leak.\n- in the lid"},
	} {
		got, found := ReadAdvisory(c.text)
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("ReadAdvisory(%q) (-want +got):\n%s", c.text, diff)
		}
		if empty := cmp.Equal(c.want, Advisory{}); found == empty {
			t.Errorf("ReadAdvisory(%q) found = %t", c.text, found)
		}
	}
}
