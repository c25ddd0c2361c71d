package wording

import "testing"

func TestUrgentMindsDenialsAndMarkers(t *testing.T) {
	for text, want := range map[string]bool{
		"No action required for most. Action required if you own a cellar": true,
		"Non-breaking: a lid. Breaking: no lantern":                        true,
		"Pints are no longer served ACTION REQUIRED":                       true,
		"BACKWARD INCOMPATIBLE: twelve apples":                             true,
		"[BC BREAK] Count from one":                                        true,
		"Break: count from one":                                            true,
		"Potentially breaking change - count from one":                     true,
		"Fix a BC break in the press":                                      false,
		"This is not a breaking change: the name stays":                    false,
		"Rename the flag (NOT BREAKING)":                                   false,
		"Non breaking: a lid":                                              false,
		"Pick at night; no further operator action required":               false,
	} {
		if got := Urgent(text); got != want {
			t.Errorf("Urgent(%q) = %v, want %v", text, got, want)
		}
	}
	if !MarkedBreaking("*Breaking* count from one") || MarkedBreaking("Not *Breaking* at all") {
		t.Error("MarkedBreaking must accept the label and refuse its denial")
	}
}

func TestPlaceholderThatDeniesAnyChange(t *testing.T) {
	for text, want := range map[string]bool{
		"There are no breaking changes in this release.": true,
		"No security fixes":                    true,
		"Security fixes in this release":       false,
		"No breaking changes except the press": false,
	} {
		if got := Placeholder(text); got != want {
			t.Errorf("Placeholder(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestMergesBranch(t *testing.T) {
	for text, want := range map[string]bool{
		"Merge v2.11 into v3.0":              true,
		"[press] Merge current v2 to master": true,
		"Merge branch 'oak' into 'ash'":      true,
		"Merge crates into v2":               false,
		"Merge branches of a tree":           false,
		"Merges":                             false,
	} {
		if got := MergesBranch(text); got != want {
			t.Errorf("MergesBranch(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestMarkedWarning(t *testing.T) {
	for markdown, want := range map[string]bool{
		"**WARNING** Weights are now in grams":  true,
		"**Caution:** Weights are now in grams": true,
		"__ATTENTION__: Weights are in grams":   true,
		"[WARNING] Weights are now in grams":    true,
		"⚠️ Weights are now in grams":           true,
		"**warning:** name the crate":           false,
		"**Warnings** name the crate":           false,
		"WARNING: no lid is no longer printed":  false,
		"[Warning](warning.md) has a new field": false,
		"Print a **WARNING** for a bad lid":     false,
	} {
		if got := MarkedWarning(markdown); got != want {
			t.Errorf("%q: got %v", markdown, got)
		}
	}
}
