package heading

import (
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

func TestReadSection(t *testing.T) {
	for want, texts := range map[Section][]string{
		{}: {
			"Wheel", "Wheel fixes", "API", "SIG", "SIG of the old mill", "Show contributors on maps",
			"No action required",
		},
		{Known: true}: {
			"", "What's new", "Features, fixes", "Fixes and other changes", "Other (Bug or Flake)",
			"Non-breaking changes",
		},
		{Known: true, Group: "Flour Mill"}: {"SIG Flour Mill"},
		{Known: true, Prose: true}: {
			"New Contributors", "Contents", "Table of contents", "Previous releases of Mill",
		},
		{Known: true, Urgent: true}: {
			"Breaking changes", "Major Changes", "Before you upgrade the mill",
		},
		{Known: true, Urgent: true, Kind: wording.Fix}: {"Urgent fixes"},
		{Known: true, Kind: wording.Fix}:               {"Bug fixes", "New fixes", "Bug or regression", "Other fixes"},
		{Known: true, Kind: wording.Feature}:           {"New", "New components"},
		{Known: true, Kind: wording.Security}:          {"Security fixes", "Performance and security"},
		{Known: true, Kind: wording.APIChange}:         {"API changes"},
		{Known: true, Kind: wording.KnownIssue}:        {"Known issues of the mill", "Known bugs", "Known limitations"},
	} {
		for _, text := range texts {
			if got := ReadSection(text); got != want {
				t.Errorf("ReadSection(%q) = %+v, want %+v", text, got, want)
			}
		}
	}
}
