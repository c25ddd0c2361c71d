package prose

import "testing"

func TestAsksForAction(t *testing.T) {
	tests := []struct {
		text, kind string
		want       bool
	}{
		{"You must empty the press before you upgrade.", "", true},
		{"When upgrading, millers should oil the wheel.", "", true},
		{"Do not upgrade if you grind rye.", "", true},
		{"You must empty the press.", "", false},
		{"You must empty the press.", "note", false},
		{"You must empty the press.", "danger", true},
		{"Empty the press before upgrading.", "warning", true},
		{"The wheel squeaked after upgrading.", "", false},
		{"The wheel squeaked after upgrading. Apples must be ripe.", "", false},
		{"You don’t need to stop the mill before upgrading.", "warning", false},
		{"Please read the notes before upgrading.", "warning", false},
		{"This may cause old carts to fail.", "warning", true},
		{"This may cause old carts to fail.", "", false},
		{"There are no breaking changes.", "warning", false},
		{"This is a preview.", "warning", false},
		{"The lid is round.", "breaking", true},
	}
	for _, tt := range tests {
		if got := AsksForAction(tt.text, tt.kind); got != tt.want {
			t.Errorf("AsksForAction(%q, %q) = %v", tt.text, tt.kind, got)
		}
	}
}

func TestLeadIn(t *testing.T) {
	for text, want := range map[string]string{
		"Tools, e.g. saws:":                "Tools, e.g. saws:",
		"These are gone:":                  "These are gone:",
		"We tidied up. These are gone:":    "These are gone:",
		"We tidied up.\nThese are gone:":   "These are gone:",
		"The following flags are gone.":    "The following flags are gone.",
		"The following are gone. Oh well.": "",
	} {
		if got := LeadIn(text); got != want {
			t.Errorf("LeadIn(%q) = %q", text, got)
		}
	}
}

func TestIsDetail(t *testing.T) {
	for markdown, want := range map[string]bool{
		"hand crank": true, "`Lid` - use `Cap`": true, "`Lid` (Use a cap)": true, "`a b c`": true,
		"`Lid` is round": false, "Add a gate": false, "`Lid` and zinc": false, "`Lid` zips up": false,
	} {
		if got := IsDetail(markdown); got != want {
			t.Errorf("IsDetail(%q) = %v", markdown, got)
		}
	}
}

func TestSaysLittle(t *testing.T) {
	for text, want := range map[string]bool{
		"See the guide.": true, "Please refer to the guide.": true, "For more, ask.": true, "For details, ask.": true,
		"On top of the above": true, "The lid of the old press is now round": false,
		"See the guide. The lid is gone.": false, "The lid is gone, see the guide.": false,
	} {
		if got := SaysLittle(text); got != want {
			t.Errorf("SaysLittle(%q) = %v", text, got)
		}
	}
}

func TestUnflag(t *testing.T) {
	for markdown, want := range map[string][2]string{
		":warning: Mind the lid": {"warning", "Mind the lid"},
		"⚠️ Mind the lid ⚠️":     {"warning", "Mind the lid"},
		"**Important:** oil it":  {"important", "**Important:** oil it"},
		"Press: oil it":          {"", "Press: oil it"},
		"Important":              {"", "Important"},
	} {
		if kind, rest := Unflag(markdown); [2]string{kind, rest} != want {
			t.Errorf("Unflag(%q) = %q, %q", markdown, kind, rest)
		}
	}
}

func TestBalance(t *testing.T) {
	for markdown, want := range map[string]string{
		"a\n\n</details>\n\nb":                "a\n\nb",
		"a\n</details>\n\nb":                  "a\n\nb",
		"a\n\n:::":                            "a",
		":::tip Oil it\n\na":                  "Oil it\n\na",
		"a\n\n:::note\n\n:::\n\nb":            "a\n\nb",
		":::note\n\na\n\n\n:::":               "",
		"<details>\n\na\n\n</details>":        "",
		"```\n:::\n```":                       "",
		"~~~\n</details>\n~~~":                "",
		"```\na\n```\n:::":                    "```\na\n```",
		"<details>\n</details>\n</details>":   "<details>\n</details>",
		"\na\n":                               "",
		"a </details>\n<details>\n</details>": "",
	} {
		if want == "" {
			want = markdown
		}
		if got := Balance(markdown); got != want {
			t.Errorf("Balance(%q) = %q, want %q", markdown, got, want)
		}
	}
}
