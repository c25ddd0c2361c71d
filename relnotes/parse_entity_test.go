package relnotes_test

import "testing"

func TestAnEntityIsNoPartOfACredit(t *testing.T) {
	for note, want := range map[string]string{
		"Revert &#34;Oil the lid&#34; (#12)":       `Revert "Oil the lid"`,
		"Revert &#34;Oil the lid (now)&#34; (#12)": `Revert "Oil the lid (now)"`,
		"Call it &quot;lid&quot; (#12)":            `Call it "lid"`,
		"Oil the nut&bolt; (#12)":                  "Oil the nut&bolt",
	} {
		e := parse(t, "## 1.0.0\n- "+note).Releases[0].Entries[0]
		equal(t, e.Text, want)
		equal(t, len(e.Refs), 1)
	}
}
