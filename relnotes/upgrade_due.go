package relnotes

import (
	"path"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/due"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/parallel"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/upgrade"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// announcement is a note that sets deadlines.
type announcement struct {
	entry     *Entry
	at        *history.Point
	deadlines []due.Deadline
	// cut is set if the note has, or may have, more deadlines than these.
	cut bool
}

// fallingDue returns the announced removals that a route crosses, in the order of their versions.
// A note is listed once for each version that it names.
// The diagnostics name the notes whose deadlines were too many to list.
func fallingDue(project *Changelog, route *upgrade.Route) ([]Due, []Diagnostic) {
	all := announcements(project, route)
	later := indexAnnouncements(all)
	held := heldAnnouncements(project, route, all)
	var list []Due
	var cut []Diagnostic
	room := roomForDue
	for _, a := range held {
		deadlines := crossed(later.current(a, route), route)
		// Each deadline after the first repeats the whole note.
		repeats := max(0, len(deadlines)-1) * (noteBytes + a.entry.size())
		if repeats > room {
			deadlines = []due.Deadline{slices.MinFunc(deadlines, due.Deadline.Compare)}
			a.cut = true
		} else {
			room -= repeats
		}
		if a.cut {
			const message = "this note has too many deadlines to list them all; read it for what else falls due"
			cut = append(cut, Diagnostic{Code: CodeCut, Message: message, Source: a.entry.Source})
		}
		for _, d := range deadlines {
			list = append(list, Due{
				Version: Version(d.Version), Announced: Version(a.at.Version), Sentence: d.Sentence, Entry: *a.entry,
			})
		}
	}
	slices.SortStableFunc(list, func(a, b Due) int { return a.Version.Compare(b.Version) })
	collapseDue(list, project)
	return list, cut
}

// announcements reads the releases that either end of the route includes, oldest first.
func announcements(project *Changelog, route *upgrade.Route) []announcement {
	rules := dueRules(project, route)
	byRelease := make([][]announcement, len(project.Releases))
	parallel.Each(len(project.Releases), func(i int) {
		at := route.Point(i)
		// A number from before a restart says nothing about those after it.
		if at.Node == nil || !version.SameSeries(at.Parsed, route.From.Parsed) {
			return
		}
		if route.From.Includes(at) || route.To.Includes(at) {
			screen := rules.Screen(at.Parsed, route.From.Parsed, route.To.Parsed)
			byRelease[i] = releaseAnnouncements(rules, screen, project.Releases[i].Entries, at)
		}
	})
	slices.Reverse(byRelease)
	return slices.Concat(byRelease...)
}

// releaseAnnouncements gives a note that names no deadline that of its heading,
// as under "To be removed in 2.0", or that of the note which introduces its list.
func releaseAnnouncements(rules due.Project, screen due.Screen, entries []Entry, at *history.Point) []announcement {
	var all []announcement
	read := func(text string) []due.Deadline {
		if !screen.Passes(text) {
			return nil
		}
		return rules.Deadlines(text, at.Parsed)
	}
	var section string
	var inherited []due.Deadline
	for i := range entries {
		e := &entries[i]
		if e.Section != section {
			section = e.Section
			inherited = read(strings.ReplaceAll(section, " / ", "\n"))
		}
		deadlines := read(e.Text)
		if len(deadlines) > 0 && deadlines[len(deadlines)-1].Introduces {
			inherited = deadlines[len(deadlines)-1:]
		}
		cut := len(deadlines) == due.MaxDeadlines
		if len(deadlines) == 0 {
			cut = len(inherited) > mostInherited
			deadlines = slices.Clone(inherited[:min(len(inherited), mostInherited)])
			for j := range deadlines {
				firstLine, _, _ := strings.Cut(e.Text, "\n")
				deadlines[j].Sentence = shortened(strings.TrimSuffix(deadlines[j].Sentence, ":")) + ": " + firstLine
			}
		}
		if len(deadlines) > 0 {
			all = append(all, announcement{entry: e, at: at, deadlines: deadlines, cut: cut})
		}
	}
	return all
}

// dueRules names the project as its input does, and by its file, as in mill.rst.
func dueRules(project *Changelog, route *upgrade.Route) due.Project {
	newest := &project.Releases[0]
	file := path.Base(newest.Source.File)
	rules := due.Project{
		Names: []string{newest.Project, strings.TrimSuffix(file, path.Ext(file))},
		Lines: releaseLines(project, route),
	}
	rules.Sure = slices.ContainsFunc(project.Releases, func(r Release) bool {
		return r.Repository != "" || slices.ContainsFunc(r.Entries, func(e Entry) bool { return rules.NamedIn(e.Text) })
	})
	return rules
}

// releaseLines returns the lines of FROM's series, lowest first.
func releaseLines(project *Changelog, route *upgrade.Route) []version.Line {
	var lines []version.Line
	for i := range slices.Backward(project.Releases) {
		at := route.Point(i)
		if at.Node != nil && version.SameSeries(at.Parsed, route.From.Parsed) {
			lines = append(lines, at.Parsed.Line())
		}
	}
	return slices.Compact(lines)
}

// heldAnnouncements picks one announcement for each change that FROM has: the
// first in a final release, or in a pre-release if no final repeats the note.
func heldAnnouncements(project *Changelog, route *upgrade.Route, all []announcement) []announcement {
	first := map[string]announcement{}
	for _, a := range all {
		kept, seen := first[a.entry.ID]
		if route.From.Includes(a.at) && (!seen || (a.at.Final() && !kept.at.Final())) {
			first[a.entry.ID] = a
		}
	}
	early := map[*history.Node]bool{}
	for _, a := range first {
		early[a.at.Node] = early[a.at.Node] || !a.at.Final()
	}
	for i := range project.Releases {
		at := route.Point(i)
		if !early[at.Node] || !at.Final() || !route.From.Includes(at) {
			continue
		}
		for j := range project.Releases[i].Entries {
			e := &project.Releases[i].Entries[j]
			kept, seen := first[e.ID]
			// A final release that repeats the note without its deadline has dropped the plan.
			if seen && !kept.at.Final() && kept.at.Node == at.Node && !e.Truncated {
				delete(first, e.ID)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(a announcement) bool { return first[a.entry.ID].entry != a.entry })
}

// crossed returns the deadlines after FROM and up to TO, with the sentences of each version joined.
func crossed(deadlines []due.Deadline, route *upgrade.Route) []due.Deadline {
	restarted := !version.SameSeries(route.From.Parsed, route.To.Parsed)
	var kept []due.Deadline
	for _, d := range deadlines {
		if !d.After(route.From.Parsed) || (!restarted && !d.ReachedBy(route.To.Parsed)) {
			continue
		}
		same := slices.IndexFunc(kept, func(k due.Deadline) bool { return k.Compare(d) == 0 })
		if same < 0 {
			kept = append(kept, d)
		} else if !strings.Contains(kept[same].Sentence, d.Sentence) {
			kept[same].Sentence += " " + d.Sentence
		}
	}
	return kept
}

// collapseDue gives each entry of the list its occurrences.
func collapseDue(list []Due, project *Changelog) {
	if len(list) == 0 {
		return
	}
	holder := Release{Project: project.Releases[0].Project}
	for _, d := range list {
		holder.Entries = append(holder.Entries, d.Entry)
	}
	byID := map[string]Entry{}
	for _, e := range Collapse(project.with([]Release{holder}), project).Releases[0].Entries {
		byID[e.ID] = e
	}
	for i := range list {
		list[i].Entry = byID[list[i].Entry.ID]
	}
}

// announcementIndex finds the announcements that may move a deadline. Its lists run oldest first.
type announcementIndex struct {
	byChange  map[string][]announcement
	bySubject map[string][]announcement
}

func indexAnnouncements(all []announcement) announcementIndex {
	index := announcementIndex{byChange: map[string][]announcement{}, bySubject: map[string][]announcement{}}
	for _, a := range all {
		index.byChange[a.entry.ID] = append(index.byChange[a.entry.ID], a)
		for i, d := range a.deadlines {
			subject := d.Subject()
			if subject != "" {
				one := announcement{entry: a.entry, at: a.at, deadlines: a.deadlines[i : i+1]}
				index.bySubject[subject] = append(index.bySubject[subject], one)
			}
		}
	}
	return index
}

// newestMoves bounds how many of the announcements with one subject are compared with each other.
const newestMoves = 16

// current returns the deadlines of a as later notes leave them.
func (index announcementIndex) current(a announcement, route *upgrade.Route) []due.Deadline {
	deadlines := a.deadlines
	for _, again := range index.byChange[a.entry.ID] {
		if a.at.Precedes(again.at) && again.at.Final() {
			deadlines = due.Moved(deadlines, again.deadlines)
		}
	}
	var current []due.Deadline
	for _, d := range deadlines {
		restated := false
		others := index.bySubject[d.Subject()]
		for _, other := range others[max(0, len(others)-newestMoves):] {
			if other.entry.ID == a.entry.ID || !a.at.Precedes(other.at) || !other.deadlines[0].Replaces(d) {
				continue
			}
			// A note that FROM has is listed itself.
			restated = restated || (route.From.Includes(other.at) && other.at.Final())
			d = other.deadlines[0]
		}
		if !restated {
			current = append(current, d)
		}
	}
	return current
}
