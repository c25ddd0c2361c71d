package page

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// copies holds the notes that a static page's changes were collapsed from. The library filters
// notes before it collapses them, and a backport may have a kind, a group or words of its own.
// So the script needs them too, or it would find less than the command does.
type copies struct {
	// byRow has the notes that each row stands for, with the status and the marks of its change.
	byRow map[rowKey][]report.Item
	// everywhere has all notes of each change, since a search finds a change by any of them.
	everywhere map[changeKey][]*relnotes.Entry
}

type changeKey struct{ project, id string }

type releaseKey struct{ project, name string }

type rowKey struct {
	changeKey
	release string
}

func keyOf(r *relnotes.Release, e *relnotes.Entry) rowKey {
	return rowKey{changeKey{r.Project, e.ID}, r.Name()}
}

// copiesOf finds the notes of c's rows in whole. A change that whole lacks stands for itself.
func copiesOf(c, whole *relnotes.Changelog, rows []row) copies {
	homes := map[changeKey]row{}
	hasRow := map[rowKey]bool{}
	for _, r := range rows {
		if r.Entry == nil {
			continue
		}
		key := keyOf(r.Release, r.Entry)
		hasRow[key] = true
		if !r.repeat {
			homes[key.changeKey] = r
		}
	}
	isShown := map[releaseKey]bool{}
	for i := range c.Releases {
		isShown[releaseKey{c.Releases[i].Project, c.Releases[i].Name()}] = true
	}
	all := copies{byRow: map[rowKey][]report.Item{}, everywhere: map[changeKey][]*relnotes.Entry{}}
	for r, e := range cmp.Or(whole, c).Judged().Entries() {
		key := keyOf(r, e)
		home, isListed := homes[key.changeKey]
		if !isListed {
			continue
		}
		all.everywhere[key.changeKey] = append(all.everywhere[key.changeKey], e)
		if !isShown[releaseKey{r.Project, r.Name()}] {
			continue
		}
		// A pre-release has no row for what its final release repeats.
		if !hasRow[key] {
			key = keyOf(home.Release, home.Entry)
		}
		note := *e
		note.Status, note.Uses = home.Status, home.Uses
		all.byRow[key] = append(all.byRow[key], report.Item{Release: r, Entry: &note})
	}
	return all
}

// notesOf returns the notes that a row stands for.
func (all copies) notesOf(r row) []report.Item {
	notes := all.byRow[keyOf(r.Release, r.Entry)]
	if len(notes) == 0 {
		return []report.Item{r.Item}
	}
	return notes
}

// changelog lists the notes of all rows, for the filters to take their choices from.
func (all copies) changelog(rows []row) *relnotes.Changelog {
	c := &relnotes.Changelog{}
	places := map[releaseKey]int{}
	for _, r := range rows {
		if r.Entry == nil {
			continue
		}
		for _, note := range all.notesOf(r) {
			key := releaseKey{note.Release.Project, note.Release.Name()}
			if _, known := places[key]; !known {
				places[key] = len(c.Releases)
				c.Releases = append(c.Releases, *note.Release)
				c.Releases[places[key]].Entries = nil
			}
			entry := *note.Entry
			entry.Occurrences = nil // each has a row of its own
			c.Releases[places[key]].Entries = append(c.Releases[places[key]].Entries, entry)
		}
	}
	return c
}

// changeData is what the script selects a row by. Each field is a list with a line for each item.
type changeData struct {
	// Notes has the filters that each note passes, such as "kind=fix", apart by bars.
	Notes string
	// Refs are the numbers, ids and logins that find the change.
	Refs string
	// Wordings are its other texts.
	Wordings string
}

func (all copies) dataOf(r row) *changeData {
	var notes []string
	for _, note := range all.notesOf(r) {
		notes = append(notes, strings.Join(filtersOf(note), "|"))
	}
	data := &changeData{Notes: lines(notes)}
	if r.repeat {
		return data // a search finds all rows of a change through one
	}
	var refs, wordings []string
	for _, e := range append(all.everywhere[keyOf(r.Release, r.Entry).changeKey], r.Entry) {
		refs = append(refs, refsOf(e)...)
		if e.Text != r.Text {
			wordings = append(wordings, report.OneLine(e.Text))
		}
	}
	data.Refs, data.Wordings = lines(refs), lines(wordings)
	return data
}

func filtersOf(note report.Item) []string {
	var filters []string
	add := func(name string, values ...string) {
		for _, value := range values {
			if value != "" {
				filters = append(filters, name+"="+strings.ReplaceAll(report.OneLine(value), "|", "¦"))
			}
		}
	}
	add("release", note.Release.Name())
	if line := note.Release.Version.Line(); line != "" {
		add("release", line+".x")
	}
	for _, o := range note.Occurrences {
		if note.Supersedes(o) {
			add("release", string(o.Version))
		}
	}
	add("kind", string(note.Kind))
	add("impact", string(note.Impact))
	add("status", string(note.Status))
	add("group", note.Groups...)
	add("scope", strings.Split(note.Scope, ",")...)
	add("action-required", labelIf(note.ActionRequired, "true"))
	add("security", labelIf(note.Security(), "true"))
	add("only-used", labelIf(len(note.Uses) > 0, "true"))
	return filters
}

func refsOf(e *relnotes.Entry) []string {
	refs := slices.Clone(e.VulnerabilityIDs())
	for _, ref := range e.Refs {
		refs = append(refs, ref.ID)
	}
	for _, o := range e.Occurrences {
		for _, ref := range o.Refs {
			refs = append(refs, ref.ID)
		}
	}
	for _, login := range e.Authors {
		refs = append(refs, "@"+login)
	}
	return refs
}

// lines gives each item once.
func lines(items []string) string {
	slices.Sort(items)
	return strings.Join(slices.Compact(items), "\n")
}
