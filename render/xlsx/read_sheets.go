package xlsx

import (
	"cmp"
	"slices"

	"github.com/gorelnotes/go-relnotes/render/xlsx/internal/ooxml"
)

// ownSheets are the names that an export gives its sheets, in their order.
var ownSheets = []string{
	projectSheet, summarySheet, agendaSheet, changesSheet, orphanSheet, vulnerabilitySheet, dueSheet, requirementSheet,
	"Security", "Known issues", "Lost fixes", "Already have", "Dependencies", "Releases", "Downloads", "Images",
}

// findSheets finds the sheets that the export wrote. One that was renamed is known by its content.
func (r *bookReader) findSheets() ([]*oldSheet, error) {
	const doubtful, sure = 0.2, 0.5
	var found []*oldSheet
	free := slices.DeleteFunc(slices.Clone(r.book.Sheets), func(tab ooxml.Tab) bool {
		return tab.Title == recordSheet || !r.book.Has(tab.Part)
	})
	samples := make([][]string, len(free))
	for i, tab := range free {
		var err error
		if samples[i], err = r.sample(tab); err != nil {
			return nil, err
		}
	}
	claim := func(name string, i int) {
		found = append(found, &oldSheet{name: name, Tab: free[i], wanted: free[i].Title != name})
		free, samples = slices.Delete(free, i, i+1), slices.Delete(samples, i, i+1)
	}
	titled := func(name string) int {
		title := r.record.prints[titleEntry(name)]
		return slices.IndexFunc(free, func(tab ooxml.Tab) bool {
			return title.has(tab.Title) || (title == nil && tab.Title == name)
		})
	}
	var missing []string
	for _, name := range ownSheets {
		prints, written := r.record.prints[name]
		at := titled(name)
		switch {
		case !written && slices.Contains([]string{projectSheet, agendaSheet, requirementSheet}, name):
			// Many a team has such a sheet of its own, so the name is no evidence.
		case at >= 0 && r.record.prints == nil: // without a record the names are all there is
			claim(name, at)
		case at >= 0 && written && prints.share(samples[at]) >= doubtful:
			claim(name, at)
		case written:
			missing = append(missing, name)
		}
	}
	for _, name := range missing {
		best, bestShare := titled(name), 0.0
		for i := range free {
			if share := r.record.prints[name].share(samples[i]); share >= sure && share > bestShare {
				best, bestShare = i, share
			}
		}
		// The purest match may be a copy that the team put aside. The sheet that they work on has more of their words.
		for i := range free {
			share := r.record.prints[name].share(samples[i])
			if share >= sure && share < bestShare && holdsMost(samples[i], samples[best]) {
				best, bestShare = i, share
			}
		}
		if best >= 0 {
			claim(name, best)
		}
	}
	slices.SortFunc(found, func(a, b *oldSheet) int {
		return cmp.Compare(slices.Index(ownSheets, a.name), slices.Index(ownSheets, b.name))
	})
	return found, nil
}

// holdsMost reports whether a sample has most of the texts of another.
func holdsMost(sample, other []string) bool {
	const most = 0.75
	shared := 0
	for _, text := range other {
		if slices.Contains(sample, text) {
			shared++
		}
	}
	return float64(shared) >= most*float64(len(other))
}

// sample returns the distinct texts of a sheet's first rows.
func (r *bookReader) sample(tab ooxml.Tab) (texts []string, err error) {
	const enough = 400
	_, err = r.scan(tab, func(row ooxml.Row) bool {
		for _, c := range row.Cells {
			if c.Text != "" && len(texts) < enough && !slices.Contains(texts, c.Text) {
				texts = append(texts, c.Text)
			}
		}
		return len(texts) < enough && row.Line < enough
	})
	return texts, err
}

// share returns how many of some texts were written, from 0 to 1.
func (f fingerprints) share(texts []string) float64 {
	written := 0
	for _, text := range texts {
		if f.has(text) {
			written++
		}
	}
	return float64(written) / float64(max(1, len(texts)))
}

// readSheet reads what the team did on one of the export's sheets.
func (r *bookReader) readSheet(s *oldSheet) error {
	attached, err := r.readAttachments(s)
	if err != nil {
		return err
	}
	if s.name == summarySheet {
		return r.readSummary(s, attached)
	}
	return r.readTable(s, attached)
}
