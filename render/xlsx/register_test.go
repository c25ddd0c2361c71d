package xlsx_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/xlsx"
)

const (
	vulnerabilities = "Vulnerabilities"
	fallsDue        = "Falls due"
)

// review returns an upgrade with two vulnerabilities, and a note that announces two removals.
func review(t *testing.T) *relnotes.Changelog {
	t.Helper()
	c := fixture.Upgrade(t)
	c.Upgrade.Vulnerabilities = []relnotes.Vulnerability{
		{ID: "GHSA-2222-3333-4444", State: relnotes.VulnerabilityClosed, Title: "=1+1 opens the gate"},
		{ID: "CVE-2024-1111", State: relnotes.VulnerabilityOpen, FixedIn: "2.5.1", Severity: "High", Title: "A forged label", URL: "https://example.com/1111"},
	}
	note := relnotes.Entry{ID: "c1", Text: "Lids go in 2.4. Pegs go in 2.5.", Refs: []relnotes.Ref{{ID: "7", URL: "https://github.com/example/orchard/pull/7"}}}
	c.Upgrade.Due = []relnotes.Due{
		{Version: "2.4", Announced: "2.2.0", Sentence: "Lids go in 2.4.", Entry: note},
		{Version: "2.5", Announced: "2.2.0", Sentence: "Pegs go in 2.5.", Entry: note},
	}
	return c
}

// column returns the cells below a header.
func (w workbook) column(sheet, header string) (values []string) {
	rows := w.rows(sheet)
	at := slices.Index(rows[0], header)
	for _, row := range rows[1:] {
		values = append(values, append(row, make([]string, len(rows[0]))...)[at])
	}
	return values
}

func TestVulnerabilitiesAndWhatFallsDue(t *testing.T) {
	w := export(t, review(t), nil)
	fixture.Equal(t, w.rows(vulnerabilities)[1], []string{"CVE-2024-1111", "", "open", "High", "2.5.1", "A forged label"})
	fixture.Equal(t, fixture.Must(w.GetCellFormula(vulnerabilities, "A2"))(t), `HYPERLINK("https://example.com/1111","CVE-2024-1111")`)
	fixture.Equal(t, w.column(vulnerabilities, "Title")[1], "=1+1 opens the gate")
	fixture.Equal(t, fixture.Must(w.GetCellFormula(vulnerabilities, "F3"))(t), "")
	fixture.Equal(t, w.rows(fallsDue)[2], []string{"2.5", "", "2.2.0", "Pegs go in 2.5.", "#7", "", "", "", "Lids go in 2.4. Pegs go in 2.5.", "", "c1"})
}

func TestWorkOnVulnerabilitiesAndWhatFallsDueIsCarried(t *testing.T) {
	w := export(t, review(t), nil)
	fixture.Check(t, errors.Join(
		w.SetCellStr(vulnerabilities, "G2", "Labels"), w.SetCellStr(vulnerabilities, "G3", "Gates"),
		w.SetCellStr(vulnerabilities, "A4", "CVE-2024-9999"), w.SetCellStr(vulnerabilities, "F4", "Heard of at the fair"),
		w.SetCellStr(fallsDue, "L1", "Ticket"), w.SetCellStr(fallsDue, "L3", "T-5"),
	))
	fixture.Equal(t, carry(t, w.bytes()).Len(), 4)

	later := review(t)
	later.Upgrade.Due = later.Upgrade.Due[1:]
	later.Upgrade.Vulnerabilities = []relnotes.Vulnerability{
		{ID: "CVE-2024-2222", Aliases: []string{"GHSA-2222-3333-4444"}, State: relnotes.VulnerabilityClosed},
		{ID: "CVE-2024-9999", State: relnotes.VulnerabilityClosed},
	}
	w = refresh(t, w, later)
	fixture.Equal(t, w.column(vulnerabilities, "ID"), []string{"CVE-2024-2222", "CVE-2024-9999", "CVE-2024-1111", "CVE-2024-9999"})
	fixture.Equal(t, w.column(vulnerabilities, "Owner"), []string{"Gates", "", "Labels", ""})
	fixture.Equal(t, w.column(vulnerabilities, "No longer listed"), []string{"", "", "yes", "yes"})
	fixture.Equal(t, w.column(fallsDue, "Ticket"), []string{"T-5"})

	// The work outlasts an export that is no upgrade, and returns to its rows.
	w = refresh(t, refresh(t, w, fixture.Orchard(t)), review(t))
	fixture.Equal(t, w.column(vulnerabilities, "Owner"), []string{"Labels", "Gates", ""})
	fixture.Equal(t, w.column(vulnerabilities, "Title")[2], "Heard of at the fair")
	fixture.Equal(t, w.column(vulnerabilities, "No longer listed"), []string{"", "", "yes"})
	fixture.Equal(t, w.column(fallsDue, "Ticket"), []string{"", "T-5"})
}

func TestAnEmptyRegisterStaysOnlyInAnUpgrade(t *testing.T) {
	old := export(t, review(t), nil)
	none := review(t)
	none.Upgrade.Due = nil
	fixture.Equal(t, slices.Contains(export(t, none, nil).GetSheetList(), fallsDue), false)
	fixture.Equal(t, refresh(t, old, none).rows(fallsDue), old.rows(fallsDue)[:1])
	fixture.Equal(t, slices.Contains(refresh(t, old, fixture.Orchard(t)).GetSheetList(), fallsDue), false)
}

func TestWhatARegisterWouldLoseIsRefused(t *testing.T) {
	w := export(t, review(t), nil)
	fixture.Check(t, w.SetCellStr(vulnerabilities, "C2", "not for us"))
	_, err := xlsx.ReadAnnotations(t.Context(), bytes.NewReader(w.bytes()), nil)
	if err == nil || !strings.Contains(err.Error(), "typed in Vulnerabilities!C2") {
		t.Errorf("got %v", err)
	}
}

func TestATeamsSheetKeepsItsName(t *testing.T) {
	old := released(t)
	fixture.Must(old.NewSheet(vulnerabilities))(t)
	fixture.Check(t, old.SetCellStr(vulnerabilities, "A1", "ID"))
	w := refresh(t, old, review(t))
	fixture.Equal(t, w.rows(vulnerabilities), [][]string{{"ID"}})
	fixture.Equal(t, w.column("Vulnerabilities (relnotes)", "State"), []string{"open", "closed"})
}
