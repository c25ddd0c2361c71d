package guide

import (
	"strings"
	"testing"
)

func resolve(target string) string {
	if strings.HasPrefix(target, "#") {
		return ""
	}
	if strings.Contains(target, "://") {
		return target
	}
	return "https://mill.example/" + target
}

func TestLinks(t *testing.T) {
	tests := []struct{ name, notes, want string }{
		{"words", "Read the [upgrade guide](a).", "1 upgrade guide a"},
		{"words that open the label", "[Migrating to steam](a)", "1 Migrating to steam a"},
		{"file", "See [the steps](UPGRADING.md).", "1 the steps UPGRADING.md"},
		{"folder", "[Sieves](docs/migration/sieves/)", "1 Sieves docs/migration/sieves/"},
		{"anchor", "[Sieves](README.md#upgrading)", "1 Sieves README.md#upgrading"},
		{"vague label", "The migration guide is [here](a).", "1 migration guide a"},
		{"bare address", "Upgrade notes: https://mill.example/a.", "1 Upgrade notes a"},
		{"address as label", "Upgrade notes: [https://mill.example/a](a) and more", "1 Upgrade notes a"},
		{"bare address without words", "See <http://mill.example/upgrade> now", "1  http://mill.example/upgrade"},
		{"words of another sentence", "We wrote an upgrade guide. Donate [here](a).", ""},
		{"words of another link", "[Upgrade guide](a), [here](b)", "1 Upgrade guide a"},
		{"words far away", "Upgrade guide" + strings.Repeat(" and so on", 7) + " [here](a)", ""},
		{"feature", "[Grain migration](docs/grain-migration) is faster", ""},
		{"pull request", "[migration guide](o/r/pull/12)", ""},
		{"release page", "[breaking changes](o/r/releases/tag/v2)", ""},
		{"no live address", "[upgrade guide](#below)", ""},
		{"broken address", "[upgrade guide](%zz)", ""},
		{"path of a website", "[upgrade guide](/docs/a#v1.2)", ""},
		{"path of a file", "[upgrade guide](/a.md)", "1 upgrade guide /a.md"},
		{"address without a scheme", "[upgrade guide](//a/b)", "1 upgrade guide //a/b"},
		{"code", "Run `curl https://mill.example/upgrade`", ""},
		{"once", "[Upgrading](a#x)|[upgrade guide](a#x)", "1 Upgrading a#x"},
		{"two parts of a page", "[Upgrading](a#x)|[Upgrading](a#y)", "1 Upgrading a"},
		{"editions", "[Steps](v1.1/upgrade/)|[Upgrade guide](v1.2/upgrade)", "1 Upgrade guide v1.2/upgrade"},
		{"a guide for each version", "[A](UPGRADE-2.0.md)|[B](UPGRADE-3.0.md)", "1 A UPGRADE-2.0.md; 2 B UPGRADE-3.0.md"},
		{
			"most specific first", "[A](upgrade)|[Upgrading](upgrading)|[Upgrading to 3](upgrade-3)",
			"3 Upgrading to 3 upgrade-3; 2 Upgrading upgrading; 1 A upgrade",
		},
	}
	for _, tt := range tests {
		var list List
		for i, notes := range strings.Split(tt.notes, "|") {
			list.Read(string(rune('1'+i)), notes, resolve)
		}
		var found []string
		for _, l := range list.Links() {
			found = append(found, l.Release+" "+l.Title+" "+strings.TrimPrefix(l.URL, "https://mill.example/"))
		}
		if got := strings.Join(found, "; "); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}
