package xlsx

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// carried is the team's work, matched to the rows of a new export.
type carried struct {
	layout
	// rows are keyed by the index of their item.
	rows    map[int]*oldRow
	orphans []*oldRow
}

// match finds each annotated row's change by its id, and then by its pull
// request, since an id may move when a backport arrives. Last comes its text.
func (a *Annotations) match(items []report.Item, p projects) *carried {
	c := &carried{layout: a.layout(changesSheet), rows: map[int]*oldRow{}}
	rows := slices.Concat(a.sheet(changesSheet).rows, a.sheet(orphanSheet).rows)
	if len(rows) == 0 {
		return c
	}
	index := newItemIndex(items, a.sheet(changesSheet), p)
	// Every id is matched first, so that no guess takes a change that another row has a right to.
	var moved []*oldRow
	for _, row := range rows {
		if !c.place(row, index.sameID(row), items) {
			moved = append(moved, row)
		}
	}
	for _, row := range moved {
		placed := c.place(row, index.sameRef(row), items)
		if !placed {
			placed = c.place(row, index.sameText(row), items)
		}
		if !placed && !row.plain {
			c.orphans = append(c.orphans, row)
		}
	}
	return c
}

// itemIndex finds the items, by their index, that an old row may stand for.
type itemIndex struct {
	items               []report.Item
	projects            projects
	byID, byRef, byText map[string][]int
	// hadRow marks the items that the old workbook listed. Such a change has not
	// moved, so it takes more evidence to give it another row's work.
	hadRow []bool
}

func newItemIndex(items []report.Item, old *oldSheet, p projects) itemIndex {
	x := itemIndex{
		items: items, projects: p, hadRow: make([]bool, len(items)),
		byID: map[string][]int{}, byRef: map[string][]int{}, byText: map[string][]int{},
	}
	listed := map[scopedKey]bool{}
	renamed := gists{}
	for _, row := range old.lines {
		listed[scopedKey{p.of(old, row), row.key}] = true
		if p.isRenamed(old, row) {
			renamed.add(p.of(old, row), row.gist)
		}
	}
	for i, it := range items {
		project := p.scope(it.Release.Project)
		byID := listed[scopedKey{project, it.ID}] || listed[scopedKey{"", it.ID}]
		x.hadRow[i] = byID || (renamed[project] != nil && renamed[project][gistOfItem(it)])
		x.byID[it.ID] = append(x.byID[it.ID], i)
		for _, key := range refKeys(it) {
			x.byRef[key] = append(x.byRef[key], i)
		}
		note := text(it.Text).text // as a cell holds it
		x.byText[note] = append(x.byText[note], i)
	}
	return x
}

// allowed returns those of some items that are of the row's project.
func (x itemIndex) allowed(row *oldRow, candidates []int) []int {
	if !x.projects.apart {
		return candidates
	}
	return slices.DeleteFunc(slices.Clone(candidates), func(i int) bool {
		return !x.projects.allows(row, x.items[i].Release.Project)
	})
}

// sameID returns the items that have the row's id. Where the project was renamed,
// and its ids have moved with that, the release and the text together stand for one.
func (x itemIndex) sameID(row *oldRow) []int {
	found := x.allowed(row, x.byID[row.text(report.IDHeader)])
	if len(found) > 0 || !x.projects.isRenamed(row.sheet, row.oldLine) {
		return found
	}
	found = x.allowed(row, x.byText[row.text(report.ChangeHeader)])
	found = slices.DeleteFunc(found, func(i int) bool { return gistOfItem(x.items[i]) != row.gist })
	// "Update dependencies" may stand twice in one release.
	cited := slices.DeleteFunc(slices.Clone(found), func(i int) bool {
		return x.items[i].RefNames() != row.text(report.PullHeader)
	})
	if len(cited) > 0 {
		return cited
	}
	return found
}

// sameRef returns the items that cite one of the row's refs, and may well be its change.
func (x itemIndex) sameRef(row *oldRow) []int {
	const identical, similar = 1, 0.5
	note, project := row.text(report.ChangeHeader), row.text(report.ProjectHeader)
	var found []int
	for key := range strings.SplitSeq(row.text(report.PullHeader), ", ") {
		for _, i := range x.allowed(row, x.byRef[key]) {
			it := x.items[i]
			alike := likeness(note, it.Text)
			otherProject := !x.projects.apart && project != "" && project != it.Release.Project
			switch {
			case otherProject && alike < identical: // numbers recur between projects
			case x.hadRow[i] && alike < similar: // one pull request can have several notes
			default:
				found = append(found, i)
			}
		}
	}
	return found
}

// sameText returns the items that have the row's text. Texts such as "Update
// dependencies" recur, so one in another release counts only if it is the only
// one, is new to the workbook, and has no ref that would have told.
func (x itemIndex) sameText(row *oldRow) []int {
	candidates := x.allowed(row, x.byText[row.text(report.ChangeHeader)])
	var found []int
	for _, i := range candidates {
		it := x.items[i]
		sameRelease := row.text(report.ReleaseHeader) == it.Release.Name()
		unmistakable := len(candidates) == 1 && !x.hadRow[i] && len(it.Refs) == 0
		if sameRelease || unmistakable {
			found = append(found, i)
		}
	}
	return found
}

// refKeys returns the names of every ref of a change.
func refKeys(it report.Item) []string {
	var keys []string
	for _, o := range append([]relnotes.Occurrence{{Refs: it.Refs}}, it.Occurrences...) {
		for _, ref := range o.Refs {
			// A workbook may have the merge request !12 as #12.
			name := it.RefName(ref)
			keys = append(keys, name, strings.Replace(name, "!", "#", 1))
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// place gives row to the free candidate that is most like it, and reports whether there was one.
func (c *carried) place(row *oldRow, candidates []int, items []report.Item) bool {
	const (
		mostCompared     = 64 // or many rows with one text would take quadratic time
		sameReleaseBonus = 0.5
	)
	best, bestScore := -1, 0.0
	compared := 0
	for _, i := range candidates {
		if c.rows[i] != nil {
			continue
		}
		score := likeness(row.text(report.ChangeHeader), items[i].Text)
		if row.text(report.ReleaseHeader) == items[i].Release.Name() {
			score += sameReleaseBonus
		}
		if best < 0 || score > bestScore {
			best, bestScore = i, score
		}
		compared++
		if compared == mostCompared {
			break
		}
	}
	if best >= 0 {
		c.rows[best] = row
	}
	return best >= 0
}

// likeness is the share of two texts' words that both have.
func likeness(a, b string) float64 {
	words := func(s string) []string {
		all := strings.Fields(strings.ToLower(s))
		slices.Sort(all)
		return slices.Compact(all)
	}
	first, second := words(a), words(b)
	shared := 0
	for _, w := range first {
		if _, found := slices.BinarySearch(second, w); found {
			shared++
		}
	}
	return 2 * float64(shared) / float64(max(1, len(first)+len(second)))
}
