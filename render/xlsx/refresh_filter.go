package xlsx

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/render/xlsx/internal/ooxml"
)

// matchFilter is a filter that the team has left on the column File match.
type matchFilter struct {
	column int
	// shown are the words that it lets through.
	shown []string
}

// matchFilter returns the sheet's filter on File match, which lets nothing through if there is none.
func (w *sheetWriter) matchFilter() matchFilter {
	var f matchFilter
	filter := w.shell.Child("autoFilter")
	if filter == nil {
		return f
	}
	area, _ := ooxml.ParseRef(filter.Get("ref"))
	f.column = slices.IndexFunc(w.columns, func(c column) bool { return !c.team && plainHeader(c.header) == matchHeader })
	for _, n := range filter.Find("filterColumn") {
		if f.column < 0 || area.From.Column+n.Int("colId") != f.column {
			continue
		}
		for _, word := range slices.Concat(n.Find("filter"), n.Find("customFilter")) {
			if operator := word.Get("operator"); operator == "" || operator == "equal" {
				f.shown = append(f.shown, word.Get("val"))
			}
		}
	}
	return f
}

// apply shows a hidden row that the filter lets through. No program filters again when it
// opens a file, so a note that has just got its mark would be missing from the list of marked ones.
func (f matchFilter) apply(setting *ooxml.Node, cells []cell) *ooxml.Node {
	if len(f.shown) == 0 || !setting.Flag("hidden") || !slices.Contains(f.shown, cells[f.column].text) {
		return setting
	}
	shown := setting.Clone()
	shown.Set("hidden", "")
	return shown
}
